"""Check itemsets against pyfim, and rule measures against mlxtend, on the FIMI files.

Usage: python benchmarks/accuracy/mining.py DATA, where DATA holds fimi/. Prints JSON.
"""

import json
import math
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import fim
import pandas
from mlxtend.frequent_patterns import association_rules

from tweetspacy.mining import Itemsets, find_rules, mine
from tweetspacy.readers.transactions import read_transactions

# Minimum counts: for the itemsets, and for the rules.
CASES = {
    "chess": (2237, 2877),
    "mushroom": (1625, 3250),
    "retail": (20, 88),
    "T10I4D100K": (100, 500),
}
MEASURES = ("support", "confidence", "lift", "leverage", "conviction")


def as_set(itemsets: Iterable[tuple[Iterable[str], int]]) -> set[tuple[frozenset[str], int]]:
    return {(frozenset(items), count) for items, count in itemsets}


def check_itemsets(baskets: list[list[str]], min_count: int) -> dict[str, Any]:
    found = mine(baskets, min_count=min_count)
    parts = mine(baskets, min_count=min_count, memory=1 << 20)
    ours = {"all": found, "in_parts": parts, "closed": found.closed(), "maximal": found.maximal()}
    row: dict[str, Any] = {"min_count": min_count}
    for (name, itemsets), target in zip(ours.items(), "sscm", strict=True):
        # pyfim omits an itemset that is in every basket, so it is given one empty basket more.
        theirs = as_set(fim.fpgrowth([*baskets, []], target=target, supp=-min_count))
        row[name] = {"itemsets": len(itemsets), "differences": len(as_set(itemsets) ^ theirs)}
    return row


def check_rules(found: Itemsets) -> dict[str, Any]:
    """All rules, with consequents of any size, that the two derive from the same itemsets."""
    table = pandas.DataFrame(
        [(count / found.baskets, frozenset(items)) for items, count in found],
        columns=["support", "itemsets"],
    )
    with warnings.catch_warnings(action="ignore"):
        expected = association_rules(table, found.baskets, min_threshold=0).itertuples()
    theirs = {(rule.antecedents, rule.consequents): rule for rule in expected}
    ours = {
        (frozenset(rule.antecedent), frozenset(rule.consequent)): rule
        for rule in find_rules(found, min_confidence=0, max_consequent=None)
    }
    differences = len(ours.keys() ^ theirs.keys()) + sum(
        not math.isclose(getattr(ours[key], name), getattr(theirs[key], name), abs_tol=1e-12)
        for key in ours.keys() & theirs.keys()
        for name in MEASURES
    )
    return {"min_count": found.min_count, "rules": len(ours), "differences": differences}


def main(data: Path) -> dict[str, Any]:
    results = {}
    for name, (for_itemsets, for_rules) in CASES.items():
        baskets = list(read_transactions(data / "fimi" / f"{name}.dat.gz"))
        results[name] = {
            "itemsets": check_itemsets(baskets, for_itemsets),
            "rules": check_rules(mine(baskets, min_count=for_rules)),
        }
    return results


if __name__ == "__main__":
    print(json.dumps(main(Path(sys.argv[1])), indent=1))
