"""The slice's baskets. Reading them is the dearest scan, so terms, mining and examples share it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import comb

import numpy as np

from tweetspacy.store.baskets import Loaded, load
from tweetspacy.store.languages import language_sql
from tweetspacy.study.columns import numbers, read
from tweetspacy.study.findings import MIN_TEXTS, Evidence
from tweetspacy.study.intervals import difference_z, two_sided
from tweetspacy.study.names import language_name
from tweetspacy.study.study import Study, shared
from tweetspacy.values.baskets import Baskets

UNKNOWN_LANGUAGE = "und"
MOST_LANGUAGES = 10
MIN_LANGUAGE_TWEETS = 50
MIN_LANGUAGE_SHARE = 0.005
MINOR_SHARE = 0.05


@shared
def loaded(study: Study) -> Loaded:
    """The baskets of the slice's tweets, in every language."""
    study.require_annotated()
    return load(study.store, *study.condition())


@shared
def by_language(study: Study) -> dict[str, np.ndarray]:
    """For each language, the largest first, which of the loaded baskets were annotated as it."""
    found = read(study, language_sql(study.store)).commonest()
    codes = found.codes[numbers(study).searchsorted(loaded(study).tweets)]
    return {lang: codes == code for code, lang in enumerate(found.values or [UNKNOWN_LANGUAGE])}


@shared
def studied_languages(study: Study) -> list[str]:
    """The largest language, and the others that have enough tweets for topics and rules."""
    (largest, _), *others = by_language(study).items()
    least = max(MIN_LANGUAGE_TWEETS, MIN_LANGUAGE_SHARE * len(loaded(study).tweets))
    return [largest, *(lang for lang, own in others if own.sum() >= least)][:MOST_LANGUAGES]


def is_minor(study: Study, lang: str | None) -> bool:
    """Whether a language has few of the tweets, and is not the largest."""
    _, *others = by_language(study).items()
    return any(name == lang and own.mean() < MINOR_SHARE for name, own in others)


def in_language(study: Study, lang: str) -> str:
    """Words to follow a title, such as " in Italian", if several languages are studied."""
    return f" in {language_name(lang)}" if len(studied_languages(study)) > 1 else ""


def holders(baskets: Baskets, names: Collection[str]) -> dict[str, np.ndarray]:
    """For each of these items, the ascending numbers of the baskets that hold it."""
    wanted = list(set(names))
    kept = baskets.renumber(wanted)
    codes = kept.items.astype(np.min_scalar_type(len(wanted)))  # Small numbers sort by radix.
    owners = np.repeat(np.arange(len(kept), dtype=np.int32), kept.sizes())
    groups = np.split(owners[codes.argsort(kind="stable")], kept.counts().cumsum())
    return dict(zip(wanted, groups, strict=False))


def holding_all(held: Mapping[str, np.ndarray], items: Sequence[str]) -> np.ndarray:
    """The baskets that hold all of these items, given each item's `holders`."""
    found, *others = sorted((held[item] for item in items), key=len)
    for other in others:
        found = found[other.take(other.searchsorted(found), mode="clip") == found]
    return found


@shared
def first_copies(study: Study) -> np.ndarray:
    """Which of the loaded baskets are the first of their text."""
    templates = loaded(study).templates
    first = np.zeros(len(templates), bool)
    first[np.unique(templates, return_index=True)[1]] = True
    return first


def _texts_with(study: Study, lang: str, itemsets: Sequence[Sequence[str]]) -> Iterator[np.ndarray]:
    """For each itemset, the baskets of one language that hold it, without copies."""
    corpus = loaded(study)
    held = holders(corpus.baskets, {item for items in itemsets for item in items})
    for items in itemsets:
        found = holding_all(held, items)
        found = found[by_language(study)[lang][found]]
        yield np.sort(found[np.unique(corpus.templates[found], return_index=True)[1]])


def example_texts(
    study: Study, lang: str, itemsets: Sequence[Sequence[str]], each: int
) -> list[list[str]]:
    """Different texts that hold each itemset, spread so that no one file or day gives them all."""
    examples = []
    for found in _texts_with(study, lang, itemsets):
        parts = [part for part in np.array_split(found, each) if len(part)]
        tweets = loaded(study).tweets[[part[len(part) // 2] for part in parts]].tolist()
        examples.append([study.text(tweet) for tweet in tweets])
    return examples


def rule_evidence(
    study: Study, lang: str, rules: Sequence[tuple[Sequence[str], Sequence[str]]]
) -> list[Evidence]:
    """That each rule's sides go together, when any set of as many common items could have won."""
    itemsets = [items for left, right in rules for items in ([*left, *right], left, right)]
    counts = np.array(list(map(len, _texts_with(study, lang, itemsets)))).reshape(-1, 3)
    total = int(np.count_nonzero(first_copies(study) & by_language(study)[lang]))
    common = int(np.count_nonzero(loaded(study).baskets.counts() >= MIN_TEXTS))
    both, left, right = counts.T
    z = np.maximum(difference_z(both, left, right - both, total - left), 0)
    return [
        Evidence(int(texts), two_sided(own), max(comb(common, len(items)), 1))
        for texts, own, items in zip(both, z, itemsets[::3], strict=True)
    ]
