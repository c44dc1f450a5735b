"""The emotion results on a Doc, and their rows for the store."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from math import isclose
from operator import itemgetter
from typing import Any

from spacy.attrs import IDX
from spacy.tokens import Doc

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.emotions.matcher import Match
from tweetspacy.values.contributions import Contribution, Mark, Rows
from tweetspacy.values.fields import Field, Role
from tweetspacy.values.records import EMOTIONS

SCORES, BASE, HITS = "emotions", "emotion_base", "emotion_hits"
"""The names of the Doc extensions that hold the results."""

_IN_ORDER = itemgetter(*EMOTIONS)
_ITEMS = {emotion: f"emotion:{emotion}" for emotion in EMOTIONS}


def register_extensions() -> None:
    for name in (SCORES, BASE, HITS):
        Doc.set_extension(name, default=None, force=True)
    Doc.set_extension("emotion_matches", getter=_matches, force=True)
    Doc.set_extension("top_emotions", getter=_top, force=True)


def _matches(doc: Doc) -> list[dict[str, Any]] | None:
    if (hits := doc._.get(HITS)) is None:
        return None
    return [
        {"start": start, "end": end, "term": term, "negated": negated, "emotions": dict(weights)}
        for start, end, (term, negated, weights, _) in _in_tokens(hits, [t.idx for t in doc])
    ]


def _in_tokens(matches: Iterable[Match], places: Sequence[int]) -> Iterator[Match]:
    """The matches by first token and the token after the last, given where each token starts."""
    for start, end, hit in matches:
        yield bisect_right(places, start) - 1, bisect_left(places, end), hit


def _top(doc: Doc) -> list[str] | None:
    """The strongest of the eight emotions, with ties, or else the stronger sentiment."""
    if (scores := doc._.get(SCORES)) is None:
        return None
    for names in (EMOTIONS[:8], EMOTIONS[8:]):
        if best := max(scores[name] for name in names):
            return [name for name in names if isclose(scores[name], best)]
    return []


def contribution() -> Contribution:
    """The scores and matched terms of each tweet, and the weights of those terms."""
    scores = [
        Field(name, float, Role.NUMBER, f"Lexicon weight of {name} per word", detail_of="emotions")
        for name in EMOTIONS
    ]
    terms = Field("emotion_terms", str, Role.TEXT, "The lexicon's terms in it, as a JSON array")
    counts = [
        Field(name, int, Role.NUMBER, about, detail_of=terms.name)
        for name, about in (
            (BASE, "The number of words that the lexicon's scores are divided by"),
            ("emotion_matches", "The number of the lexicon's terms in it"),
        )
    ]
    return Contribution(
        from_batch=_rows,
        fields=[*scores, *counts, terms],
        lookups={"emotion_weights": {"term": str, "emotion": str, "weight": float}},
        explain=_marks,
    )


def _marks(batch: Batch) -> Iterator[Mark]:
    places = batch.read(IDX).ravel().tolist()
    for start, end, (_, negated, weights, _) in _in_tokens(batch.values(HITS)[0], places):
        note = ", ".join(name for name, weight in weights if weight)
        if negated:
            note = f"negated: {note}" if note else "negated"
        yield Mark("emotions", start, end, note)


def _rows(batch: Batch) -> Rows:
    scores, matches = list(map(_IN_ORDER, batch.values(SCORES))), batch.values(HITS)
    # The matches of one word type share a hit, so most of the work is done once a type.
    hits = {id(hit): hit for own in matches for _, _, hit in own}
    names = {key: f"not {hit[0]}" if hit[1] else hit[0] for key, hit in hits.items()}
    weights = {names[key]: hit[2] for key, hit in hits.items()}
    terms = [[names[id(hit)] for _, _, hit in own] for own in matches]
    return Rows(
        values={emotion: [own[i] for own in scores] for i, emotion in enumerate(EMOTIONS)}
        | {
            "emotion_base": batch.values(BASE),
            "emotion_matches": list(map(len, matches)),
            "emotion_terms": terms,
        },
        items=[tuple(compress(_ITEMS.values(), own)) for own in scores],
        implications={
            (item, _ITEMS[emotion])
            for _, _, pairs, item in hits.values()
            if item
            for emotion, _ in pairs
        },
        lookups={"emotion_weights": [(t, e, w) for t, pairs in weights.items() for e, w in pairs]},
    )
