"""Labelled examples, as the classifiers train and are scored on them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from tweetspacy.errors import InputError, ModelError, unknown
from tweetspacy.values.fields import THRESHOLD

INFORMATIVE = "INFORMATIVE"
MIN_EXAMPLES = 5
MAX_LABELS = 100


@dataclass(frozen=True)
class Labelled[T]:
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

    @property
    def known(self) -> np.ndarray:
        """For each item, whether any of its targets is known."""
        return ~np.isnan(self.targets).all(axis=1)

    @property
    def rare(self) -> list[str]:
        """The labels with too few examples to learn well."""
        counts = (self.targets >= THRESHOLD).sum(axis=0)
        return [label for label, n in zip(self.labels, counts, strict=True) if n < MIN_EXAMPLES]

    def aligned(self, labels: Sequence[str]) -> Self:
        """The same items under a model's labels, whatever their order and letter case.

        A lone yes-or-no column fits a lone label of any name.
        """
        if len(labels) == len(self.labels) == 1:
            return replace(self, labels=tuple(labels))
        columns = {label.lower(): index for index, label in enumerate(labels)}
        absent = 0.0 if self.exclusive else np.nan
        targets = np.full((len(self.items), len(labels)), absent)
        for label, column in zip(self.labels, self.targets.T, strict=True):
            if label.lower() in columns:
                targets[:, columns[label.lower()]] = column
            elif len(labels) > 1 or not self._has(labels[0]):
                raise InputError(unknown("label", label, labels))
        return replace(self, labels=tuple(labels), targets=targets)

    def among(self, labels: Sequence[str]) -> Self:
        """Without the labels that are none of these."""
        wanted = set(map(str.lower, labels))
        kept = [index for index, label in enumerate(self.labels) if label.lower() in wanted]
        if not kept:
            raise InputError(unknown("label", self.labels[0], labels))
        targets = self.targets[:, kept]
        return replace(self, labels=tuple(self.labels[index] for index in kept), targets=targets)

    def _has(self, label: str) -> bool:
        return label.lower() in map(str.lower, self.labels)

    def take(self, rows: Sequence[int] | np.ndarray) -> Self:
        """Only these items."""
        return replace(self, items=[self.items[row] for row in rows], targets=self.targets[rows])

    def check_trainable(self, origin: str = "the data") -> None:
        """Refuse examples that no classifier could learn from."""
        if not 0 < len(self.labels) <= MAX_LABELS:
            raise ModelError(
                f"A classifier takes 1 to {MAX_LABELS} labels, and {origin} has "
                f"{len(self.labels):,}. Check which column holds the labels."
            )
        # Of exclusive classes two are enough: a small sample of many always has rare ones.
        if self.exclusive and len(self.labels) - len(self.rare) >= 2:
            return
        for label, column in zip(self.labels, self.targets.T, strict=True):
            yes, no = int((column >= THRESHOLD).sum()), int((column < THRESHOLD).sum())
            if min(yes, no) < MIN_EXAMPLES:
                cause = "Too few examples" if yes and no else "Only one class"
                raise ModelError(
                    f"{cause} in {origin}: {yes} distinct texts have the label {label!r} and "
                    f"{no} do not. Training needs at least {MIN_EXAMPLES} of each."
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
