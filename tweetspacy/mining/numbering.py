"""Number ASCII strings from their bytes, which is quicker than a dict compares them."""

from contextlib import suppress
from typing import Any

import numpy as np

from tweetspacy.compiled import kernel
from tweetspacy.values.baskets import Numbering

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_at = np.uint64  # An unsigned index spares Numba's test for negative ones.


class TextNumbering(Numbering):
    """A cache in front of the dict. It is given up at the first item that does not suit it."""

    def __init__(self) -> None:
        super().__init__()
        self._suits, self._known = True, 0
        self._slots, self._codes = np.zeros((2, 0), np.int32)
        self._starts, self._spelt = np.zeros(1, np.int64), np.zeros(0, np.uint8)

    def __call__(self, items: list[Any]) -> bytes:
        if items and self._suits:
            with suppress(TypeError, UnicodeEncodeError):
                text = np.frombuffer(("\0".join(items) + "\0").encode("ascii"), np.uint8)
                if len(text) - np.count_nonzero(text) == len(items):
                    return self._number(items, text)
            self._suits = False
        return super().__call__(items)

    def _number(self, items: list[Any], text: np.ndarray) -> bytes:
        self._make_room(len(items), len(text))
        known = self._known
        found, new = self._find(text, len(items))
        if len(new):
            codes = super().__call__([items[place] for place in new.tolist()])
            self._codes[known : self._known] = np.frombuffer(codes, np.int32)
        return self._codes.take(found).tobytes()

    def _find(self, text: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Each string's place in the cache, and where those that it lacked first occur."""
        found, firsts = np.empty(size, np.int64), np.empty(size, np.int64)
        new = _look_up(text, self._slots, self._starts, self._spelt, self._known, found, firsts)
        self._known += new
        return found, firsts[:new]

    def _make_room(self, items: int, size: int) -> None:
        known, spelt = self._known, self._spelt[: self._starts[self._known]]
        if len(spelt) + size > len(self._spelt):
            self._spelt = np.resize(spelt, 2 * (len(spelt) + size))
        if known + items > len(self._codes):
            room = 2 << (known + items).bit_length()
            self._slots, self._codes = np.zeros(2 * room, np.int32), np.resize(self._codes, room)
            self._starts, self._known = np.zeros(room + 1, np.int64), 0
            self._find(np.frombuffer(spelt.tobytes(), np.uint8), known)


@kernel()
def _look_up(
    text: np.ndarray,
    slots: np.ndarray,
    starts: np.ndarray,
    spelt: np.ndarray,
    known: int,
    found: np.ndarray,
    firsts: np.ndarray,
) -> int:
    """Find or add each string of `text`, and return how many were new. A zero ends a string.

    String `n` is in `spelt` from `starts[n]`, and a slot holds `n + 1`.
    """
    new = end = 0
    mask = len(slots) - 1
    for item in range(len(found)):
        start, digest = end, np.uint64(0)
        while text[_at(end)] > 0:
            digest = (digest + text[_at(end)]) * _MIXER
            end += 1
        end += 1
        slot = np.int64(digest >> np.uint64(32)) & mask
        while True:
            number = slots[_at(slot)] - 1
            if number < 0:
                number = known + new
                slots[_at(slot)], firsts[new] = number + 1, item
                starts[number + 1] = starts[number] + end - start
                for place in range(start, end):
                    spelt[starts[number] + place - start] = text[place]
                new += 1
                break
            place, shift = start, starts[_at(number)] - start
            while place < end and text[_at(place)] == spelt[_at(place + shift)]:
                place += 1
            if place == end:
                break
            slot = (slot + 1) & mask
        found[item] = number
    return new
