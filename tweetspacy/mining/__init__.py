"""Frequent itemsets and association rules, over any hashable items."""

# The plugin registry imports this package, so its public names load on first use.
from importlib import import_module
from typing import TYPE_CHECKING, Any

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


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
