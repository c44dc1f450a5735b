"""The default encoder's compiled loops. Each tweet is read alone, so batching changes nothing.

A layer is an int16 matrix in units of `WEIGHT_STEP`, with a row for each input and then one for
the bias. Its inputs number a multiple of eight.
"""

import numpy as np

from tweetspacy.compiled import kernel

WEIGHT_STEP = np.float32(1 / 4096)
INPUT_STEP = np.float32(1 / 1024)
"""The unit of a word's cached inputs, which are int16 too."""

_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)
_LARGEST_INPUT = np.float32(32767)
# Sums keep their order, so equal inputs give equal bits. Only fused multiply-adds are allowed.
_compiled = kernel(fastmath={"contract"}, interpretable=False)


@_compiled
def _apply(layer: np.ndarray, inputs: np.ndarray, outputs: np.ndarray) -> None:
    single = np.float32
    for unit in range(len(outputs)):
        outputs[unit] = layer[len(inputs), unit]
    for row in range(0, len(inputs), 8):
        a, b, c, d = inputs[row], inputs[row + 1], inputs[row + 2], inputs[row + 3]
        e, f, g, h = inputs[row + 4], inputs[row + 5], inputs[row + 6], inputs[row + 7]
        for unit in range(len(outputs)):
            total = a * single(layer[row, unit]) + b * single(layer[row + 1, unit])
            total = total + c * single(layer[row + 2, unit]) + d * single(layer[row + 3, unit])
            total = total + e * single(layer[row + 4, unit]) + f * single(layer[row + 5, unit])
            total = total + g * single(layer[row + 6, unit]) + h * single(layer[row + 7, unit])
            outputs[unit] += total
    for unit in range(len(outputs)):
        outputs[unit] *= WEIGHT_STEP


@_compiled
def _tanh(values: np.ndarray) -> None:
    """Lambert's continued fraction, cut at seven terms: within 1e-4, and it vectorizes."""
    single = np.float32
    for unit in range(len(values)):
        x = min(max(values[unit], single(-4.97)), single(4.97))
        y = x * x
        above = single(135135) + y * (single(17325) + y * (single(378) + y))
        below = single(135135) + y * (single(62370) + y * (single(3150) + y * single(28)))
        values[unit] = x * above / below


@_compiled
def project(
    vectors: np.ndarray, layer: np.ndarray, subjects: np.ndarray, work: np.ndarray, rows: np.ndarray
) -> None:
    """Write each word type's inputs to `rows`: the layer's outputs, then its subject vector."""
    width = layer.shape[1]
    for word in range(len(vectors)):
        _apply(layer, vectors[word], work[:width])
        for unit in range(subjects.shape[1]):
            work[width + unit] = subjects[word, unit]
        for unit in range(rows.shape[1]):
            value = min(max(work[unit] / INPUT_STEP, -_LARGEST_INPUT), _LARGEST_INPUT)
            rows[word, unit] = np.int32(np.rint(value))


@_compiled
def recur(
    rows: np.ndarray,
    present: np.ndarray,
    bounds: np.ndarray,
    layers: np.ndarray,
    work: np.ndarray,
    states: np.ndarray,
) -> None:
    """Write each present token's forward and backward LSTM states to `states`.

    The gates are input, forget, candidate and output. All but the candidate come halved, because
    a logistic function is a shifted tanh of half its argument.
    """
    size = layers.shape[1] - 1
    gates, cell, state = work[: 4 * size], work[4 * size : 5 * size], work[5 * size : 6 * size]
    opened, kept, fresh, shown = gates, gates[size:], gates[2 * size :], gates[3 * size :]
    for tweet in range(len(bounds) - 1):
        first, last = bounds[tweet], bounds[tweet + 1] - 1
        for backward in range(2):
            for unit in range(size):
                cell[unit] = state[unit] = 0
            for step in range(last + 1 - first):
                token = last - step if backward else first + step
                if not present[token]:
                    continue
                own, result = rows[token, backward * 4 * size :], states[token, backward * size :]
                _apply(layers[backward], state, gates)
                for unit in range(4 * size):
                    gates[unit] += np.float32(own[unit]) * INPUT_STEP
                _tanh(gates)
                for unit in range(size):
                    total = (kept[unit] + _ONE) * cell[unit] + (opened[unit] + _ONE) * fresh[unit]
                    cell[unit] = result[unit] = total * _HALF
                _tanh(result[:size])
                for unit in range(size):
                    state[unit] = result[unit] = result[unit] * (shown[unit] + _ONE) * _HALF


@_compiled
def score_tokens(
    rows: np.ndarray,
    present: np.ndarray,
    states: np.ndarray,
    hidden_layer: np.ndarray,
    output_layer: np.ndarray,
    work: np.ndarray,
    logits: np.ndarray,
) -> None:
    """Write each present token's logits. In a row, the word's own part follows the gates."""
    size = hidden_layer.shape[1]
    hidden, output = work[:size], work[size : size + output_layer.shape[1]]
    for token in range(len(rows)):
        if present[token]:
            own = rows[token, 4 * states.shape[1] :]
            _apply(hidden_layer, states[token], hidden)
            for unit in range(size):
                hidden[unit] = max(hidden[unit] + np.float32(own[unit]) * INPUT_STEP, _ZERO)
            _apply(output_layer, hidden, output)
            for unit in range(logits.shape[1]):
                logits[token, unit] = output[unit]


@_compiled
def _scale_to_unit(values: np.ndarray) -> None:
    square = np.float32(1e-12)
    for value in values:
        square += value * value
    for unit in range(len(values)):
        values[unit] /= np.sqrt(square)


@_compiled
def score_tweets(
    rows: np.ndarray,
    present: np.ndarray,
    bounds: np.ndarray,
    states: np.ndarray,
    hidden_layer: np.ndarray,
    output_layer: np.ndarray,
    work: np.ndarray,
    logits: np.ndarray,
    vectors: np.ndarray,
) -> None:
    """Write the logits of each tweet that has words, and add its vector to zeroed `vectors`.

    The hidden layer reads the states' maxima and means, and the mean of a bag of words. A row
    ends with the word's part of that bag, and then its subject vector.
    """
    size, width, hidden_size = states.shape[1], len(hidden_layer) - 1, hidden_layer.shape[1]
    pooled, output = work[:width], work[width : width + output_layer.shape[1]]
    means, bag = pooled[size:], pooled[2 * size :]
    for tweet in range(len(bounds) - 1):
        hidden, subject, count = vectors[tweet, :hidden_size], vectors[tweet, hidden_size:], 0
        for unit in range(width):
            pooled[unit] = -_ONE if unit < size else _ZERO
        for token in range(bounds[tweet], bounds[tweet + 1]):
            if not present[token]:
                continue
            count += 1
            own = rows[token, rows.shape[1] - len(subject) - len(bag) :]
            own_subject = own[len(bag) :]
            for unit in range(size):
                pooled[unit] = max(pooled[unit], states[token, unit])
                means[unit] += states[token, unit]
            for unit in range(len(bag)):
                bag[unit] += np.float32(own[unit]) * INPUT_STEP
            for unit in range(len(subject)):
                subject[unit] += np.float32(own_subject[unit])
        if not count:
            continue
        for unit in range(len(means)):
            means[unit] /= np.float32(count)
        _apply(hidden_layer, pooled, hidden)
        for unit in range(hidden_size):
            hidden[unit] = max(hidden[unit], _ZERO)
        _apply(output_layer, hidden, output)
        for unit in range(logits.shape[1]):
            logits[tweet, unit] = output[unit]
        _scale_to_unit(hidden)
        _scale_to_unit(subject)
