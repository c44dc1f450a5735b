"""The emotion results on a Doc, and their rows for the store."""

from itertools import compress
from math import isclose
from operator import itemgetter
from typing import Any

import orjson
from spacy.tokens import Doc

from tweetspacy.components.base.batch import Batch, Collect
from tweetspacy.contributions import Contribution, Rows
from tweetspacy.records import EMOTIONS, EMOTIONS_KEY

# Where spaCy keeps the extensions' values. Going there directly is much faster than `doc._`.
SCORES = EMOTIONS_KEY
BASE: Any = ("._.", "emotion_base", None, None)
HITS: Any = ("._.", "emotion_hits", None, None)

_IN_ORDER = itemgetter(*EMOTIONS)
_ITEMS = {emotion: f"emotion:{emotion}" for emotion in EMOTIONS}


def register_extensions() -> None:
    for _, name, _, _ in (SCORES, BASE, HITS):
        Doc.set_extension(name, default=None, force=True)
    Doc.set_extension("emotion_matches", getter=_matches, force=True)
    Doc.set_extension("top_emotions", getter=_top, force=True)


def _matches(doc: Doc) -> list[dict[str, Any]] | None:
    if (hits := doc.user_data.get(HITS)) is None:
        return None
    return [
        {"start": start, "end": end, "term": term, "negated": negated, "emotions": dict(weights)}
        for start, end, (term, negated, weights, _) in hits
    ]


def _top(doc: Doc) -> list[str] | None:
    """The strongest of the eight emotions, with ties, or else the stronger sentiment."""
    if (scores := doc.user_data.get(SCORES)) is None:
        return None
    for names in (EMOTIONS[:8], EMOTIONS[8:]):
        if best := max(scores[name] for name in names):
            return [name for name in names if isclose(scores[name], best)]
    return []


def contribution() -> Contribution:
    """The scores and matched terms of each tweet, and the weights of those terms."""
    return Contribution(
        Collect(_rows),
        dict.fromkeys(EMOTIONS, float)
        | {"emotion_base": int, "emotion_matches": int, "emotion_terms": str},
        {"emotion_weights": {"term": str, "emotion": str, "weight": float}},
    )


def _rows(batch: Batch) -> Rows:
    data = batch.user_data
    scores, matches = [_IN_ORDER(own[SCORES]) for own in data], [own[HITS] for own in data]
    # The matches of one word type share a hit, so most of the work is done once a type.
    hits = {id(hit): hit for own in matches for _, _, hit in own}
    names = {key: f"not {hit[0]}" if hit[1] else hit[0] for key, hit in hits.items()}
    weights = {names[key]: hit[2] for key, hit in hits.items()}
    terms = [orjson.dumps([names[id(hit)] for _, _, hit in own]).decode() for own in matches]
    return Rows(
        values={emotion: [own[i] for own in scores] for i, emotion in enumerate(EMOTIONS)}
        | {
            "emotion_base": [own[BASE] for own in data],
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
