"""What every encoder takes and gives, in either tier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from pathlib import Path
from typing import Protocol

import numpy as np

FORBIDDEN = -1e4
"""The score of a label or a step that must not be chosen."""


class Strings(Protocol):
    """The text of each key, such as a spaCy vocabulary's `strings`."""

    def __getitem__(self, key: int, /) -> str: ...


@dataclass(frozen=True)
class Words:
    """The tokens of some tweets. Tweet `i` has the keys from `bounds[i]` up to `bounds[i + 1]`."""

    keys: np.ndarray
    """A 64-bit hash of each token's text, such as spaCy's ORTH."""
    bounds: np.ndarray
    strings: Strings

    @classmethod
    def of(cls, tweets: Sequence[Sequence[str]]) -> Words:
        """From a list of tokens for each tweet."""
        tokens = list(chain.from_iterable(tweets))
        keys = np.fromiter(map(hash, tokens), np.int64, len(tokens)).view(np.uint64)
        bounds = np.array(list(accumulate(map(len, tweets), initial=0)), np.int64)
        return cls(keys, bounds, dict(zip(keys.tolist(), tokens, strict=True)))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def column(self) -> np.ndarray:
        """The keys as a `TypeTable` takes them."""
        return np.ascontiguousarray(self.keys, np.uint64).reshape(-1, 1)


@dataclass(frozen=True)
class Encoded:
    """One pass over a batch. No value depends on the batch's other tweets."""

    probabilities: dict[str, np.ndarray]
    """For each tweet head, a row a tweet and a column a label."""
    scores: dict[str, np.ndarray]
    """For each token head, logits with a row a token. Whitespace has the first label."""
    vectors: np.ndarray
    """Each tweet's subject and tone, as features for another classifier."""
    states: np.ndarray | None
    """Each token in its context, if asked for."""


class Encoder(Protocol):
    """Fills every head at once. Components give it one text for all handles, and one for links."""

    name: str
    folder: Path
    """All that the encoder's class needs to `load` it again."""
    languages: tuple[str, ...]
    heads: Mapping[str, Sequence[str]]
    """For each of its heads, the languages that it was measured for."""
    labels: Mapping[str, tuple[str, ...]]
    """Each head's labels, in the order of its columns."""

    @property
    def checksum(self) -> str:
        """A digest of the weights."""

    def encode(self, words: Words, states: bool = False) -> Encoded: ...


def transitions(labels: Sequence[str]) -> np.ndarray:
    """Scores for a step between BIO labels. The last row is the start, the last column the end."""
    steps = np.zeros((len(labels) + 1, len(labels) + 1), np.float32)
    for column, label in enumerate(labels):
        if label.startswith("I-"):
            steps[[before[2:] != label[2:] for before in (*labels, "")], column] = FORBIDDEN
    return steps
