"""The tagger's compiled loops. Each sequence is scored alone, so batching changes nothing."""

import numpy as np
from numba import njit


@njit(cache=True, nogil=True)
def viterbi(
    emissions: np.ndarray,
    offsets: np.ndarray,
    chain: np.ndarray,
    slack: np.ndarray,
    path: np.ndarray,
) -> None:
    """Write each sequence's best states to `path`. The emission scores are overwritten.

    `chain[a, b]` scores a step from state `a` to `b`; its last row and column are the start and
    the end. `slack[a, b]` is the most that `b` can gain on `a` in one step: a state further
    behind the leader than that is on no best path, and is skipped.
    """
    states = emissions.shape[1]
    reach = np.empty(states, np.float32)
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
                        reach[b] = max(reach[b], behind + chain[a, b])
        following = states
        for token in range(last - 1, first - 1, -1):
            leader, top = 0, np.float32(-np.inf)
            for a in range(states):
                score = emissions[token, a] + chain[a, following]
                if score > top:
                    leader, top = a, score
            path[token] = following = leader


@njit(cache=True, nogil=True, fastmath=True)
def window_scores(
    table: np.ndarray,
    rows: np.ndarray,
    offsets: np.ndarray,
    edges: np.ndarray,
    output: np.ndarray,
    emissions: np.ndarray,
) -> None:
    """Add the hidden layer's verdict on each token to `emissions`.

    `table[row, slot]` is what a word adds to the hidden layer from each place in the window.
    Its last slot is averaged over the sequence. `edges` stands for the words beyond the ends.
    """
    window, width = table.shape[1] - 1, table.shape[2]
    hidden = np.empty(width, np.float32)
    whole = np.empty(width, np.float32)
    for sequence in range(len(offsets) - 1):
        first, last = offsets[sequence], offsets[sequence + 1]
        share = np.float32(1 / max(last - first, 1))
        for unit in range(width):
            whole[unit] = 0
        for token in range(first, last):
            row = rows[token]
            for unit in range(width):
                whole[unit] += table[row, window, unit]
        for token in range(first, last):
            for unit in range(width):
                hidden[unit] = whole[unit] * share
            for slot in range(window):
                other = token + slot - window // 2
                if first <= other < last:
                    row = rows[other]
                    for unit in range(width):
                        hidden[unit] += table[row, slot, unit]
                else:
                    for unit in range(width):
                        hidden[unit] += edges[slot, unit]
            for unit in range(width):
                hidden[unit] = max(hidden[unit], np.float32(0))
            for state in range(len(output)):
                total = np.float32(0)
                for unit in range(width):
                    total += hidden[unit] * output[state, unit]
                emissions[token, state] += total
