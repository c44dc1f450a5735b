"""The top hashtags, words and phrases, each counted once a tweet. Words go by language."""

import functools
import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import Any

import numpy as np
import orjson

from tweetspacy.study.baskets import by_language, first_copies, holders, loaded, studied_languages
from tweetspacy.study.intervals import share_interval
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.values.items import item_kind

# Collection hashtags are evident when a few of them, each bringing in tweets that the others do
# not, cover nearly the whole corpus. Searches also match links and quotes, so it is never all.
MIN_TWEETS = 20
MAX_COLLECTED = 5
MIN_GAIN = 0.03
MIN_COVERAGE = 0.8

_LAYOUT = 2
"""Raised whenever the kept rows change their shape."""
_PUNCTUATION = re.compile("[-_ー–]")
_Statistic = Callable[[Study], list[Row]]


@shared
def _stamp(study: Study) -> list[Any]:
    """What the terms depend on. The count notices tweets that were deleted by hand."""
    store, options = study.store, study.options
    tweets = store.value("SELECT count(*) FROM tweets")
    return [_LAYOUT, store.get_state("revision"), tweets, options.top, list(options.collected_by)]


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
def _counts(study: Study, lang: str | None, once: bool) -> np.ndarray:
    """Each item's tweets or distinct texts, in one language or in all."""
    baskets = loaded(study).baskets
    chosen = by_language(study)[lang] if lang else np.ones(len(baskets), bool)
    chosen = chosen & first_copies(study) if once else chosen
    return (baskets if chosen.all() else baskets.select(chosen)).counts()


@shared
def _ranking(study: Study, lang: str | None, once: bool) -> np.ndarray:
    counts = _counts(study, lang, once)
    used = np.flatnonzero(counts)
    return used[np.argsort(-counts[used], kind="stable")]


def _commonest(study: Study, lang: str | None = None) -> Iterator[tuple[str, int]]:
    """Every item with its count, from the commonest down."""
    vocabulary, counts = loaded(study).baskets.vocabulary, _counts(study, lang, False)
    return ((vocabulary[at], int(counts[at])) for at in _ranking(study, lang, False))


@shared
def word_languages(study: Study) -> list[str]:
    """The studied languages whose words were read, or else the largest of the others that were."""

    def has_words(lang: str) -> bool:
        return any(item_kind(item) == "word" for item, _ in _commonest(study, lang))

    studied = list(filter(has_words, studied_languages(study)))
    return studied or list(islice(filter(has_words, by_language(study)), 1))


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
    """The top content words of each language. A share is of that language's tweets."""
    return _top_by_language(study, "word")


@_kept
def top_phrases(study: Study) -> list[Row]:
    """The top key phrases, likewise."""
    rows = _top_by_language(study, "phrase")
    return [row | {"phrase": row["phrase"].removeprefix("phrase:")} for row in rows]


def _top_by_language(study: Study, kind: str) -> list[Row]:
    """Rows have a `lang` only where there are several."""
    languages = word_languages(study)
    return [
        ({"lang": lang} if len(languages) > 1 else {}) | row
        for lang in languages
        for row in _top(study, kind, int(by_language(study)[lang].sum()), lang=lang)
    ]


def top_by_texts(study: Study, kind: str, lang: str | None = None) -> list[Row]:
    """The hashtags, words or phrases of the most distinct `texts`, if they are in two or more.

    The list stops short of a tie that it has no room for, unless all are tied.
    """
    texts, tweets = (_counts(study, lang, once) for once in (True, False))
    names, top = loaded(study).baskets.vocabulary, study.options.top
    left_out = {row["hashtag"] for row in collection_hashtags(study)}
    ranked = takewhile(lambda at: texts[at] > 1, _ranking(study, lang, True))
    own = (at for at in ranked if item_kind(names[at]) == kind and names[at] not in left_out)
    best = list(islice(own, top + 1))
    if len(best) > top:
        best = [at for at in best if texts[at] > texts[best[top]]] or best[:top]
    return [
        {
            kind: names[at].removeprefix("phrase:"),
            "texts": int(texts[at]),
            "tweets": int(tweets[at]),
        }
        for at in best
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
    study: Study, kind: str, total: int, keep: Callable[[str], bool] = bool,
    top: int | None = None, lang: str | None = None,
) -> list[Row]:  # fmt: skip
    """The commonest items of a kind, with ties in alphabetical order."""
    top = study.options.top if top is None else top
    best: list[tuple[str, int]] = []
    for item, count in _commonest(study, lang) if top else ():
        if len(best) >= top and count < best[-1][1]:
            break
        if keep(item) and item_kind(item) == kind:
            best.append((item, count))
    best.sort(key=lambda pair: (-pair[1], pair[0]))
    return [{kind: item, "tweets": count, "share": count / total} for item, count in best[:top]]
