"""The default method: a blend of ridge classifiers, folded into one weight table for each view.

Each view is fitted twice for each trait: with its n-grams scaled by rarity, and by how unevenly
the labels use them (after Wang and Manning 2012). Out-of-fold scores decide each member's share,
which also calibrates the result. All labels are taken to be equally likely beforehand.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from tweetspacy.components.profile.features import inverse_frequency, unit_rows
from tweetspacy.components.profile.labels import BACKGROUND, Trait
from tweetspacy.learning.ngrams import Sparse
from tweetspacy.learning.stacking import softmax

FOLDS = 3
_RARITY_POWER = 0.75
_SMOOTHING = 3


class Blend:
    """For each view, `weights[n-gram, scaling, label]` and `scales[n-gram, scaling, trait]`.

    `sizes` has each trait's number of labels.
    """

    def __init__(
        self, sizes: Sequence[int], weights: Sequence[np.ndarray], scales: Sequence[np.ndarray]
    ) -> None:
        self.sizes = sizes
        self.weights = [table.astype(np.float16) for table in weights]
        self.scales = [table.astype(np.float16) for table in scales]
        self._sums = [_flat(table, sum(sizes)) for table in self.weights]
        self._squares = [_flat(table, len(sizes)) ** 2 for table in self.scales]

    @classmethod
    def fit(
        cls, counts: Sequence[Any], traits: Sequence[Trait], penalties: Sequence[float]
    ) -> Self:
        """Fit on a SciPy matrix of counts for each view."""
        fitted = [_fit_trait(counts, trait, penalties) for trait in traits]
        views = list(zip(*fitted, strict=True))
        return cls(
            [len(trait.labels) for trait in traits],
            [np.concatenate([weights for weights, _ in view], axis=2) for view in views],
            [np.stack([scales for _, scales in view], axis=2) for view in views],
        )

    def probabilities(self, counts: Sequence[Sparse]) -> list[np.ndarray]:
        """For each trait, a row an author and a column a label."""
        scores = np.zeros((len(counts[0].indptr) - 1, sum(self.sizes)))
        shape = (len(scores), len(_SCALINGS), -1)
        for found, weights, squares in zip(counts, self._sums, self._squares, strict=True):
            damped = _damp(found.data)
            sums = found._replace(data=damped).dot(weights).reshape(shape)
            lengths = np.sqrt(found._replace(data=damped**2).dot(squares)).reshape(shape)
            scores += (sums / (lengths.repeat(self.sizes, axis=2) + 1e-9)).sum(axis=1)
        return [softmax(part) for part in np.split(scores, np.cumsum(self.sizes)[:-1], axis=1)]

    def to_arrays(self) -> dict[str, np.ndarray]:
        tables = {"weights": self.weights, "scales": self.scales}
        return {f"{name}.{i}": t for name, views in tables.items() for i, t in enumerate(views)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], sizes: list[int], views: int) -> Self:
        weights = [arrays[f"weights.{view}"] for view in range(views)]
        return cls(sizes, weights, [arrays[f"scales.{view}"] for view in range(views)])


def _flat(table: np.ndarray, width: int) -> np.ndarray:
    """A table for `Sparse.dot`. Its last row, of zeros, takes the n-grams that were not kept."""
    flat = table.reshape(len(table), len(_SCALINGS) * width).astype(np.float32)
    return np.pad(flat, [(0, 1), (0, 0)])


def _damp(counts: np.ndarray) -> np.ndarray:
    return 1 + np.log(counts)


class _Examples(NamedTuple):
    """One view of some examples: damped counts, the shares to aim at, and sample weights."""

    matrix: Any
    targets: np.ndarray
    importance: np.ndarray

    def rarity(self) -> np.ndarray:
        return inverse_frequency(self.matrix) ** _RARITY_POWER

    def contrast(self) -> np.ndarray:
        users = self.matrix.sign().T @ (self.targets * self.importance[:, None])
        totals = users.sum(axis=0) + 1
        return np.log((users + _SMOOTHING * totals / totals.mean()) / totals).std(axis=1)

    def fit(self, scaling: int, penalty: float) -> tuple[np.ndarray, np.ndarray]:
        """Each n-gram's weights, for rows of length 1, and its scale."""
        from sklearn.linear_model import Ridge

        if not self.matrix.nnz:
            return self.nothing()
        scale, alpha = _SCALINGS[scaling]
        scales, size = scale(self) * (self.matrix.getnnz(axis=0) > 0), self.targets.shape[1]
        ridge = Ridge(alpha * penalty, fit_intercept=False, solver="sparse_cg", tol=0.02)
        # Centred scores add up to 0, so the last label needs no fit of its own.
        ridge.fit(unit_rows(self.matrix, scales), self.targets[:, :-1] - 1 / size, self.importance)
        weights = ridge.coef_.reshape(size - 1, -1).T
        return np.column_stack([weights, -weights.sum(axis=1)]), scales

    def nothing(self) -> tuple[np.ndarray, np.ndarray]:
        width = self.matrix.shape[1]
        return np.zeros((width, self.targets.shape[1])), np.zeros(width)


_SCALINGS = ((_Examples.rarity, 0.2), (_Examples.contrast, 0.7))


def _fit_trait(
    counts: Sequence[Any], trait: Trait, penalties: Sequence[float]
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each view's `weights[n-gram, scaling, label]` and `scales[n-gram, scaling]`."""
    size, numbers = len(trait.labels), trait.numbers
    is_background = numbers == BACKGROUND
    # Background text aims at no label, and weighs as much as all the labels together.
    targets = np.where(is_background[:, None], 1 / size, np.eye(size)[numbers]).astype(np.float32)
    importance = np.where(is_background, size, 1) / np.bincount(numbers + 1)[numbers + 1]
    importance = (importance / importance.mean()).astype(np.float32)
    views = [_Examples(matrix[trait.rows], targets, importance) for matrix in counts]
    for view in views:
        view.matrix.data = _damp(view.matrix.data)

    folds = _folds(trait)
    held = np.stack([_out_of_fold(*pair, folds) for pair in zip(views, penalties, strict=True)])
    shares = _shares(held.reshape(-1, *targets.shape), targets, importance * ~is_background)
    fitted = []
    for view, penalty, own in zip(views, penalties, shares.reshape(len(views), -1), strict=True):
        members = [view.fit(i, penalty) if share else view.nothing() for i, share in enumerate(own)]
        weights, scales = (np.stack(part, axis=1) for part in zip(*members, strict=True))
        fitted.append((weights * (scales * own)[:, :, None], scales))
    return fitted


def _folds(trait: Trait) -> np.ndarray:
    """Deal the groups out to the folds in turn, label by label."""
    _, first, group = np.unique(trait.groups, return_index=True, return_inverse=True)
    shuffled = np.random.default_rng(0).permutation(len(first))
    return (np.lexsort([shuffled, trait.numbers[first]]).argsort() % FOLDS)[group]


def _out_of_fold(view: _Examples, penalty: float, folds: np.ndarray) -> np.ndarray:
    """`scores[scaling, example, label]`, each from a member that did not see the example."""
    scores = np.zeros((len(_SCALINGS), *view.targets.shape))
    for fold in range(FOLDS):
        held = folds == fold
        seen, unseen = _Examples(*(part[~held] for part in view)), view.matrix[held]
        for scaling in range(len(_SCALINGS)):
            weights, scales = seen.fit(scaling, penalty)
            scores[scaling, held] = unit_rows(unseen, scales) @ weights
    return scores


def _shares(scores: np.ndarray, targets: np.ndarray, importance: np.ndarray) -> np.ndarray:
    """The factor of each member's scores, none negative, that gives the least log loss."""
    from scipy.optimize import minimize

    def loss(shares: np.ndarray) -> tuple[float, np.ndarray]:
        guessed = softmax(np.tensordot(shares, scores, 1))
        value = -importance @ (targets * np.log(guessed + 1e-12)).sum(axis=1)
        slope = np.tensordot(scores, (guessed - targets) * importance[:, None], 2)
        # A pull towards equal shares, which decides only where examples are few.
        return value + ((shares - 1) ** 2).sum(), slope + 2 * (shares - 1)

    return minimize(loss, np.ones(len(scores)), jac=True, bounds=[(0, None)] * len(scores)).x
