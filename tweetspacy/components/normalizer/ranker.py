"""A small network that ranks a word's candidates against leaving the word alone."""

from collections.abc import Mapping, Sequence

import numpy as np

_NAMES = ("hidden", "hidden_bias", "output", "output_bias")


def softmax_loss(
    scores: np.ndarray, groups: np.ndarray, targets: np.ndarray, weights: np.ndarray
) -> tuple[float, np.ndarray]:
    """Cross entropy and its gradient, where each group also has a choice that scores 0."""
    odds = np.exp(np.minimum(scores, 30))
    totals = 1 + np.bincount(groups, odds, len(weights))
    loss = weights @ np.log(totals) - (weights[groups] * targets) @ scores
    return float(loss), weights[groups] * (odds / totals[groups] - targets)


class Ranker:
    """One hidden layer. A candidate's score is its log odds against the word as it stands."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = {name: arrays[name] for name in _NAMES}

    def probabilities(self, rows: Sequence[Sequence[float]] | np.ndarray) -> list[float]:
        """The probability of each of one word's candidates."""
        hidden, hidden_bias, output, output_bias = self.arrays.values()
        features = np.array(rows, dtype=np.float64)
        units = np.maximum(features @ hidden + hidden_bias, 0)
        odds = np.exp(np.minimum(units @ output + output_bias, 30))
        return (odds / (1 + odds.sum())).tolist()

    @classmethod
    def fit(
        cls,
        rows: np.ndarray,
        groups: np.ndarray,
        targets: np.ndarray,
        weights: np.ndarray,
        *,
        members: int = 4,
        width: int = 16,
        penalty: float = 5.0,
    ) -> Ranker:
        """Average several networks, which is one wider network."""
        from scipy.optimize import minimize

        mean, scale = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.5)
        inputs = ((rows - mean) / scale).astype(np.float32)
        cuts = np.cumsum([rows.shape[1] * width, width, width])

        def unpack(flat: np.ndarray) -> list[np.ndarray]:
            hidden, *rest = np.split(flat.astype(np.float32), cuts)
            return [hidden.reshape(-1, width), *rest]

        def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
            hidden, hidden_bias, output, output_bias = unpack(flat)
            units = np.maximum(inputs @ hidden + hidden_bias, 0)
            loss, slope = softmax_loss(units @ output + output_bias, groups, targets, weights)
            slope = slope.astype(np.float32)
            back = np.outer(slope, output) * (units > 0)
            parts = (inputs.T @ back).ravel(), back.sum(axis=0), slope @ units, [slope.sum()]
            return loss + penalty / 2 * flat @ flat, np.concatenate(parts) + penalty * flat

        fitted = []
        for seed in range(members):
            start = np.random.default_rng(seed).normal(0, 0.1, cuts[-1] + 1)
            found = minimize(
                objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}
            )
            fitted.append(unpack(found.x))
        hidden, hidden_bias, output, output_bias = (
            np.concatenate(part, axis=-1).astype(np.float64) for part in zip(*fitted, strict=True)
        )
        hidden /= scale[:, None]
        values = (
            hidden,
            hidden_bias - mean @ hidden,
            output / members,
            output_bias.mean(keepdims=True),
        )
        return cls(dict(zip(_NAMES, values, strict=True)))
