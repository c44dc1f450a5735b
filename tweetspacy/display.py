"""One tweet with every annotation, drawn in a notebook or printed as text."""

from dataclasses import dataclass
from html import escape
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from tweetspacy.records import EMOTIONS
from tweetspacy.rows import as_docs, extension, token_rows, tweet_rows

_CELL = "display:inline-block;margin:2px;padding:4px 7px;border-radius:6px;vertical-align:top;"
_NOTE = "display:block;font-size:0.75em;"


@dataclass(repr=False)
class Annotated:
    """A tweet's annotations as plain data. A notebook draws it."""

    data: dict[str, Any]

    def token_table(self) -> list[dict[str, str]]:
        """A row for each token, with its correction and the emotions that it brings."""
        feelings: dict[int, str] = {}
        for match in self.data["emotion_matches"]:
            label = ", ".join(name for name, weight in match["emotions"].items() if weight)
            if match["negated"]:
                label = f"negated: {label}" if label else "negated"
            feelings |= dict.fromkeys(range(match["start"], match["end"]), label)
        return [
            {
                "token": token["text"],
                "kind": token["kind"],
                "correction": ""
                if token["norm"].lower() == token["text"].lower()
                else token["norm"],
                "lemma": token["lemma"] or "",
                "tag": token["tag"] or token["pos"] or "",
                "emotions": feelings.get(token["position"], ""),
            }
            for token in self.data["tokens"]
        ]

    def facts(self) -> dict[str, str]:
        """What holds for the tweet as a whole, in words."""
        facts = {}
        for name, value in self.data.items():
            if name == "emotions":
                scores = sorted(value.items(), key=lambda pair: -pair[1])
                facts[name] = (
                    ", ".join(f"{e} {score:.3f}" for e, score in scores if score) or "none"
                )
            elif name not in ("tokens", "emotion_matches") and value not in (None, []):
                parts = value if isinstance(value, list) else [value]
                facts[name] = "; ".join(
                    f"{p:.3f}" if isinstance(p, float) else str(p) for p in parts
                )
        return facts

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {value!r}" for name, value in self.facts().items())

    def _repr_html_(self) -> str:
        cells = []
        for row in self.token_table():
            tint = "#f59e0b40" if row["emotions"] else "#3b82f630" if row["correction"] else "#8882"
            notes = (row["correction"] and f"→ {row['correction']}", row["tag"], row["emotions"])
            lines = "".join(f'<span style="{_NOTE}">{escape(n)}</span>' for n in notes if n)
            cells.append(
                f'<span style="{_CELL}background:{tint}">{escape(row["token"])}{lines}</span>'
            )
        facts = "".join(
            f'<div><b>{escape(name)}</b> <span dir="auto">{escape(value)}</span></div>'
            for name, value in self.facts().items()
        )
        # The classes keep Jupyter from reading a tweet's dollar signs as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f'<div dir="auto">{"".join(cells)}</div>{facts}</div>'
        )


def show(text: str | Doc, nlp: Language | None = None) -> Annotated:
    """Annotate one tweet, or take a Doc as it is, for display."""
    docs = as_docs([text], nlp)
    row = tweet_rows(docs, nlp)[0]
    if emotions := extension(docs[0], "emotions"):
        row = {name: value for name, value in row.items() if name not in EMOTIONS}
        row["emotions"] = dict(emotions)
    matches = extension(docs[0], "emotion_matches") if emotions else None
    return Annotated(row | {"tokens": token_rows(docs[0]), "emotion_matches": matches or []})
