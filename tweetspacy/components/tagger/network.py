"""The conditional random field while it trains: a thinc network, and the chain's loss."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from thinc import api
from thinc.types import Ragged

from tweetspacy.compiled import kernel

WINDOW = 5
DIMENSIONS = 32
HIDDEN = 64
INPUT_DROPOUT = 0.25
HIDDEN_DROPOUT = 0.15
DECAY = 0.02
_ADAM: dict[str, Any] = {"beta1": 0.8, "beta2": 0.99, "eps": 1e-3}


class Network:
    """Feature vectors are summed for each token, and a window of them feeds one hidden layer."""

    def __init__(self, features: int, states: int, seed: int) -> None:
        api.fix_random_seed(seed)
        # thinc's array types do not mix with NumPy's, though the arrays are the same.
        self.hidden: Any = api.Relu(HIDDEN, (WINDOW + 1) * DIMENSIONS)
        self.output: Any = api.Linear(states, HIDDEN, init_W=api.glorot_uniform_init)
        self._model: Any = api.chain(
            api.Dropout(INPUT_DROPOUT),
            api.Model("with_means", _with_means, layers=[api.expand_window(WINDOW // 2)]),
            api.with_array(api.chain(self.hidden, api.Dropout(HIDDEN_DROPOUT), self.output)),
        )
        for layer in (self.hidden, self.output):
            layer.initialize()
        self.hidden.set_param("b", self._model.ops.alloc1f(HIDDEN) + 0.1)
        self._optimizer = api.Adam(0, L2=DECAY, grad_clip=0, use_averages=False, **_ADAM)
        self.vectors, *self._moments = np.zeros((3, features, DIMENSIONS), np.float32)
        self.chain = np.zeros((states + 1, states + 1), np.float32)

    def learn(
        self, features: np.ndarray, gold: np.ndarray, lengths: np.ndarray, rate: float
    ) -> None:
        """One step on some sequences. `features` has a row of numbers a token, padded with 0."""
        present = features > 0
        used, columns = np.unique(features[present], return_inverse=True)
        starts = np.append(0, present.sum(axis=1).cumsum())
        sums = csr_array((np.ones(len(columns), np.float32), columns, starts))
        tokens = Ragged(sums @ self.vectors[used], self._model.ops.asarray1i(lengths))
        scores, backprop = self._model.begin_update(tokens)

        likelihoods = np.exp(scores.data - scores.data.max(axis=1, keepdims=True), dtype=float)
        steps, offsets = np.exp(self.chain, dtype=float), np.append(0, lengths.cumsum())
        d_scores, d_chain = chain_gradient(likelihoods, steps, gold, offsets)
        d_tokens = backprop(Ragged(d_scores, tokens.lengths))

        self._optimizer.learn_rate = rate
        self._model.finish_update(self._optimizer)
        self.chain, _ = self._optimizer((0, "chain"), self.chain, d_chain.astype(np.float32))
        self._update_vectors(used, sums.T @ d_tokens.data, rate)

    def _update_vectors(self, rows: np.ndarray, gradient: np.ndarray, rate: float) -> None:
        """Adam on the rows that a batch used. thinc's `Embed` would touch a hundred times more."""
        tables = (self.vectors, *self._moments)
        values, means, squares = (table[rows].ravel() for table in tables)
        values, _, means, squares = self._model.ops.adam(
            values * (1 - rate * DECAY), gradient.ravel(), means, squares, *_ADAM.values(), rate
        )
        for table, updated in zip(tables, (values, means, squares), strict=True):
            table[rows] = updated.reshape(gradient.shape)


def _with_means(model: Any, tokens: Any, is_train: bool) -> tuple[Ragged, Callable]:
    """A layer's output for each token, and beside it the mean of the token's sequence."""
    output, backprop = model.layers[0](tokens, is_train)
    lengths = tokens.lengths

    def means(rows: Any) -> Any:  # A symmetric map, and so its own gradient.
        return model.ops.reduce_mean(rows.copy(), lengths).repeat(lengths, axis=0)

    def backward(gradient: Any) -> Ragged:
        own, shared = gradient.data[:, :-DIMENSIONS], gradient.data[:, -DIMENSIONS:]
        return Ragged(backprop(Ragged(own.copy(), lengths)).data + means(shared), lengths)

    joined: Any = np.hstack([output.data, means(tokens.data)])
    return Ragged(joined, lengths), backward


@kernel(fastmath=True, _nrt=True)  # It allocates its own arrays.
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
