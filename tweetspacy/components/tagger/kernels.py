"""The tagger's compiled loops. Each sequence is scored alone, so batching changes nothing."""

import numpy as np

from tweetspacy.compiled import ONE_TWEET, kernel


@kernel(ONE_TWEET)
def viterbi(
    emissions: np.ndarray,
    offsets: np.ndarray,
    chain: np.ndarray,
    slack: np.ndarray,
    reach: np.ndarray,
    path: np.ndarray,
) -> None:
    """Write each sequence's best states to `path`. `emissions` and `reach` are used up.

    `chain[a, b]` scores a step from state `a` to `b`; its last row and column are the start and
    the end. `slack[a, b]` is the most that `b` can gain on `a` in one step: a state further
    behind the leader than that is on no best path, and is skipped.
    """
    states = emissions.shape[1]
    for sequence in range(len(offsets) - 1):
        first, last = offsets[sequence], offsets[sequence + 1]
        for b in range(states):
            reach[b] = chain[states, b]
        for token in range(first, last):
            scores = emissions[token]
            leader, top = 0, np.float32(-np.inf)
            for b in range(states):
                scores[b] += reach[b]
                reach[b] = -np.inf
                if scores[b] > top:
                    leader, top = b, scores[b]
            for a in range(states):
                behind = scores[a] - top
                if behind + slack[leader, a] >= 0:
                    for b in range(states):
                        step = behind + chain[a, b]
                        reach[b] = step if step > reach[b] else reach[b]
        following = states
        for token in range(last - 1, first - 1, -1):
            leader, top = 0, np.float32(-np.inf)
            for a in range(states):
                score = emissions[token, a] + chain[a, following]
                if score > top:
                    leader, top = a, score
            path[token] = following = leader


@kernel(ONE_TWEET, fastmath=True, nogil=False)  # The GIL guards the cache.
def window_scores(
    vectors: np.ndarray,
    hashes: np.ndarray,
    offsets: np.ndarray,
    weights: np.ndarray,
    step: float,
    bias: np.ndarray,
    edges: np.ndarray,
    output: np.ndarray,
    projected: np.ndarray,
    cached: np.ndarray,
    sums: np.ndarray,
    emissions: np.ndarray,
) -> None:
    """Write the hidden layer's verdict on each token to `emissions`.

    `weights` projects a word's vector to what it adds to the hidden layer of each token of its
    window in turn, and then to a part that is averaged over the sequence. `projected` keeps
    that for the `cached` hashes. `edges` stands for the words beyond the ends.
    """
    window, width = edges.shape
    span = window * width
    fresh, whole, hidden = sums[: span + width], sums[span + width :], sums[span + 2 * width :]
    for sequence in range(len(offsets) - 1):
        first, length = offsets[sequence], offsets[sequence + 1] - offsets[sequence]
        for unit in range((length + window) * width):
            whole[unit] = 0
        for token in range(length):
            line = np.int64(hashes[first + token]) & (len(cached) - 1)
            row = projected[line]
            if cached[line] != hashes[first + token]:
                cached[line] = hashes[first + token]
                for unit in range(len(row)):
                    fresh[unit] = 0
                # Whole numbers below 2**24: the sum is exact, in whatever order it is added up.
                for column in range(len(weights)):
                    value = np.float32(vectors[first + token, column])
                    for unit in range(len(row)):
                        fresh[unit] += value * weights[column, unit]
                for unit in range(len(row)):
                    row[unit] = np.int32(fresh[unit] * np.float32(step)) + bias[unit]
            near, averaged = hidden[token * width :], row[span:]
            for unit in range(span):
                near[unit] += row[unit]
            for unit in range(width):
                whole[unit] += averaged[unit]
        for token in range(length):
            own, share = hidden[(token + window // 2) * width :], np.float32(1 / length)
            for slot in range(window):
                if not 0 <= token + slot - window // 2 < length:
                    for unit in range(width):
                        own[unit] += edges[slot, unit]
            for unit in range(width):
                value = own[unit] + whole[unit] * share
                own[unit] = value if value > 0 else np.float32(0)
            for state in range(len(output)):
                total = np.float32(0)
                for unit in range(width):
                    total += own[unit] * output[state, unit]
                emissions[first + token, state] = total
