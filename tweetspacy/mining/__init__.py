"""Frequent itemsets and association rules, over any hashable items."""

# The plugin registry imports this package, so its public names load on first use.
from typing import TYPE_CHECKING

from tweetspacy.lazy import lazy_names

if TYPE_CHECKING:
    from tweetspacy.mining.contrast import Change, compare
    from tweetspacy.mining.itemsets import Itemsets
    from tweetspacy.mining.jobs import Job, Miner
    from tweetspacy.mining.rules import Rule, find_rules
    from tweetspacy.mining.search import mine

__all__ = ["Change", "Itemsets", "Job", "Miner", "Rule", "compare", "find_rules", "mine"]

_HOMES = {
    "Change": "contrast",
    "Itemsets": "itemsets",
    "Job": "jobs",
    "Miner": "jobs",
    "Rule": "rules",
    "compare": "contrast",
    "find_rules": "rules",
    "mine": "search",
}

__getattr__ = lazy_names(__name__, _HOMES)
