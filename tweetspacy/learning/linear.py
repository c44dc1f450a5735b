"""The one linear model: how it is kept and how it scores, and logistic regression to fit it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from tweetspacy.errors import ModelError

Matrix = Any
"""A row for each example: a NumPy array, a SciPy matrix or a SciPy `LinearOperator`."""

_LEVELS = 2000
MOST_STEPS = 80
_SEARCH = {"maxcor": 4, "ftol": 1e-4}
_CURVATURE = 0.1
_LEAST_CHANCE = 1e-6


def softmax(scores: np.ndarray) -> np.ndarray:
    """Each row of scores as shares that add up to 1."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def sigmoid(scores: np.ndarray) -> np.ndarray:
    """Probabilities from log odds."""
    return np.exp(-np.logaddexp(0, -scores))


def log_odds(chances: np.ndarray) -> np.ndarray:
    """The inverse of `sigmoid`, which stays finite at 0 and 1."""
    ayes = np.maximum(chances, _LEAST_CHANCE, dtype=np.float64)
    return np.log(ayes / np.maximum(1 - ayes, _LEAST_CHANCE))


@dataclass(frozen=True)
class Linear:
    """Weights with a row for each feature and a column for each label."""

    weights: np.ndarray
    bias: np.ndarray
    step: np.ndarray | None = None
    """If set, each column of the weights is in whole multiples of its step."""

    def __post_init__(self) -> None:
        shapes = {self.weights.shape[1:], self.bias.shape}
        if len(shapes) > 1 or (self.step is not None and self.step.shape != self.bias.shape):
            raise ModelError("The model is damaged: its weights do not fit together. Train again.")

    @classmethod
    def of(cls, weights: np.ndarray) -> Self:
        """A model with no bias. The axes after the first become its columns."""
        columns = math.prod(weights.shape[1:])
        return cls(weights.reshape(len(weights), columns), np.zeros(columns, np.float32))

    @cached_property
    def table(self) -> np.ndarray:
        """The weights as float32."""
        step = 1 if self.step is None else self.step
        return np.multiply(self.weights, step, dtype=np.float32, order="C")

    def scores(self, features: Matrix) -> np.ndarray:
        return np.asarray(features @ self.table, dtype=np.float64) + self.bias

    def probabilities(self, features: Matrix) -> np.ndarray:
        """For exclusive classes. An SVM's are squashed margins, not calibrated."""
        return softmax(self.scores(features))

    def rounded(self) -> Self:
        """Nearly the same model, in whole numbers that compress well."""
        step = np.maximum(np.abs(self.table).max(axis=0), np.float32(1e-9)) / _LEVELS
        return type(self)(np.rint(self.table / step).astype(np.int16), self.bias, step)

    def to_arrays(self, prefix: str) -> dict[str, np.ndarray]:
        """The model as arrays for a `ModelFile`, under names that start with `prefix`."""
        parts = {"weights": self.weights, "bias": self.bias, "step": self.step}
        return {f"{prefix}.{name}": part for name, part in parts.items() if part is not None}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], prefix: str) -> Self:
        weights, bias = arrays[f"{prefix}.weights"], arrays[f"{prefix}.bias"]
        return cls(weights, bias, arrays.get(f"{prefix}.step"))


def fit_logistic(
    features: Matrix,
    targets: np.ndarray,
    variances: np.ndarray,
    squares: np.ndarray,
    offset: float | np.ndarray = 0,
    steps: int = MOST_STEPS,
) -> np.ndarray:
    """The weights of a logistic regression, which has `offset` added to its scores.

    A row's target is a probability, NaN to leave the row out, or a row of shares of classes.
    `variances` are those of each feature's normal prior, and 0 keeps its weights at 0. `squares`
    is about each feature's sum of squares, and only speeds the search. `features` may be an
    operator, where scikit-learn would need the whole matrix.
    """
    from scipy.optimize import minimize

    known, targets = ~np.isnan(targets), np.nan_to_num(targets)
    free, classes = np.flatnonzero(variances), targets.shape[1:]
    typical = targets[known].var()
    by_row = (-1, *(1 for _ in classes))
    units = ((1 / variances[free] + _CURVATURE * typical * squares[free]) ** -0.5).reshape(by_row)
    penalties = units**2 / variances[free].reshape(by_row)

    def weights(point: np.ndarray) -> np.ndarray:
        whole = np.zeros((len(variances), *classes), np.float32)
        whole[free] = point.reshape(-1, *classes) * units
        return whole

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (features @ weights(point)).astype(float) + offset
        if classes:
            chances = softmax(scores)
            value = -(targets * np.log(chances + 1e-300)).sum()
        else:
            chances = sigmoid(scores)
            value = known @ (np.logaddexp(0, scores) - targets * scores)
        slope = (features.T @ ((chances - targets) * known).astype(np.float32))[free] * units
        pull = penalties * point.reshape(slope.shape)
        return value + pull.ravel() @ point / 2, (slope + pull).ravel()

    start = np.zeros(len(free) * math.prod(classes))
    options = _SEARCH | {"maxiter": steps}
    return weights(minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x)
