"""Docs as plain rows, for a DataFrame."""

from collections.abc import Iterable
from functools import cache
from itertools import islice
from sys import intern
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc

from tweetspacy import pipeline
from tweetspacy.components.base.caches import Memo
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.errors import InputError, unknown

_BATCH_SIZE = 1000
_kinds = Memo(kind_of)


def to_rows(
    texts: Iterable[str | Doc],
    nlp: Language | None = None,
    per: Literal["tweet", "token"] = "tweet",
) -> list[dict[str, Any]]:
    """A dict a tweet or a token. Texts go through `nlp`, and Docs are read as they are."""
    if per not in ("tweet", "token"):
        raise InputError(unknown("value of `per`", per, ("tweet", "token")))
    rows: list[dict[str, Any]] = []
    numbered = enumerate([texts] if isinstance(texts, str | Doc) else texts)
    while batch := list(islice(numbered, _BATCH_SIZE)):
        docs = as_docs([text for _, text in batch], nlp)
        if per == "token":
            for (number, _), doc in zip(batch, docs, strict=True):
                rows += token_rows(doc, tweet=number)
        else:
            rows += tweet_rows(docs, nlp)
    return rows


def as_docs(texts: list[str | Doc], nlp: Language | None) -> list[Doc]:
    """Annotate the strings among `texts`, with the default pipeline if none is given."""
    for text in texts:
        if not isinstance(text, str | Doc):
            raise InputError(f"Expected a text or a Doc, not {text!r}. Drop missing values first.")
    strings = [text for text in texts if isinstance(text, str)]
    fresh = (nlp or _default_pipeline()).pipe(strings) if strings else iter(())
    return [next(fresh) if isinstance(text, str) else text for text in texts]


def tweet_rows(docs: list[Doc], nlp: Language | None) -> list[dict[str, Any]]:
    """Each Doc's annotations, with the columns of any plugin's component in `nlp`."""
    rows = [_tweet_row(doc) for doc in docs]
    for name, contribution in (pipeline.contributions(nlp) if nlp else {}).items():
        assert nlp is not None
        if not type(nlp.get_pipe(name)).__module__.startswith(("tweetspacy.", "spacy.")):
            for column, values in contribution.collect(docs).values.items():
                for row, value in zip(rows, values, strict=True):
                    row[column] = value
    return rows


def token_rows(doc: Doc, **shared: Any) -> list[dict[str, Any]]:
    """A dict for each token but whitespace. `position` is its index in the Doc."""
    return [
        {
            **shared,
            "position": position,
            "text": (text := intern(token.text)),
            "kind": _kinds[text],
            "norm": intern(token.norm_),
            "lemma": intern(token.lemma_) or None,
            "pos": token.pos_ or None,
            "tag": token.tag_ or None,
        }
        for position, token in enumerate(doc)
        if not token.is_space
    ]


def extension(doc: Doc, name: str) -> Any:
    """An extension's value, or None where no component has registered it."""
    return doc._.get(name) if Doc.has_extension(name) else None


def _tweet_row(doc: Doc) -> dict[str, Any]:
    row: dict[str, Any] = {"text": doc.text}
    if (normalized := extension(doc, "normalized")) is not None:
        row["normalized"] = normalized
    words = [token.text for token in doc]
    row["hashtags"] = [word for word in words if _kinds[word] == "hashtag"]
    if "phrases" in doc.spans:
        row["phrases"] = [span.text for span in doc.spans["phrases"]]
    if doc.has_annotation("ENT_IOB"):
        row["entities"] = [[entity.text, entity.label_] for entity in doc.ents]
    row |= extension(doc, "emotions") or {}
    for label, probability in doc.cats.items():
        name = "informative" if label == "INFORMATIVE" else label
        row[f"cat_{name}" if name in row else name] = probability
    for trait, labels in (extension(doc, "profile") or {}).items():
        row[trait] = max(labels, key=labels.get)
    return row


@cache
def _default_pipeline() -> Language:
    return pipeline.load()
