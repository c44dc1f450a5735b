"""The patterns whose support differs between two sets of baskets."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tweetspacy.mining.counting import count_itemsets
from tweetspacy.mining.significance import CONVINCING, fisher_p, likelihood_ratio
from tweetspacy.values.baskets import Baskets

Items = tuple[Hashable, ...]

_MOSTLY = 0.6


class Change(NamedTuple):
    """A pattern's count in one set of baskets, and in the set that it is compared with."""

    items: Items
    count: int  # type: ignore[assignment]
    support: float
    other_count: int
    other_support: float
    p_value: float
    """From Fisher's exact test, in the direction of the change."""
    strength: float
    """The log-likelihood ratio, negative for a pattern that is rarer than in the other set."""


def compare(
    baskets: Iterable[Iterable[Hashable]],
    others: Iterable[Iterable[Hashable]],
    itemsets: Iterable[Items],
) -> list[Change]:
    """Count the itemsets in both sets of baskets. The clearest change comes first."""
    baskets, others = Baskets.encode(baskets), Baskets.encode(others)
    wanted = list({frozenset(items): tuple(items) for items in itemsets}.values())
    count, other = count_itemsets(baskets, wanted), count_itemsets(others, wanted)
    size, other_size = len(baskets), len(others)
    total = size + other_size
    strength = likelihood_ratio(count, count + other, size, total)
    rose = strength >= 0
    p_value = fisher_p(
        np.where(rose, count, other), count + other, np.where(rose, size, other_size), total
    )
    columns = (count, count / max(size, 1), other, other / max(other_size, 1), p_value, strength)
    changes = map(Change, wanted, *(column.tolist() for column in columns), strict=True)
    return sorted(changes, key=lambda change: -abs(change.strength))


def headlines(changes: Sequence[Change], most: int) -> list[Change]:
    """The clearest rises and then the clearest falls, up to `most` of each, each said once.

    A word gives way to a longer pattern that makes up most of its change, as `distancing` does
    to `social distancing`. A pattern that shares an item with one already listed is left out.
    """
    found = []
    for sign in (1, -1):
        clear = [change for change in changes if sign * change.strength >= CONVINCING]
        used: set[Hashable] = set()
        listed: list[Change] = []
        for place, change in enumerate(clear):
            if len(listed) == most:
                break
            if used.isdisjoint(change.items):
                best, floor = change, _MOSTLY * abs(change.strength)
                for longer in clear[place + 1 :]:
                    if abs(longer.strength) < floor:
                        break
                    if set(longer.items) > set(best.items) and used.isdisjoint(longer.items):
                        best = longer
                used.update(best.items)
                listed.append(best)
        found += sorted(listed, key=lambda change: -abs(change.strength))
    return found
