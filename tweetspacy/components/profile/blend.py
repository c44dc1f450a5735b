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
from tweetspacy.learning.folds import deal, out_of_fold
from tweetspacy.learning.linear import Linear, softmax
from tweetspacy.learning.ngrams import Sparse

FOLDS = 3
_RARITY_POWER = 0.75
_SMOOTHING = 3


class Blend:
    """For each view, a `Linear` with a column for each scaling and label, and the n-grams'
    `scales[n-gram, scaling, trait]`. `sizes` has each trait's number of labels.
    """

    def __init__(
        self, sizes: Sequence[int], views: Sequence[Linear], scales: Sequence[np.ndarray]
    ) -> None:
        self.sizes, self.views, self.scales = sizes, views, scales
        self._sums = [_flat(view.weights, sum(sizes)) for view in views]
        self._squares = [_flat(table, len(sizes)) ** 2 for table in scales]

    @classmethod
    def fit(
        cls, counts: Sequence[Any], traits: Sequence[Trait], penalties: Sequence[float]
    ) -> Self:
        """Fit on a SciPy matrix of counts for each view."""
        fitted = [_fit_trait(counts, trait, penalties) for trait in traits]
        views = list(zip(*fitted, strict=True))
        return cls(
            [len(trait.labels) for trait in traits],
            [Linear.of(np.dstack([own for own, _ in view]).astype(np.float16)) for view in views],
            [np.dstack([scales for _, scales in view]).astype(np.float16) for view in views],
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
        arrays = {f"scales.{index}": table for index, table in enumerate(self.scales)}
        for index, view in enumerate(self.views):
            arrays |= view.to_arrays(f"view.{index}")
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], sizes: list[int], views: int) -> Self:
        weights = [Linear.from_arrays(arrays, f"view.{view}") for view in range(views)]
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

    def answer(seen: np.ndarray, held: np.ndarray) -> np.ndarray:
        """`scores[example, member, label]`, with a member for each view and scaling."""
        scores = []
        for view, penalty in zip(views, penalties, strict=True):
            known, unseen = _Examples(*(part[seen] for part in view)), view.matrix[held]
            members = (known.fit(scaling, penalty) for scaling in range(len(_SCALINGS)))
            scores += [unit_rows(unseen, scales) @ weights for weights, scales in members]
        return np.stack(scores, axis=1)

    held = out_of_fold(answer, deal(numbers, FOLDS, trait.groups))
    shares = _shares(held.swapaxes(0, 1), targets, importance * ~is_background)
    fitted = []
    for view, penalty, own in zip(views, penalties, shares.reshape(len(views), -1), strict=True):
        members = [view.fit(i, penalty) if share else view.nothing() for i, share in enumerate(own)]
        weights, scales = (np.stack(part, axis=1) for part in zip(*members, strict=True))
        fitted.append((weights * (scales * own)[:, :, None], scales))
    return fitted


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
