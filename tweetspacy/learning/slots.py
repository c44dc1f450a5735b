"""The hash table that compiled loops share: open addressing, over arrays that the caller owns."""

from typing import Any

import numpy as np

from tweetspacy.compiled import kernel

MIXER = np.uint64(0x9E3779B97F4A7C15)
HALF = np.uint64(32)


@kernel(inline="always")
def find_slot(slots: np.ndarray, mask: int, keys: np.ndarray, key: Any) -> Any:
    """The key's slot, which holds its place in `keys` plus one, or 0 if it is still to be added.

    The table is the first `mask + 1` slots: a power of two, and more than there are keys.
    """
    slot = np.int64(np.uint64(key) * MIXER >> HALF) & mask
    while slots[slot] > 0 and keys[slots[slot] - 1] != key:
        slot = (slot + 1) & mask
    return slot
