"""From all frequent itemsets to the patterns and rules worth reading, best first.

Words, hashtags and phrases are topics. Every other item, such as `emotion:fear`, is a label.
There are few labels and most tweets have several, so findings with a label rank after the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice
from typing import Any

import numpy as np

from tweetspacy.baskets import Baskets
from tweetspacy.errors import MiningError
from tweetspacy.items import item_kind
from tweetspacy.mining.itemsets import Itemsets
from tweetspacy.mining.rules import Rule, find_rules, weakest_lift
from tweetspacy.mining.search import Map, mine
from tweetspacy.mining.settings import Settings, matcher

TOPICS = ("word", "hashtag", "phrase")
LABEL_LIFT = 1.5
"""A label joins a pattern or a rule only where it is this much more common than elsewhere."""
TOPIC_LIFT = 2.0
"""Patterns whose items meet this much more often than by chance are listed first."""

Row = dict[str, Any]
Implications = Sequence[tuple[str, str]]


@dataclass
class Findings:
    """Rows for the tables of patterns and rules, in the order of reading."""

    min_count: int
    patterns: list[Row]
    rules: list[Row]


def is_label(item: str) -> bool:
    return item_kind(item) not in TOPICS


def mine_with(
    baskets: Baskets, settings: Settings, implications: Implications | None, map_jobs: Map | None
) -> Itemsets:
    """The itemsets that the settings ask for, less those that hold by construction."""
    implied = defaultdict(set)
    for item, consequence in implications or ():
        implied[item].add(consequence)

    def select(itemsets: Itemsets) -> Itemsets:
        if settings.keep != "all":
            itemsets = getattr(itemsets, settings.keep)()
        if settings.prune and implications is not None:
            itemsets = _without_trivial(itemsets, implied, settings)
        return itemsets

    return mine(
        baskets,
        min_count=settings.min_count,
        min_support=settings.min_support,
        top_k=settings.top_k,
        max_length=settings.max_length or None,
        miner=settings.miner,
        select=select,
        limit=settings.max_results,
        memory=settings.memory_mb << 20,
        map_jobs=map_jobs,
    )


def find(
    baskets: Baskets,
    settings: Settings,
    implications: Implications | None,
    map_jobs: Map | None = None,
) -> Findings:
    """Mine the baskets, and rank the patterns and rules.

    Baskets that are not from tweets have None for `implications`, and no item of theirs is a label.
    """
    itemsets = mine_with(baskets, settings, implications, map_jobs)
    rules = list(islice(_rules(itemsets, settings), settings.max_results + 1))
    if len(rules) > settings.max_results:
        raise MiningError(
            f"These settings give more than {settings.max_results:,} rules. Raise the minimum "
            "confidence or count, or lower the maximum length."
        )
    label = cache(lambda item: implications is not None and is_label(item))
    patterns = _ranked_patterns(itemsets, label, settings.prune and implications is not None)
    return Findings(itemsets.min_count, patterns, _ranked_rules(rules, label, settings.prune))


def _without_trivial(
    itemsets: Itemsets, implied: dict[str, set[str]], settings: Settings
) -> Itemsets:
    """Drop itemsets in which one item brings another, or which a label has joined by chance."""
    size = len(itemsets.vocabulary)
    numbers = {item: number for number, item in enumerate(itemsets.vocabulary)}
    bound = [
        max(number, numbers[other]) * size + min(number, numbers[other])
        for item, number in numbers.items()
        for other in _consequences(item, implied)
        if other in numbers
    ]
    labels = itemsets.passing(is_label)
    emotions = itemsets.passing(_is_emotion)
    chosen = []
    for length in itemsets.lengths:
        rows = itemsets.rows(length)
        columns = itemsets.columns(length, rows)
        # One lexicon word gives several emotions, so they only meet as a rule's consequent.
        felt = emotions[columns].sum(axis=0)
        kept = (felt <= 1) | ((felt <= settings.max_consequent) & (felt < length))
        for rarer, commoner in combinations(columns if bound else (), 2):
            kept &= ~np.isin(rarer.astype(np.int64) * size + commoner, bound)
        if length > 1:
            doubtful = np.flatnonzero(kept & labels[columns].any(axis=0))
            kept[doubtful] = weakest_lift(itemsets, length, rows[doubtful]) >= LABEL_LIFT
        chosen.append(kept)
    return itemsets.where(chosen)


def _consequences(item: str, implied: dict[str, set[str]]) -> set[str]:
    """All that an item brings, directly or not: a phrase brings its words' emotions too."""
    found, waiting = {item}, [item]
    while waiting:
        source = waiting.pop()
        words = source.partition(":")[2].split() if item_kind(source) == "phrase" else ()
        new = implied.get(source, set()).union(words) - found
        found |= new
        waiting += new
    return found - {item}


def _is_emotion(item: str) -> bool:
    return item_kind(item) == "emotion"


def _rules(itemsets: Itemsets, settings: Settings) -> Iterator[Rule]:
    rules = find_rules(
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
    if not settings.prune or settings.max_consequent == 1:
        return rules
    return (r for r in rules if not all(any(map(_is_emotion, map(str, side))) for side in r[:2]))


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
