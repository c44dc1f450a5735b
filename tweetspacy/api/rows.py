"""Texts or Docs as plain rows, with the values that the components declare."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, islice
from math import isclose, isnan
from numbers import Real
from typing import Any, Literal

from spacy.attrs import LEMMA, NORM, ORTH, POS, TAG
from spacy.language import Language
from spacy.tokens import Doc

from tweetspacy import pipeline
from tweetspacy.components.base import Batch, ByType, runner, scores_contribution
from tweetspacy.components.base.outputs import SCORES, NotAnnotated
from tweetspacy.components.base.pipes import fewer_collections
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.errors import InputError, unknown
from tweetspacy.values.contributions import Contribution

Row = dict[str, Any]

_BATCH_SIZE = 1000


def to_rows(
    texts: Iterable[str | Doc],
    nlp: Language | None = None,
    per: Literal["tweet", "token"] = "tweet",
    *,
    lang: str | None = None,
) -> list[Row]:
    """A dict a tweet or a token. Docs are read as they are.

    Texts go through `nlp`, or else the default pipeline for `lang`.
    """
    if per not in ("tweet", "token"):
        raise InputError(unknown("value of `per`", per, ("tweet", "token")))
    nlp = chosen_pipeline(nlp, lang)
    rows: list[Row] = []
    done = 0
    with fewer_collections():
        for batch in batches(column_of(texts), nlp):
            rows += token_rows(batch, done) if per == "token" else tweet_rows(batch, nlp)
            done += len(batch)
    return rows


def column_of(texts: Any) -> Iterable[Any]:
    """One text, or a column of them. A table would give its column names, and so is refused."""
    if isinstance(texts, Mapping) or len(getattr(texts, "shape", ())) > 1:
        raise InputError("Expected one column of texts, such as table['text'], not a whole table.")
    return [texts] if isinstance(texts, str | Doc) else texts


def text_of(cell: Any) -> str | Doc | None:
    """A table's cell as a text. A number is spelled out, and NaN, NA and the like are None."""
    if isinstance(cell, str | Doc):
        return cell
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, list | tuple | dict):
        raise InputError(f"Expected a text, not the {type(cell).__name__} {str(cell)[:60]}.")
    return str(cell) if isinstance(cell, Real) and not isnan(cell) else None


def chosen_pipeline(nlp: Language | None, lang: str | None) -> Language:
    """The pipeline that a call names, or else the default one for its language."""
    if nlp and lang not in (None, nlp.lang):
        raise InputError(f"`nlp` is a pipeline for {nlp.lang}, and `lang` is {lang!r}. Give one.")
    return nlp or (default_pipeline(lang) if lang else default_pipeline())


@cache
def default_pipeline(lang: str | None = None) -> Language:
    """The pipeline for calls that name none, built once."""
    return pipeline.load(lang=lang)


def batches(texts: Iterable[str | Doc], nlp: Language) -> Iterator[Batch]:
    """Runs of texts, annotated by `nlp`, and runs of Docs as they are."""
    for vocab, run in groupby(texts, _vocabulary):
        while part := list(islice(run, _BATCH_SIZE)):
            own: Any = part
            yield runner.run(nlp, own) if vocab is None else Batch(own)


def _vocabulary(text: object) -> int | None:
    if not isinstance(text, str | Doc):
        raise InputError(
            f"Expected a text or a Doc, not {text!r}. Drop missing values first, or use to_frame."
        )
    return id(text.vocab) if isinstance(text, Doc) else None


def tweet_rows(batch: Batch, nlp: Language) -> list[Row]:
    """Each text's hashtags, and the values that the components declare."""
    words, is_tag = _hashtags(batch)
    tags = batch.group(is_tag.nonzero()[0], words[is_tag].tolist())
    columns: dict[str, Sequence[Any]] = {"text": batch.texts, "hashtags": tags}
    found = pipeline.contributions(nlp)
    for contribution in found.values():
        columns |= _columns(contribution, batch)
    rows = [dict(zip(columns, own, strict=True)) for own in zip(*columns.values(), strict=True)]
    if batch.has_docs:
        labels = {label for name in nlp.pipe_names for label in runner.cats_labels(nlp, name)}
        _add_undeclared(rows, batch.docs, found, labels)
    return rows


def _columns(contribution: Contribution, batch: Batch) -> Mapping[str, Sequence[Any]]:
    """A contribution's values. Docs from another pipeline may lack them, and then have None."""
    try:
        values = contribution.rows(batch).values
        return {**values, **contribution.unstored(batch)} if contribution.unstored else values
    except NotAnnotated:
        if len(batch) == 1:
            return {}
    each = [_columns(contribution, Batch([doc])) for doc in batch.docs]
    return {name: [own.get(name, [None])[0] for own in each] for name in max(each, key=len)}


def _add_undeclared(
    rows: list[Row], docs: Sequence[Doc], components: Iterable[str], labels: set[str]
) -> None:
    """Add the Docs' scores and categories that did not come from these components and labels."""
    alike: dict[tuple[str, tuple[str, ...], bool], list[int]] = {}
    for number, (row, doc) in enumerate(zip(rows, docs, strict=True)):
        scores = doc.user_data.get(SCORES) or {}
        for name, own in scores.items():
            if name not in components:
                exclusive = isclose(sum(own.values()), 1, abs_tol=1e-4)
                alike.setdefault((name, tuple(own), exclusive), []).append(number)
        for label in doc.cats:
            if label not in labels and not any(label in own for own in scores.values()):
                row[f"cat_{label}" if label in row else label] = doc.cats[label]
    for key, numbers in alike.items():
        found = scores_contribution(*key).rows(Batch([docs[number] for number in numbers]))
        for column, values in found.values.items():
            for number, value in zip(numbers, values, strict=True):
                rows[number].setdefault(column, value)


def token_rows(batch: Batch, first: int = 0) -> list[Row]:
    """A dict for each token but whitespace. Tweets are numbered from `first`."""
    return [
        {"tweet": number, "position": position, **token}
        for number, tokens in enumerate(batch.split(_tokens(batch)[0].tolist()), first)
        for position, token in enumerate(tokens)
        if token
    ]


def _token(text: str, norm: str, lemma: str, pos: str, tag: str) -> tuple[Row | None]:
    tags = {"lemma": lemma or None, "pos": pos or None, "tag": tag or None}
    return (None if text.isspace() else {"text": text, "kind": kind_of(text), "norm": norm} | tags,)


_tokens = ByType(_token, object, attrs=(ORTH, NORM, LEMMA, POS, TAG))
_hashtags = ByType(lambda text: (text, kind_of(text) == "hashtag"), object, bool)
