"""One tweet with every annotation, drawn in a notebook or printed as text."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from tweetspacy import pipeline
from tweetspacy.api.rows import batches, chosen_pipeline, token_rows, tweet_rows
from tweetspacy.components.base.outputs import NotAnnotated
from tweetspacy.values.contributions import Mark
from tweetspacy.values.fields import Field

_CELL = "display:inline-block;margin:2px;padding:4px 7px;border-radius:6px;vertical-align:top;"
_NOTE = "display:block;font-size:0.75em;"
_SMALLEST = 0.0005  # What would print as 0.000.


@dataclass(repr=False)
class Annotated:
    """A tweet's annotations as plain data. A notebook draws it."""

    data: dict[str, Any]
    """Its row from `to_rows`, with `tokens` and the components' `marks` on them."""
    fields: Sequence[Field] = ()

    def token_table(self) -> list[dict[str, str]]:
        """A row for each token, with its correction and a column for each kind of mark."""
        notes: dict[str, dict[int, list[str]]] = {}
        for mark in self.data["marks"]:
            for position in range(mark["start"], mark["end"]):
                own = notes.setdefault(mark["column"], {}).setdefault(position, [])
                if mark["note"] and mark["note"] not in own:
                    own.append(mark["note"])
        return [
            {
                "token": token["text"],
                "kind": token["kind"],
                "correction": token["norm"] * (token["norm"].lower() != token["text"].lower()),
                "lemma": token["lemma"] or "",
                "tag": token["tag"] or token["pos"] or "",
                **{name: ", ".join(own.get(token["position"], ())) for name, own in notes.items()},
            }
            for token in self.data["tokens"]
        ]

    def facts(self) -> dict[str, str]:
        """What holds for the tweet as a whole, in words. Scores follow the field they detail."""
        parents = {field.name: field.detail_of for field in self.fields if field.detail_of}
        facts: dict[str, str] = {}
        scores: dict[str, dict[str, float]] = {}
        for name, value in self.data.items():
            if parent := parents.get(name):
                if isinstance(value, float):
                    facts.setdefault(parent, "")
                    scores.setdefault(parent, {})[name.removeprefix(f"{parent}_")] = value
            elif name not in ("tokens", "marks") and value is not None:
                parts = value if isinstance(value, list) else [value]
                facts[name] = "; ".join(f"{p:.3f}" if type(p) is float else str(p) for p in parts)
        for name, own in scores.items():
            ranked = sorted(own, key=own.__getitem__, reverse=True)
            listed = ", ".join(f"{key} {own[key]:.3f}" for key in ranked if own[key] >= _SMALLEST)
            if name in self.data:
                facts[name] = f"{facts[name] or 'none'} ({listed})" if listed else facts[name]
            else:
                facts[name] = listed or "none"
        return {name: fact for name, fact in facts.items() if fact}

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {value!r}" for name, value in self.facts().items())

    def _repr_html_(self) -> str:
        cells, columns = [], dict.fromkeys(mark["column"] for mark in self.data["marks"])
        for row in self.token_table():
            marks = [row[column] for column in columns]
            tint = "#f59e0b40" if any(marks) else "#3b82f630" if row["correction"] else "#8882"
            notes = (row["correction"] and f"→ {row['correction']}", row["tag"], *marks)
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


def show(text: str | Doc, nlp: Language | None = None, *, lang: str | None = None) -> Annotated:
    """Annotate one tweet, or take a Doc as it is, for display."""
    nlp = chosen_pipeline(nlp, lang)
    (batch,) = batches([text], nlp)
    fields: list[Field] = []
    marks: list[Mark] = []
    for contribution in pipeline.contributions(nlp).values():
        fields += contribution.declared()
        with suppress(NotAnnotated):
            marks += contribution.explain(batch) if contribution.explain else ()
    extras = {"tokens": token_rows(batch), "marks": [mark._asdict() for mark in marks]}
    return Annotated(tweet_rows(batch, nlp)[0] | extras, fields)
