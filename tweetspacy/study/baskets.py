"""The slice's baskets. Reading them is the dearest scan, so terms, mining and examples share it."""

from collections.abc import Collection, Sequence

import numpy as np

from tweetspacy.baskets import Baskets
from tweetspacy.store.baskets import Loaded, load
from tweetspacy.study.study import Study, shared


@shared
def loaded(study: Study) -> Loaded:
    """The baskets of the slice's tweets, in every language."""
    return load(study.store, *study.filters.condition(study.store))


@shared
def minable(study: Study) -> np.ndarray:
    """Which of the loaded baskets are mined: those in the pipeline's language, or in one named."""
    sql = "SELECT tweet FROM annotations WHERE NOT in_language"
    foreign = [] if study.filters.lang else [n for (n,) in study.store.db.execute(sql)]
    return np.isin(loaded(study).tweets, foreign, invert=True)


def holders(baskets: Baskets, names: Collection[str]) -> dict[str, np.ndarray]:
    """For each of these items, the ascending numbers of the baskets that hold it."""
    wanted = list(set(names))
    kept = baskets.renumber(wanted)
    codes = kept.items.astype(np.min_scalar_type(len(wanted)))  # Small numbers sort by radix.
    owners = np.repeat(np.arange(len(kept), dtype=np.int32), kept.sizes())
    groups = np.split(owners[codes.argsort(kind="stable")], kept.counts().cumsum())
    return dict(zip(wanted, groups, strict=False))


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
