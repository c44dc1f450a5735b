"""A bounded cache, so that work is done once for each word type."""

from collections.abc import Callable, Hashable
from typing import Any

CACHE_SIZE = 80_000


class Memo[K: Hashable, V](dict[K, V]):
    """A dict that computes missing values, and holds at most twice `size` of them.

    When it is full, its entries become the older generation, and the one before that is dropped.
    `map(memo.__getitem__, keys)` runs at C speed over the hits.
    """

    def __init__(self, compute: Callable[[K], V], size: int = CACHE_SIZE) -> None:
        self.compute = compute
        self.size = size
        self._older: dict[K, V] = {}

    def __missing__(self, key: K) -> V:
        if len(self) >= self.size:
            self._older = self.copy()
            self.clear()
        if (value := self._older.get(key)) is None:
            value = self.compute(key)
        self[key] = value
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.compute, self.size)
