"""The contract checks that the built-in components and miner pass, for plugins' own tests."""

from tweetspacy.testing.components import check_component
from tweetspacy.testing.miners import check_miner

__all__ = ["check_component", "check_miner"]
