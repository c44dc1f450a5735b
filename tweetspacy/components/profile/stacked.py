"""The method of Abbassi et al. (2017): TF-IDF n-grams under stacked classifiers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from tweetspacy.components.profile.features import inverse_frequency, unit_rows
from tweetspacy.components.profile.labels import BACKGROUND, Trait
from tweetspacy.learning.ngrams import Sparse
from tweetspacy.learning.stacking import Stack

FOLDS = 3
TOP = "logistic"


@dataclass(frozen=True)
class Stacked:
    """Each view's IDF, and a stack for each trait."""

    idf: Sequence[np.ndarray]
    stacks: Sequence[Stack]

    @classmethod
    def fit(cls, counts: Sequence[Any], traits: Sequence[Trait], learners: Sequence[str]) -> Self:
        """Fit on a SciPy matrix of counts for each view. Background examples are left out."""
        idf = [inverse_frequency(matrix) for matrix in counts]
        features, stacks = _joined(counts, idf), []
        for trait in traits:
            kept = trait.numbers != BACKGROUND
            views, groups = [features[trait.rows[kept]]] * len(learners), trait.groups[kept]
            stacks += [
                Stack.fit(learners, TOP, views, trait.numbers[kept], folds=FOLDS, groups=groups)
            ]
        return cls(idf, stacks)

    def features(self, counts: Sequence[Sparse]) -> Any:
        """The TF-IDF matrix that the base classifiers read."""
        return _joined([found.to_scipy()[:, :-1] for found in counts], self.idf)

    def probabilities(self, counts: Sequence[Sparse]) -> list[np.ndarray]:
        """For each trait, a row an author and a column a label."""
        features = self.features(counts)
        return [stack.probabilities([features] * len(stack.bases)) for stack in self.stacks]

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {f"idf.{view}": idf for view, idf in enumerate(self.idf)}
        for trait, stack in enumerate(self.stacks):
            arrays |= stack.to_arrays(f"stack.{trait}")
        return arrays | {"learners": np.array(len(self.stacks[0].bases))}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], sizes: list[int], views: int) -> Self:
        learners = int(arrays["learners"])
        return cls(
            [arrays[f"idf.{view}"] for view in range(views)],
            [Stack.from_arrays(arrays, f"stack.{trait}", learners) for trait in range(len(sizes))],
        )


def _joined(counts: Sequence[Any], idf: Sequence[np.ndarray]) -> Any:
    from scipy.sparse import hstack

    return hstack([unit_rows(*view) for view in zip(counts, idf, strict=True)], "csr")
