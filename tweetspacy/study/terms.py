"""The top hashtags, words and phrases, each counted once a tweet."""

import heapq
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from sqlite3 import Cursor
from typing import NamedTuple

import orjson

from tweetspacy.items import item_kind
from tweetspacy.study.describe import overview
from tweetspacy.study.study import Row, Study, shared

# Collection hashtags are evident when a few of them, each bringing in tweets that the others do
# not, cover nearly the whole corpus. Searches also match links and quotes, so it is never all.
MIN_TWEETS = 20
MAX_COLLECTED = 5
MIN_GAIN = 0.04
MIN_COVERAGE = 0.8

_HASHTAG = re.compile(r'"(#[^"]*)"')
_PUNCTUATION = re.compile("[-_ー–]")


class _Counts(NamedTuple):
    baskets: int
    by_kind: dict[str, dict[str, int]]
    hashtag_sets: Counter[tuple[str, ...]]


def in_batches(cursor: Cursor) -> Iterator[tuple[list[str], Iterator[str]]]:
    """A column of JSON arrays: a batch of its texts, and all their members from one parse."""
    while texts := [text for (text,) in cursor.fetchmany(2000)]:
        yield texts, chain.from_iterable(orjson.loads(f"[{','.join(texts)}]"))


@shared
def _counts(study: Study) -> _Counts:
    if study.filters.settings():
        cursor = study.select("b.items", join="JOIN baskets b ON b.tweet = t.n")
    else:
        cursor = study.store.db.execute("SELECT items FROM baskets")
    items: Counter[str] = Counter()
    hashtag_sets: Counter[tuple[str, ...]] = Counter()
    for texts, members in in_batches(cursor):
        items.update(members)
        hashtag_sets.update(map(tuple, map(_HASHTAG.findall, texts)))
    by_kind: dict[str, dict[str, int]] = {"hashtag": {}, "word": {}, "phrase": {}}
    for item, count in items.items():
        by_kind.setdefault(item_kind(item), {})[item] = count
    return _Counts(hashtag_sets.total(), by_kind, hashtag_sets)


@shared
def collection_hashtags(study: Study) -> list[Row]:
    """The hashtags that the corpus was collected by, and why each is taken to be one."""
    counts = _counts(study)
    reasons = dict.fromkeys(_evident(counts), "evident")
    reasons |= dict.fromkeys(study.options.collected_by + tuple(study.filters.hashtag), "named")
    spellings = {_PUNCTUATION.sub("", tag) for tag in reasons}
    tags = counts.by_kind["hashtag"]
    found = {tag: n for tag, n in tags.items() if _PUNCTUATION.sub("", tag) in spellings}
    return [
        row | {"reason": reasons.get(row["hashtag"], "other spelling")}
        for row in _top("hashtag", found, counts.baskets, study.options.top + len(reasons))
    ]


def _evident(counts: _Counts) -> list[str]:
    """A greedy cover of the tweets by hashtags, if a small one exists."""
    common = {t for t, n in counts.by_kind["hashtag"].items() if n >= MIN_GAIN * counts.baskets}
    left: Counter[frozenset[str]] = Counter()
    for tags, count in counts.hashtag_sets.items():
        left[frozenset(common.intersection(tags))] += count
    chosen: list[str] = []
    while common and len(chosen) < MAX_COLLECTED:
        gains = {tag: sum(n for tags, n in left.items() if tag in tags) for tag in sorted(common)}
        best = max(gains, key=gains.__getitem__)
        if gains[best] < MIN_GAIN * counts.baskets:
            break
        chosen.append(best)
        left = Counter({tags: count for tags, count in left.items() if best not in tags})
    covered = counts.baskets - left.total()
    return chosen if covered >= max(MIN_TWEETS, MIN_COVERAGE * counts.baskets) else []


def top_hashtags(study: Study) -> list[Row]:
    """The top hashtags in any language, without those that the corpus was collected by."""
    counts = _counts(study)
    left_out = {row["hashtag"] for row in collection_hashtags(study)}
    kept = {tag: n for tag, n in counts.by_kind["hashtag"].items() if tag not in left_out}
    return _top("hashtag", kept, counts.baskets, study.options.top)


def top_words(study: Study) -> list[Row]:
    """The top content words. A share is of the tweets in the pipeline's language."""
    words = _counts(study).by_kind["word"]
    return _top("word", words, overview(study)[0]["analysed"], study.options.top)


def top_phrases(study: Study) -> list[Row]:
    """The top key phrases. A share is of the tweets in the pipeline's language."""
    phrases = _counts(study).by_kind["phrase"]
    rows = _top("phrase", phrases, overview(study)[0]["analysed"], study.options.top)
    return [row | {"phrase": row["phrase"].removeprefix("phrase:")} for row in rows]


def _top(label: str, counts: dict[str, int], total: int, top: int) -> list[Row]:
    best = heapq.nsmallest(top, counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return [{label: item, "tweets": count, "share": count / total} for item, count in best]
