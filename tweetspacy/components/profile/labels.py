"""Training labels as numbers, and the authors who are copies of each other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from tweetspacy.errors import ModelError

UNKNOWN = "unknown"
BACKGROUND = -1
MIN_EXAMPLES = 3
MAX_LABELS = 100

_MAX_SHARERS = 50
_RESERVED = ("author", "tweets", "probabilities")  # The other keys of a profile's JSON line.


@dataclass(frozen=True)
class Trait:
    """One trait's labels, the examples that have one, and the number of each example's label."""

    labels: list[str]
    rows: np.ndarray
    numbers: np.ndarray
    groups: np.ndarray

    @classmethod
    def of(
        cls,
        name: str,
        profiles: Sequence[Mapping[str, str]],
        groups: np.ndarray,
        background: str | None,
    ) -> Self:
        """Read a trait from the examples' profiles, and refuse one that cannot be learned."""
        if name in _RESERVED:
            raise ModelError(f"A trait cannot be called {name!r}. Rename its column.")
        rows = np.flatnonzero([name in profile for profile in profiles])
        given = [profiles[row][name] for row in rows.tolist()]
        distinct = Counter(label for label, _ in set(zip(given, groups[rows], strict=True)))
        labels = sorted(label for label in distinct if label.casefold() != background)
        if len(labels) < 2:
            raise ModelError(
                f"The trait {name!r} needs at least two labels, and has {labels}. "
                "Add examples of another, or choose other traits with --trait."
            )
        if len(labels) > MAX_LABELS:
            raise ModelError(
                f"The trait {name!r} has {len(labels):,} labels, and the limit is {MAX_LABELS}. "
                "Name the traits with --trait, or the authors with --author-column."
            )
        for label in labels:
            if distinct[label] < MIN_EXAMPLES:
                raise ModelError(
                    f"Too few examples: {name} {label!r} has {distinct[label]}, not counting "
                    f"copies, and needs {MIN_EXAMPLES}. Add more, or choose other traits with "
                    "--trait."
                )
        number = {label: index for index, label in enumerate(labels)}
        numbers = np.array([number.get(label, BACKGROUND) for label in given])
        return cls(labels, rows, numbers, groups[rows])


def duplicate_groups(texts: Sequence[str]) -> np.ndarray:
    """A group number for each author. Two share one when half of each one's tweets are shared."""
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import connected_components

    distinct: dict[frozenset[str], int] = {}
    authors = [distinct.setdefault(frozenset(text.split("\n")), len(distinct)) for text in texts]
    tweets: dict[str, int] = {}
    columns = [tweets.setdefault(line, len(tweets)) for lines in distinct for line in lines]
    sizes = np.array([len(lines) for lines in distinct])
    wrote = csr_matrix((np.ones(len(columns)), columns, np.append(0, sizes.cumsum())))
    # A greeting that everyone posts links nobody, and would make the product quadratic.
    wrote = wrote[:, np.bincount(columns) <= _MAX_SHARERS]
    shared = (wrote @ wrote.T).tocoo()
    shared.data = 2 * shared.data >= np.maximum(sizes[shared.row], sizes[shared.col])
    shared.eliminate_zeros()
    return connected_components(shared, directed=False)[1][authors]
