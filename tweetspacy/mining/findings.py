"""From all frequent itemsets to the patterns and rules worth reading, best first.

There are few labels and most tweets have several, so findings with a label rank after the rest.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from tweetspacy.baskets import Baskets
from tweetspacy.errors import MiningError
from tweetspacy.mining.copies import without_one_voice
from tweetspacy.mining.itemsets import Itemsets
from tweetspacy.mining.rules import Rule, find_rules, weakest_lift
from tweetspacy.mining.search import Map, mine
from tweetspacy.mining.settings import Settings, matcher
from tweetspacy.mining.trivial import Implied, is_emotion, is_label, without_trivial

TOPIC_LIFT = 2.0
"""Patterns whose items meet this much more often than by chance are listed first."""

_SEARCHED_PER_RESULT = 10  # An itemset takes far less memory in the search than as a row.

Row = dict[str, Any]


@dataclass(frozen=True)
class Source:
    """Baskets, and what is known of the tweets behind them."""

    baskets: Baskets
    implied: Implied | None = None
    """What each item brings by construction. None if not tweets: then no item is a label."""
    authors: np.ndarray | None = None
    """A number for each basket's author, or 0."""

    def select(self, chosen: np.ndarray, wanted: Callable[[str], bool]) -> "Source":
        """The chosen baskets, with only the wanted items."""
        authors = None if self.authors is None else self.authors[chosen]
        return Source(self.baskets.keep_items(wanted, chosen), self.implied, authors)


@dataclass
class Findings:
    """Rows for the tables of patterns and rules, in the order of reading."""

    min_count: int
    patterns: list[Row]
    rules: list[Row]


def mine_with(source: Source, settings: Settings, map_jobs: Map | None = None) -> Itemsets:
    """The itemsets that the settings ask for, less those that they call trivial or copied."""

    def select(itemsets: Itemsets) -> Itemsets:
        if settings.keep != "all":
            itemsets = getattr(itemsets, settings.keep)()
        if settings.prune and source.implied is not None:
            itemsets = without_trivial(itemsets, source.implied, settings.max_consequent)
        if settings.distinct and source.authors is not None:
            itemsets = without_one_voice(itemsets, source.baskets, source.authors)
        return itemsets

    return mine(
        source.baskets,
        min_count=settings.min_count,
        min_support=settings.min_support,
        top_k=settings.top_k,
        max_length=settings.max_length or None,
        miner=settings.miner,
        select=select,
        limit=_SEARCHED_PER_RESULT * settings.max_results,
        memory=settings.memory_mb << 20,
        map_jobs=map_jobs,
    )


def find(source: Source, settings: Settings, map_jobs: Map | None = None) -> Findings:
    """Mine the baskets, and rank the patterns and rules."""
    itemsets = mine_with(source, settings, map_jobs)
    _check_size(len(itemsets), "patterns", "count", settings)
    found = _rules(itemsets, settings)
    if settings.prune and source.implied is not None:
        found = (rule for rule in found if _is_telling(rule, settings))
    rules = list(islice(found, settings.max_results + 1))
    _check_size(len(rules), "rules", "confidence or count", settings)
    label = cache(lambda item: source.implied is not None and is_label(item))
    patterns = _ranked_patterns(itemsets, label, settings.prune and source.implied is not None)
    return Findings(itemsets.min_count, patterns, _ranked_rules(rules, label, settings.prune))


def _check_size(found: int, what: str, threshold: str, settings: Settings) -> None:
    if found > settings.max_results:
        raise MiningError(
            f"These settings give more than {settings.max_results:,} {what}. Raise the minimum "
            f"{threshold}, lower the maximum length, or ask for the top k."
        )


def _rules(itemsets: Itemsets, settings: Settings) -> Iterator[Rule]:
    return find_rules(
        itemsets,
        min_confidence=settings.min_confidence,
        min_lift=settings.min_lift,
        max_p=settings.max_p,
        min_consequent=settings.min_consequent,
        max_consequent=settings.max_consequent,
        antecedent=matcher(settings.antecedent) if settings.antecedent else None,
        consequent=matcher(settings.consequent) if settings.consequent else None,
        prune=settings.prune,
    )


def _is_telling(rule: Rule, settings: Settings) -> bool:
    """No emotion predicts another, and a label narrows an antecedent only on request."""
    left, right = (list(map(str, side)) for side in (rule.antecedent, rule.consequent))
    if any(map(is_emotion, left)) and any(map(is_emotion, right)):
        return False
    return len(left) == 1 or bool(settings.antecedent) or not any(map(is_label, left))


def _ranked_patterns(itemsets: Itemsets, label: Callable[[str], bool], prune: bool) -> list[Row]:
    labels = itemsets.passing(label)
    patterns = []
    for length, rows in itemsets.steps():
        columns = itemsets.columns(length, rows)
        patterns += [
            {
                "items": sorted(items),
                "length": length,
                "count": count,
                "support": count / itemsets.baskets,
                "lift": lift,
                "labelled": labelled,
            }
            for items, count, lift, labelled in zip(
                itemsets.spell(columns),
                itemsets.counts(length)[rows].tolist(),
                weakest_lift(itemsets, length, rows).tolist(),
                labels[columns].any(axis=0).tolist(),
                strict=True,
            )
        ]
    patterns.sort(key=lambda row: (-row["count"], row["length"], row["items"]))
    if prune:
        patterns.sort(key=lambda row: (row["labelled"], row["lift"] < TOPIC_LIFT))
    return patterns


def _ranked_rules(rules: list[Rule], label: Callable[[Any], bool], prune: bool) -> list[Row]:
    rows = []
    for rule in rules:
        row = rule._asdict()
        row["antecedent"], row["consequent"] = sorted(row["antecedent"]), sorted(row["consequent"])
        row["conviction"] = None if rule.confidence == 1 else rule.conviction
        row["labelled"] = any(map(label, rule.antecedent + rule.consequent))
        rows.append(row)
    # Of the rules from one itemset, the surest stands for them all at the head of the list.
    rows.sort(key=lambda row: (-row["confidence"], row["antecedent"], row["consequent"]))
    seen = set()
    for row in rows:
        items = frozenset(row["antecedent"] + row["consequent"])
        row["leading"] = items not in seen
        seen.add(items)
    measure = "strength" if prune else "count"
    rows.sort(key=lambda row: (not row["leading"], row["labelled"], -round(row[measure], 6)))
    return rows
