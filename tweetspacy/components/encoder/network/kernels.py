"""The default encoder's compiled loops. Each tweet is read alone, so batching changes nothing.

`work` is float32 room for a layer's values, and `steps` int16 room for its inputs.
"""

import numpy as np

from tweetspacy.components.encoder.network.dense import BLOCK, INPUT_STEP, apply, compiled, in_steps

_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)


@compiled
def _tanh(values: np.ndarray) -> None:
    """Lambert's continued fraction, cut at seven terms: within 1e-4, and it vectorizes."""
    single = np.float32
    for unit in range(len(values)):
        x = min(max(values[unit], single(-4.97)), single(4.97))
        y = x * x
        above = single(135135) + y * (single(17325) + y * (single(378) + y))
        below = single(135135) + y * (single(62370) + y * (single(3150) + y * single(28)))
        values[unit] = x * above / below


@compiled
def project(
    vectors: np.ndarray,
    layer: np.ndarray,
    subjects: np.ndarray,
    work: np.ndarray,
    steps: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Write each word type's inputs to `rows`: the layer's outputs, then its subject vector."""
    for word in range(len(vectors)):
        apply(layer, vectors[word], steps, work)
        in_steps(work[: len(layer) * BLOCK], rows[word])
        in_steps(subjects[word], rows[word, len(layer) * BLOCK :])


@compiled
def recur(
    rows: np.ndarray,
    present: np.ndarray,
    bounds: np.ndarray,
    layers: np.ndarray,
    work: np.ndarray,
    steps: np.ndarray,
    states: np.ndarray,
) -> None:
    """Write each present token's forward and backward LSTM states to `states`.

    The gates are input, forget, candidate and output. All but the candidate come halved, because
    a logistic function is a shifted tanh of half its argument.
    """
    size = states.shape[1] // 2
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
                apply(layers[backward], state, steps, gates)
                for unit in range(4 * size):
                    gates[unit] += np.float32(own[unit]) * INPUT_STEP
                _tanh(gates)
                for unit in range(size):
                    total = (kept[unit] + _ONE) * cell[unit] + (opened[unit] + _ONE) * fresh[unit]
                    cell[unit] = result[unit] = total * _HALF
                _tanh(result[:size])
                for unit in range(size):
                    state[unit] = result[unit] = result[unit] * (shown[unit] + _ONE) * _HALF


@compiled
def score_tokens(
    rows: np.ndarray,
    present: np.ndarray,
    states: np.ndarray,
    hidden_layer: np.ndarray,
    output_layer: np.ndarray,
    work: np.ndarray,
    steps: np.ndarray,
    logits: np.ndarray,
) -> None:
    """Write each present token's logits. In a row, the word's own part follows the gates."""
    size = len(hidden_layer) * BLOCK
    hidden, output = work[:size], work[size:]
    for token in range(len(rows)):
        if present[token]:
            own = rows[token, 4 * states.shape[1] :]
            apply(hidden_layer, states[token], steps, hidden)
            for unit in range(size):
                hidden[unit] = max(hidden[unit] + np.float32(own[unit]) * INPUT_STEP, _ZERO)
            apply(output_layer, hidden, steps, output)
            for unit in range(logits.shape[1]):
                logits[token, unit] = output[unit]


@compiled
def _scale_to_unit(values: np.ndarray) -> None:
    square = np.float32(1e-12)
    for value in values:
        square += value * value
    length = np.sqrt(square)
    for unit in range(len(values)):
        values[unit] /= length


@compiled
def score_tweets(
    rows: np.ndarray,
    present: np.ndarray,
    bounds: np.ndarray,
    states: np.ndarray,
    hidden_layer: np.ndarray,
    output_layer: np.ndarray,
    work: np.ndarray,
    steps: np.ndarray,
    logits: np.ndarray,
    vectors: np.ndarray,
) -> None:
    """Write the logits of each tweet that has words, and add its vector to zeroed `vectors`.

    The hidden layer reads the states' maxima and means, and the mean of a bag of words. A row
    ends with the word's part of that bag, and then its subject vector.
    """
    size, hidden_size = states.shape[1], len(hidden_layer) * BLOCK
    width = 2 * (hidden_layer.shape[1] - 1)
    pooled, output = work[:width], work[width:]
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
        apply(hidden_layer, pooled, steps, hidden)
        for unit in range(hidden_size):
            hidden[unit] = max(hidden[unit], _ZERO)
        apply(output_layer, hidden, steps, output)
        for unit in range(logits.shape[1]):
            logits[tweet, unit] = output[unit]
        _scale_to_unit(hidden)
        _scale_to_unit(subject)
