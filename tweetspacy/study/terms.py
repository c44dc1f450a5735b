"""The top hashtags, words and phrases, each counted once a tweet."""

import functools
import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import Any

import numpy as np
import orjson

from tweetspacy.items import item_kind
from tweetspacy.study.baskets import first_copies, holders, loaded
from tweetspacy.study.describe import analysed
from tweetspacy.study.intervals import share_interval
from tweetspacy.study.study import Row, Study, shared

# Collection hashtags are evident when a few of them, each bringing in tweets that the others do
# not, cover nearly the whole corpus. Searches also match links and quotes, so it is never all.
MIN_TWEETS = 20
MAX_COLLECTED = 5
MIN_GAIN = 0.03
MIN_COVERAGE = 0.8

_PUNCTUATION = re.compile("[-_ー–]")
_Statistic = Callable[[Study], list[Row]]


@shared
def _stamp(study: Study) -> list[Any]:
    """What the terms depend on. The count notices tweets that were deleted by hand."""
    store, options = study.store, study.options
    tweets = store.value("SELECT count(*) FROM tweets")
    return [store.get_state("revision"), tweets, options.top, list(options.collected_by)]


def _kept(statistic: _Statistic) -> _Statistic:
    """Answer from the store, without reading every basket, if `keep_terms` left this result."""

    @shared
    @functools.wraps(statistic)
    def recall(study: Study) -> list[Row]:
        stored = orjson.loads(study.store.get_state("terms") or "{}")
        if not study.is_whole or stored.get("stamp") != _stamp(study):
            return statistic(study)
        return stored[statistic.__name__]

    return recall


@shared
def _ranking(study: Study) -> tuple[np.ndarray, np.ndarray]:
    counts = loaded(study).baskets.counts()
    order = np.argsort(-counts, kind="stable")
    return order, counts[order]


def _commonest(study: Study) -> Iterator[tuple[str, int]]:
    """Every item with its count, from the commonest down."""
    order, counts = _ranking(study)
    return zip(
        map(loaded(study).baskets.vocabulary.__getitem__, order), map(int, counts), strict=True
    )


@_kept
def collection_hashtags(study: Study) -> list[Row]:
    """The hashtags that the corpus was collected by, and why each is taken to be one."""
    reasons = dict.fromkeys(_evident(study), "evident")
    reasons |= dict.fromkeys((*study.options.collected_by, *study.filters.hashtag), "named")
    spellings = {_PUNCTUATION.sub("", tag) for tag in reasons}
    baskets = loaded(study).baskets
    found = {
        item
        for item in (baskets.vocabulary if spellings else ())
        if item[0] == "#" and _PUNCTUATION.sub("", item) in spellings
    }
    rows = _top(study, "hashtag", len(baskets), found.__contains__, len(found))
    return [row | {"reason": reasons.get(row["hashtag"], "other spelling")} for row in rows]


def _evident(study: Study) -> list[str]:
    """A greedy cover of the tweets by hashtags, if a small one exists."""
    baskets = loaded(study).baskets
    least = MIN_GAIN * len(baskets)
    common = takewhile(lambda pair: pair[1] >= least, _commonest(study))
    held = holders(baskets, [item for item, _ in common if item_kind(item) == "hashtag"])
    left = np.ones(len(baskets), bool)
    chosen: list[str] = []
    while held and len(chosen) < MAX_COLLECTED:
        gain, best = max((left[tweets].sum(), tag) for tag, tweets in held.items())
        if gain < least:
            break
        chosen.append(best)
        left[held.pop(best)] = False
    covered = len(baskets) - left.sum()
    return chosen if covered >= max(MIN_TWEETS, MIN_COVERAGE * len(baskets)) else []


@_kept
def top_hashtags(study: Study) -> list[Row]:
    """The top hashtags in any language, without those that the corpus was collected by."""
    left_out = {row["hashtag"] for row in collection_hashtags(study)}
    rows = _top(study, "hashtag", len(loaded(study).baskets), lambda tag: tag not in left_out)
    copies = np.unique(loaded(study).templates, return_counts=True)[1].astype(float)
    effective = max(copies.sum() ** 2 / max(copies @ copies, 1), 1)
    lows, highs = share_interval(np.array([row["share"] for row in rows]), effective)
    return [
        row | {"value": row["hashtag"], "low": low, "high": high}
        for row, low, high in zip(rows, lows.tolist(), highs.tolist(), strict=True)
    ]


@_kept
def top_words(study: Study) -> list[Row]:
    """The top content words. A share is of the tweets in the pipeline's language."""
    return _top(study, "word", analysed(study))


@_kept
def top_phrases(study: Study) -> list[Row]:
    """The top key phrases. A share is of the tweets in the pipeline's language."""
    rows = _top(study, "phrase", analysed(study))
    return [row | {"phrase": row["phrase"].removeprefix("phrase:")} for row in rows]


@shared
def _text_counts(study: Study) -> np.ndarray:
    return loaded(study).baskets.select(first_copies(study)).counts()


def top_by_texts(study: Study, kind: str) -> list[Row]:
    """The hashtags, words or phrases of the most distinct `texts`, if they are in two or more."""
    baskets, texts = loaded(study).baskets, _text_counts(study)
    left_out, tweets = {row["hashtag"] for row in collection_hashtags(study)}, baskets.counts()
    ranked = (
        (baskets.vocabulary[at], at)
        for at in np.argsort(-texts, kind="stable")[: (texts > 1).sum()]
    )
    own = ((item, at) for item, at in ranked if item_kind(item) == kind and item not in left_out)
    return [
        {kind: item.removeprefix("phrase:"), "texts": int(texts[at]), "tweets": int(tweets[at])}
        for item, at in islice(own, study.options.top)
    ]


def keep_terms(study: Study) -> None:
    """Store the terms of a study of the whole corpus. The store must be open for writing."""
    if study.is_whole:
        statistics = (collection_hashtags, top_hashtags, top_words, top_phrases)
        results = {statistic.__name__: statistic(study) for statistic in statistics}
        with study.store.db.atomic():
            study.store.set_state(
                "terms", orjson.dumps(results | {"stamp": _stamp(study)}).decode()
            )


def _top(
    study: Study, kind: str, total: int, keep: Callable[[str], bool] = bool, top: int | None = None
) -> list[Row]:
    """The commonest items of a kind, with ties in alphabetical order."""
    top = study.options.top if top is None else top
    best: list[tuple[str, int]] = []
    for item, count in _commonest(study) if top else ():
        if len(best) >= top and count < best[-1][1]:
            break
        if keep(item) and item_kind(item) == kind:
            best.append((item, count))
    best.sort(key=lambda pair: (-pair[1], pair[0]))
    return [{kind: item, "tweets": count, "share": count / total} for item, count in best[:top]]
