"""The slice's baskets. Reading them is the dearest scan, so terms, mining and examples share it."""

from collections.abc import Collection, Sequence

import numpy as np

from tweetspacy.baskets import Baskets
from tweetspacy.store.baskets import Loaded, load
from tweetspacy.study.study import Study, shared


@shared
def loaded(study: Study) -> Loaded:
    """The baskets of the slice's tweets, in every language."""
    return load(study.store, *study.filters.where())


@shared
def minable(study: Study) -> np.ndarray:
    """Which of the loaded baskets are mined: those in the pipeline's language, or in one named."""
    sql = "SELECT tweet FROM annotations WHERE NOT in_language"
    foreign = [] if study.filters.lang else [n for (n,) in study.store.db.execute(sql)]
    return np.isin(loaded(study).tweets, foreign, invert=True)


def holders(baskets: Baskets, names: Collection[str]) -> dict[str, np.ndarray]:
    """For each of these items, the ascending numbers of the baskets that hold it."""
    wanted = set(names)
    numbers = [number for number, name in enumerate(baskets.vocabulary) if name in wanted]
    codes = np.zeros(len(baskets.vocabulary), np.min_scalar_type(len(numbers)))
    codes[numbers] = np.arange(1, len(numbers) + 1)
    coded = codes[baskets.items]
    owners = np.repeat(np.arange(len(baskets), dtype=np.int32), baskets.sizes())[coded > 0]
    coded = coded[coded > 0]
    groups = np.split(owners[coded.argsort(kind="stable")], np.bincount(coded).cumsum()[1:])
    found = {baskets.vocabulary[n]: group for n, group in zip(numbers, groups, strict=False)}
    return dict.fromkeys(wanted, owners[:0]) | found


def example_texts(
    study: Study, wanted: Sequence[tuple[Sequence[str], range | None]], each: int
) -> list[list[str]]:
    """Mined tweets that hold each itemset, from its range of day ordinals if it has one.

    They are different texts, spread over the matches so that no one file or day supplies them all.
    """
    corpus = loaded(study)
    held = holders(corpus.baskets, {item for items, _ in wanted for item in items})
    examples = []
    for items, days in wanted:
        found, *others = sorted((held[item] for item in items), key=len)
        for other in others:
            found = found[other.take(other.searchsorted(found), mode="clip") == found]
        found = found[minable(study)[found]]
        if days:
            found = found[(corpus.days[found] >= days.start) & (corpus.days[found] < days.stop)]
        found = np.sort(found[np.unique(corpus.templates[found], return_index=True)[1]])
        parts = [part for part in np.array_split(found, each) if len(part)]
        tweets = corpus.tweets[[part[len(part) // 2] for part in parts]].tolist()
        sql = "SELECT text FROM tweets WHERE n = ?"
        examples.append([study.store.value(sql, [tweet]) for tweet in tweets])
    return examples
