"""The decoder of any chain of tags: parts of speech, or entities."""

import numpy as np


class Chain:
    """Scores of steps between states. The last row is the start, the last column the end."""

    def __init__(self, steps: np.ndarray) -> None:
        self.steps = steps
        inner = steps[:-1, :-1]
        self._slack = np.array([(inner - leader).max(axis=1) for leader in inner])

    def decode(self, emissions: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """The best state of each token. `offsets` cuts the sequences. Uses up `emissions`."""
        from tweetspacy.components.tagger.kernels import viterbi

        path, reach = np.empty(len(emissions), np.int64), np.empty(len(self._slack), np.float32)
        viterbi(emissions, offsets, self.steps, self._slack, reach, path)
        return path
