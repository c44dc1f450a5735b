"""Association rules and their measures, worked out a block of itemsets at a time."""

from collections.abc import Callable, Hashable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from tweetspacy.mining.itemsets import Itemsets
from tweetspacy.mining.significance import CONVINCING, fisher_p, likelihood_ratio
from tweetspacy.mining.thresholds import check_rule_settings

ItemTest = Callable[[Any], bool]


class Rule(NamedTuple):
    """Baskets that hold the antecedent tend to hold the consequent."""

    antecedent: tuple[Hashable, ...]
    consequent: tuple[Hashable, ...]
    count: int  # type: ignore[assignment]
    support: float
    confidence: float
    lift: float
    leverage: float
    conviction: float
    """Infinite for a rule without exceptions."""
    p_value: float
    """From Fisher's exact test, one-sided and not corrected for the number of rules."""
    strength: float
    """The log-likelihood ratio: if pruning, against the best of the rule's shorter forms."""


def find_rules(
    itemsets: Itemsets,
    *,
    min_confidence: float = 0.5,
    min_lift: float = 0.0,
    max_p: float = 1.0,
    min_consequent: int = 1,
    max_consequent: int | None = 1,
    antecedent: ItemTest | None = None,
    consequent: ItemTest | None = None,
    prune: bool = False,
) -> Iterator[Rule]:
    """Stream the rules that split each itemset in two.

    Some item on the left must pass `antecedent`, and every item on the right `consequent`.
    `prune` drops a rule with a lift of 1 or less, or one that is not convincingly surer than
    each rule made by shortening its antecedent.
    """
    check_rule_settings(min_confidence, min_lift, max_p, min_consequent, max_consequent)
    total = itemsets.baskets
    starts, ends = itemsets.passing(antecedent), itemsets.passing(consequent)

    def split(columns: np.ndarray, both: np.ndarray, places: list[int]) -> Iterator[Rule]:
        heads, bodies = columns[places], np.delete(columns, places, axis=0)
        allowed = starts[bodies].any(axis=0) & ends[heads].all(axis=0)
        heads, bodies, both = heads[:, allowed], bodies[:, allowed], both[allowed]
        left, right = itemsets.count(bodies), itemsets.count(heads)
        confidence, lift = both / left, both * total / (left * right)
        strength = likelihood_ratio(both, left, right, total)
        kept = np.flatnonzero((confidence >= min_confidence) & (lift >= min_lift))
        if prune:
            kept = kept[lift[kept] > 1]
            for shorter in _shortenings(len(bodies)):
                if not len(kept):
                    return
                body = bodies[shorter][:, kept]
                whole = np.sort(np.concatenate((body, heads[:, kept])), axis=0)[::-1]
                gain = likelihood_ratio(
                    both[kept], left[kept], itemsets.count(whole), itemsets.count(body)
                )
                strength[kept] = np.minimum(strength[kept], gain)
                kept = kept[gain >= CONVINCING]
        p_value = fisher_p(both[kept], left[kept], right[kept], total)
        kept, p_value = kept[p_value <= max_p], p_value[p_value <= max_p]
        both, left, right = both[kept], left[kept], right[kept]
        leverage = (both * total - left * right) / total**2
        conviction = np.full(len(kept), np.inf)
        np.divide(left * (total - right), total * (left - both), conviction, where=left > both)
        measures = (both, both / total, confidence[kept], lift[kept], leverage, conviction, p_value)
        sides = itemsets.spell(bodies[:, kept]), itemsets.spell(heads[:, kept])
        yield from map(
            Rule, *sides, *(values.tolist() for values in (*measures, strength[kept])), strict=True
        )

    def stream() -> Iterator[Rule]:
        for length, rows in itemsets.steps():
            columns = itemsets.columns(length, rows)
            both = itemsets.counts(length)[rows].astype(np.int64)
            for size in range(min_consequent, min(max_consequent or length, length - 1) + 1):
                for places in combinations(range(length), size):
                    yield from split(columns, both, list(places))

    return stream()


def weakest_lift(itemsets: Itemsets, length: int, rows: np.ndarray) -> np.ndarray:
    """The lowest lift between one or two of an itemset's items and the rest; 1 for an item.

    It is near 1 for a real pair that a common word has joined by chance.
    """
    columns = itemsets.columns(length, rows)
    observed = itemsets.counts(length)[rows] * float(itemsets.baskets)
    lowest = np.full(len(rows), np.inf if length > 1 else 1.0)
    for size in range(1, min(2, length // 2) + 1):
        for places in map(list, combinations(range(length), size)):
            rest = itemsets.count(np.delete(columns, places, axis=0))
            lowest = np.minimum(lowest, observed / (itemsets.count(columns[places]) * rest))
    return lowest


def _shortenings(length: int) -> Iterator[list[int]]:
    """The non-empty proper subsets of `range(length)`, longest first."""
    for size in reversed(range(1, length)):
        yield from map(list, combinations(range(length), size))
