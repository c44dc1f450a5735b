"""Labelled examples, as the classifiers train and are scored on them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

import numpy as np

from tweetspacy.errors import ModelError

T = TypeVar("T")

INFORMATIVE = "INFORMATIVE"
THRESHOLD = 0.5
MIN_EXAMPLES = 5
MAX_LABELS = 100


@dataclass(frozen=True)
class Labelled(Generic[T]):
    """Texts or Docs, and how far each label applies to each."""

    items: Sequence[T]
    labels: tuple[str, ...]
    targets: np.ndarray
    """A row an item and a column a label: 1, 0, a teacher's probability, or NaN for unknown."""

    @classmethod
    def from_cats(cls, items: Sequence[T], cats: Sequence[Mapping[str, float]]) -> Self:
        """From one `doc.cats` an item. As in spaCy, a label that is left out is unknown."""
        labels = tuple(dict.fromkeys(label for own in cats for label in own))
        targets = [[own.get(label, np.nan) for label in labels] for own in cats]
        return cls(items, labels, np.array(targets, dtype=float).reshape(len(cats), len(labels)))

    @property
    def exclusive(self) -> bool:
        """Whether there are several labels, and each item has exactly one."""
        return len(self.labels) > 1 and bool(np.allclose(self.targets.sum(axis=1), 1, atol=0.01))

    def with_items(self, items: Iterable[Any]) -> "Labelled[Any]":
        """The same labels on another form of the items, such as Docs in place of texts."""
        return Labelled(list(items), self.labels, self.targets)

    def take(self, rows: Sequence[int] | np.ndarray) -> Self:
        """Only these items."""
        return replace(self, items=[self.items[row] for row in rows], targets=self.targets[rows])

    def check_trainable(self) -> None:
        """Refuse examples that no classifier could learn from."""
        if not 0 < len(self.labels) <= MAX_LABELS:
            raise ModelError(
                f"A classifier takes 1 to {MAX_LABELS} labels, and the data has "
                f"{len(self.labels):,}. Check which column holds the labels."
            )
        for label, column in zip(self.labels, self.targets.T, strict=True):
            yes, no = int((column >= THRESHOLD).sum()), int((column < THRESHOLD).sum())
            if min(yes, no) < MIN_EXAMPLES:
                cause = "Too few examples" if yes and no else "Only one class"
                raise ModelError(
                    f"{cause}: {yes} distinct texts have the label {label!r} and {no} do not. "
                    f"Training needs at least {MIN_EXAMPLES} of each."
                )

    def distinct(self, keys: Iterable[Any]) -> Self:
        """One item for each key, with the mean of its copies' targets.

        Retweets would otherwise outvote the rest, and sit on both sides of a validation split.
        """
        numbers: dict[Any, int] = {}
        groups = np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)
        sums, known = np.zeros((2, len(numbers), len(self.labels)))
        np.add.at(sums, groups, np.nan_to_num(self.targets))
        np.add.at(known, groups, ~np.isnan(self.targets))
        means = np.divide(sums, known, out=np.full_like(sums, np.nan), where=known > 0)
        return replace(self.take(np.unique(groups, return_index=True)[1]), targets=means)
