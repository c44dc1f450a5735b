"""From all frequent itemsets to the patterns and rules worth reading, best first.

There are few labels and most tweets have several, so findings with a label rank after the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from typing import Any

import numpy as np

from tweetspacy.errors import MiningError
from tweetspacy.mining.copies import without_one_voice
from tweetspacy.mining.itemsets import Itemsets
from tweetspacy.mining.rules import Rule, find_rules, weakest_lift
from tweetspacy.mining.search import Map, mine
from tweetspacy.mining.settings import Settings, matcher
from tweetspacy.mining.trivial import Implied, is_emotion, is_reading, without_trivial
from tweetspacy.values.baskets import Baskets
from tweetspacy.values.items import Phrase, is_label, item_kind, phrased

TOPIC_LIFT = 2.0
"""Patterns whose items meet this much more often than by chance are listed first."""
MIN_RULE_COUNT = 5
"""A rule about tweets needs this many of them, unless a lower threshold was asked for."""

_SEARCHED_PER_RESULT = 10  # An itemset takes far less memory in the search than as a row.
_PAIRS_CHECKED = 3000
_PHRASE_CONFIDENCE = 0.15

Row = dict[str, Any]


@dataclass(frozen=True)
class Source:
    """Baskets, and what is known of the tweets behind them."""

    baskets: Baskets
    implied: Implied | None = None
    """What each item brings by construction. None if not tweets: then no item is a label."""
    authors: np.ndarray | None = None
    """A number for each basket's author, or 0."""
    phrases_among: Callable[[Sequence[Phrase]], list[Phrase]] | None = None
    """Gives those pairs of items that are names or fixed phrases."""

    def select(self, chosen: np.ndarray, wanted: Callable[[str], bool]) -> Source:
        """The chosen baskets, with only the wanted items."""
        authors = None if self.authors is None else self.authors[chosen]
        return Source(self.baskets.keep_items(wanted, chosen), self.implied, authors)


@dataclass
class Findings:
    """Rows for the tables of patterns and rules, in the order of reading."""

    min_count: int
    patterns: list[Row]
    rules: list[Row]
    phrases: list[Phrase]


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
    prune = settings.prune and source.implied is not None
    phrases = _phrases(source, itemsets, settings) if prune else []
    found = _rules(itemsets, settings)
    if prune:
        bound = _bound(phrases)
        found = (rule for rule in found if _is_telling(rule, settings, bound))
    rules = list(islice(found, settings.max_results + 1))
    _check_size(len(rules), "rules", "confidence or count", settings)
    label = cache(lambda item: source.implied is not None and is_label(item))
    patterns = _ranked_patterns(itemsets, label, prune, set(phrases))
    ranked = _ranked_rules(rules, label, settings.prune)
    return Findings(itemsets.min_count, patterns, ranked, phrases)


def _phrases(source: Source, itemsets: Itemsets, settings: Settings) -> list[Phrase]:
    """The names and fixed phrases among the strongest pairs of words."""

    def is_word(item: str) -> bool:
        return not is_label(item) and item_kind(item) not in ("hashtag", "phrase")

    pairs = itemsets.where(
        np.full(len(itemsets.rows(length)), length == 2) for length in itemsets.lengths
    )
    rules = find_rules(
        pairs, min_confidence=min(settings.min_confidence, _PHRASE_CONFIDENCE),
        antecedent=is_word, consequent=is_word, prune=True,
    )  # fmt: skip
    ranked = sorted(rules, key=lambda rule: -rule.strength)
    sides = (sorted(map(str, rule.antecedent + rule.consequent)) for rule in ranked)
    best = list(dict.fromkeys((one, other) for one, other in sides))[:_PAIRS_CHECKED]
    return source.phrases_among(best) if source.phrases_among else []


def _bound(phrases: Sequence[Phrase]) -> set[Phrase]:
    """The pairs that a phrase of two or three words binds, in both orders."""
    after = defaultdict(list)
    for first, second in phrases:
        after[first].append(second)
    pairs = {(first, last) for first, second in phrases for last in (second, *after[second])}
    return pairs | {(last, first) for first, last in pairs}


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


def _is_telling(rule: Rule, settings: Settings, bound: set[Phrase]) -> bool:
    """No rule cuts a phrase in two, and a label predicts another or narrows only on request."""
    left, right = (list(map(str, side)) for side in (rule.antecedent, rule.consequent))
    if rule.count < MIN_RULE_COUNT and not settings.has_threshold:
        return False
    if not bound.isdisjoint(product(left, right)):
        return False
    if any(map(is_emotion, left)) and any(map(is_emotion, right)):
        return False
    narrows = len(left) > 1 and any(map(is_label, left))
    of_models = all(map(is_label, left + right)) and any(map(is_reading, left + right))
    return bool(settings.antecedent) or not (narrows or (of_models and not settings.items))


def _ranked_patterns(
    itemsets: Itemsets, label: Callable[[str], bool], prune: bool, phrases: Collection[Phrase]
) -> list[Row]:
    def is_plain(row: Row) -> bool:
        return row["lift"] < TOPIC_LIFT or len(phrased(row["items"], phrases)) == 1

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
        patterns.sort(key=lambda row: (row["labelled"], is_plain(row)))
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
