"""A bounded cache, so that work is done once for each word type."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

CACHE_SIZE = 100_000


class Memo(dict[K, V]):
    """A dict that computes what it lacks, and starts afresh when full.

    `map(memo.__getitem__, keys)` runs at C speed over the hits.
    """

    def __init__(self, compute: Callable[[K], V], size: int = CACHE_SIZE) -> None:
        self.compute = compute
        self.size = size

    def __missing__(self, key: K) -> V:
        if len(self) >= self.size:
            self.clear()
        value = self[key] = self.compute(key)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.compute, self.size)
