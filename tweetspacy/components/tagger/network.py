"""The conditional random field while it trains: its weights, gradients and optimizer."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

WINDOW = 5
DIMENSIONS = 32
HIDDEN = 64
INPUT_DROPOUT = 0.25
HIDDEN_DROPOUT = 0.15
DECAY = 0.02


class Weights:
    """An array that Adam trains. Only the rows that have a gradient are touched."""

    def __init__(self, values: np.ndarray) -> None:
        self.values = values.astype(np.float32)
        self._moments = np.zeros((2, *values.shape), dtype=np.float32)

    def update(self, gradient: np.ndarray, rate: float, rows: np.ndarray | None = None) -> None:
        rows = np.arange(len(gradient)) if rows is None else rows
        _adam(self.values, self._moments, rows, gradient.astype(np.float32), rate, DECAY)


class Network:
    """Feature vectors are summed for each token, and a window of them feeds one hidden layer."""

    def __init__(self, features: int, states: int, rng: np.random.Generator) -> None:
        self.rng = rng
        inputs = (WINDOW + 1) * DIMENSIONS
        self.vectors = Weights(np.zeros((features, DIMENSIONS)))
        self.edge = Weights(rng.normal(0, 0.1, (1, DIMENSIONS)))
        self.projection = Weights(rng.normal(0, inputs**-0.5, (inputs, HIDDEN)))
        self.offset = Weights(np.full((1, HIDDEN), 0.1))
        self.output = Weights(rng.normal(0, HIDDEN**-0.5, (HIDDEN, states)))
        self.chain = Weights(np.zeros((states + 1, states + 1)))

    def learn(
        self, features: np.ndarray, gold: np.ndarray, lengths: np.ndarray, rate: float
    ) -> None:
        """One step on some sequences. `features` has a row of numbers a token, padded with 0."""
        count, reach = len(gold), WINDOW // 2
        offsets = np.concatenate([[0], lengths.cumsum()])
        sequence = np.repeat(np.arange(len(lengths)), lengths)
        present = features > 0
        used, columns = np.unique(features[present], return_inverse=True)
        starts = np.concatenate([[0], present.sum(axis=1).cumsum()])
        sums = csr_array((np.ones(len(columns), np.float32), columns, starts), (count, len(used)))
        keep = self._dropout((count, DIMENSIONS), INPUT_DROPOUT)
        tokens = sums @ self.vectors.values[used] * keep

        # Sequences lie end to end with edge vectors between them, so a window is five shifts.
        places = np.arange(count) + reach * (sequence + 1)
        padded = np.repeat(self.edge.values, places[-1] + reach + 1, axis=0)
        padded[places] = tokens
        shares = (1 / lengths[:, None]).astype(np.float32)
        means = np.add.reduceat(tokens, offsets[:-1]) * shares
        shifts = range(-reach, reach + 1)
        inputs = np.hstack([*(padded[places + shift] for shift in shifts), means[sequence]])
        hidden = inputs @ self.projection.values + self.offset.values
        gate = (hidden > 0) * self._dropout(hidden.shape, HIDDEN_DROPOUT)
        hidden *= gate
        scores = hidden @ self.output.values

        likelihoods = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64)
        steps = np.exp(self.chain.values, dtype=np.float64)
        d_scores, d_chain = chain_gradient(likelihoods, steps, gold, offsets)
        d_hidden = d_scores @ self.output.values.T * gate
        d_inputs = (d_hidden @ self.projection.values.T).reshape(count, WINDOW + 1, DIMENSIONS)
        d_padded = np.zeros_like(padded)
        for slot, shift in enumerate(shifts):
            d_padded[places + shift] += d_inputs[:, slot]
        d_means = np.add.reduceat(d_inputs[:, -1], offsets[:-1]) * shares
        d_tokens = (d_padded[places] + d_means[sequence]) * keep
        d_padded[places] = 0

        self.vectors.update(sums.T @ d_tokens, rate, used)
        self.edge.update(d_padded.sum(axis=0, keepdims=True), rate)
        self.projection.update(inputs.T @ d_hidden, rate)
        self.offset.update(d_hidden.sum(axis=0, keepdims=True), rate)
        self.output.update(hidden.T @ d_scores, rate)
        self.chain.update(d_chain, rate)

    def _dropout(self, shape: tuple[int, ...], share: float) -> np.ndarray:
        return (self.rng.random(shape, dtype=np.float32) >= share) * np.float32(1 / (1 - share))


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _adam(
    values: np.ndarray,
    moments: np.ndarray,
    rows: np.ndarray,
    gradient: np.ndarray,
    rate: float,
    decay: float,
) -> None:
    single = np.float32
    for index in range(len(rows)):
        value, mean, square = values[rows[index]], moments[0, rows[index]], moments[1, rows[index]]
        for column in range(len(value)):
            slope = gradient[index, column]
            mean[column] += single(0.2) * (slope - mean[column])
            square[column] += single(0.01) * (slope * slope + single(1e-8) - square[column])
            step = mean[column] / (np.sqrt(square[column]) + single(1e-3))
            value[column] -= single(rate) * (step + single(decay) * value[column])


@njit(cache=True, nogil=True, fastmath=True)
def chain_gradient(
    likelihoods: np.ndarray, steps: np.ndarray, gold: np.ndarray, offsets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of the negative log likelihood for the emission scores and for the chain.

    This is the forward-backward algorithm, on the exponentials of both kinds of score.
    """
    count, states = likelihoods.shape
    forward = np.zeros((count, states))
    d_scores = np.zeros((count, states), np.float32)
    d_chain = np.zeros(steps.shape)
    backward, ahead = np.empty(states), np.empty(states)
    for sequence in range(len(offsets) - 1):
        first, last = offsets[sequence], offsets[sequence + 1]
        for token in range(first, last):
            total = 0.0
            for b in range(states):
                arriving = steps[states, b]
                if token > first:
                    arriving = 0.0
                    for a in range(states):
                        arriving += forward[token - 1, a] * steps[a, b]
                forward[token, b] = arriving * likelihoods[token, b]
                total += forward[token, b]
            for b in range(states):
                forward[token, b] /= total
        following = states
        for token in range(last - 1, first - 1, -1):
            total = 0.0
            for a in range(states):
                backward[a] = steps[a, states]
                if token < last - 1:
                    backward[a] = 0.0
                    for b in range(states):
                        backward[a] += steps[a, b] * ahead[b]
                total += forward[token, a] * backward[a]
            for a in range(states):
                weight = forward[token, a] / total
                d_scores[token, a] = weight * backward[a]
                if token == first:
                    d_chain[states, a] += weight * backward[a]
                if token == last - 1:
                    d_chain[a, states] += weight * backward[a]
                else:
                    for b in range(states):
                        d_chain[a, b] += weight * steps[a, b] * ahead[b]
            for a in range(states):
                ahead[a] = likelihoods[token, a] * backward[a] / total
            d_scores[token, gold[token]] -= 1
            d_chain[gold[token], following] -= 1
            following = gold[token]
        d_chain[states, following] -= 1
    return d_scores, d_chain
