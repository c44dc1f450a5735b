"""The bundled dictionary, with word frequencies and bigram counts."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

# What the dictionary says of a word.
UNLISTED, NAME, RARE, WORD, COMMON = range(5)
RANKS = 1 << 16
"""Bigrams are kept for this many words, so that a pair of ranks fits in 32 bits."""
_STEPS = 8  # A count is stored in one byte, as its logarithm in steps of an eighth.
_COUNTS = [math.exp(step / _STEPS) for step in range(256)]


def pack_counts(counts: Sequence[float] | np.ndarray) -> np.ndarray:
    """Counts as one byte each."""
    return np.rint(np.log(np.maximum(counts, 1)) * _STEPS).astype(np.uint8)


class Lexicon:
    """Words in order of their count in a corpus of tweets, and what is known of each.

    `arrays` holds `words` (UTF-8, a word a line); for each word its `status`, its `count` in the
    corpus and its `frequency` in all sources; and for each bigram the `gap` between its key and
    the last one, and its `pair` count. `trigrams` lists the letter runs of common words.
    """

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        names = ("words", "status", "count", "frequency", "gap", "pair", "trigrams")
        self.arrays = {name: arrays[name] for name in names}
        self.words = arrays["words"].tobytes().decode().split("\n")
        self.ranks = dict(zip(self.words, range(len(self.words)), strict=True))
        # A last entry answers for rank -1, the unknown word.
        self._status, self._count, self._frequency = (
            arrays[name].tobytes() + b"\0" for name in ("status", "count", "frequency")
        )
        self._keys = np.cumsum(arrays["gap"], dtype=np.uint32).data
        self._pairs = arrays["pair"].tobytes()
        self._total = float(np.exp(arrays["count"][:RANKS] / _STEPS).sum())

    def __reduce__(self) -> tuple[type, tuple[dict[str, np.ndarray]]]:
        return type(self), (self.arrays,)

    def status(self, word: str) -> int:
        return self._status[self.ranks.get(word, -1)]

    def frequency(self, word: str) -> float:
        """The logarithm of a word's count in a thousand million words, or 0."""
        return self._frequency[self.ranks.get(word, -1)] / _STEPS

    @cached_property
    def usual(self) -> dict[str, None]:
        """The words that a misspelling may stand for, in the order of `words`."""
        usual = (self.arrays["status"] >= WORD) & (self.arrays["frequency"] >= 6 * _STEPS)
        return dict.fromkeys(map(self.words.__getitem__, usual.nonzero()[0].tolist()))

    @cached_property
    def by_length(self) -> dict[tuple[str, int], list[str]]:
        """The usual words by first letter and length."""
        buckets: dict[tuple[str, int], list[str]] = {}
        for word in self.usual:
            buckets.setdefault((word[0], len(word)), []).append(word)
        return buckets

    @cached_property
    def by_ends(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        """The usual words by their first three letters, and by their first and last two."""
        starts, ends = defaultdict(list), defaultdict(list)
        for word in self.usual:
            starts[word[:3]].append(word)
            ends[word[0] + word[-2:]].append(word)
        return starts, ends

    @cached_property
    def trigrams(self) -> set[str]:
        """The runs of three letters that common words hold."""
        return set(self.arrays["trigrams"].tobytes().decode().split())

    def pair_score(self, left: str, right: str) -> float:
        """The `frequency` of two words in a row."""
        return self.frequency(left) + math.log(self.probability(left, right))

    def association(self, left: str, right: str) -> float:
        """The log ratio of how often two words meet to how often they would by chance."""
        seen, first, second = self._counts(left, right)
        return math.log((seen + 1) / (first * second / self._total + 1))

    def probability(self, left: str, right: str) -> float:
        """P(right | left), smoothed towards the frequency of `right`."""
        seen, first, _ = self._counts(left, right)
        return (seen + 100 * math.exp(self.frequency(right)) / 1e9) / (first + 100)

    def _counts(self, left: str, right: str) -> tuple[float, float, float]:
        first, second = self.ranks.get(left, -1), self.ranks.get(right, -1)
        seen = 0.0
        if 0 <= first < RANKS and 0 <= second < RANKS:
            key = first * RANKS + second
            place = bisect_left(self._keys, key)
            if place < len(self._keys) and self._keys[place] == key:
                seen = _COUNTS[self._pairs[place]]
        return seen, _COUNTS[self._count[first]], _COUNTS[self._count[second]]
