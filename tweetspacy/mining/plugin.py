"""Register the built-in miner, without importing NumPy or Numba."""

from typing import TYPE_CHECKING

from tweetspacy.hookspecs import hookimpl

if TYPE_CHECKING:
    from tweetspacy.mining import Itemsets, Job, Miner


def fpgrowth(job: "Job") -> "Itemsets":
    """FP-Growth, compiled with Numba."""
    from tweetspacy.mining.fpgrowth import fpgrowth

    return fpgrowth(job)


@hookimpl
def register_miners() -> dict[str, "Miner"]:
    return {"fpgrowth": fpgrowth}
