"""The accurate encoder. Int8 steps scale by all that they are given, so each tweet runs alone."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnxruntime

from tweetspacy.components.encoder.network.base import StoredEncoder
from tweetspacy.components.encoder.network.heads import BLANK_TOKEN, BLANK_TWEET, encoded
from tweetspacy.components.encoder.network.interface import Encoded, Words
from tweetspacy.components.encoder.network.vocabulary import MOST_PIECES

CACHED_TYPES = 80_000
WINDOW = 96
"""A text with more pieces than the model was trained on is read in even parts, and averaged."""
INPUTS = ("pieces", "shapes", "clusters", "positions")


class TransformerEncoder(StoredEncoder):
    """It runs on one thread: a run's workers are what use more cores."""

    name = "accurate"
    kind = "accurate encoder"
    shipped = Path(__file__).parent / "model"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for every length.
        # The graph's steps are already fused where that is quicker.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        self._session = onnxruntime.InferenceSession(
            self.model.arrays["graph"].tobytes(), options, providers=["CPUExecutionProvider"]
        )
        self._ends = [self.vocabulary.pieces[name] for name in ("[CLS]", "[SEP]")]
        pieces = np.dtype((np.int32, (MOST_PIECES,)))
        self._cache = self._type_table(pieces, *[np.int32] * 3, size=CACHED_TYPES)

    def encode(self, words: Words, states: bool = False) -> Encoded:
        """Every head's results. With `states`, each token's state too."""
        width = self.model.data["width"]
        tweets = BLANK_TWEET[None].repeat(len(words), axis=0)
        tokens = BLANK_TOKEN[None].repeat(len(words.keys), axis=0)
        vectors = np.zeros((len(words), 2, width), np.float32)
        kept = np.zeros((len(tokens), width), np.float32) if states else None
        pieces, counts, shapes, clusters = self._cache.lookup(words.column(), words.strings)
        for tweet, (start, end) in enumerate(pairwise(words.bounds)):
            present = start + np.flatnonzero(counts[start:end])
            if not len(present):
                continue
            tweets[tweet] = 0
            for part in _windows(present, counts[present]):
                inputs, firsts = self._inputs(
                    pieces[part], counts[part], shapes[part], clusters[part]
                )
                logits, token_logits, means, last = self._session.run(None, inputs)
                tweets[tweet] += logits[0] * np.float32(len(part) / len(present))
                vectors[tweet] += means
                tokens[part] = token_logits[0, firsts]
                if kept is not None:
                    kept[part] = last[0, firsts]
        vectors /= np.maximum(np.linalg.norm(vectors, axis=2, keepdims=True), 1e-12)
        return encoded(tweets, tokens, vectors.reshape(len(words), 2 * width), kept, self.heads)

    def _inputs(
        self, pieces: np.ndarray, counts: np.ndarray, shapes: np.ndarray, clusters: np.ndarray
    ) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """The graph's inputs for some words, and the place of each word's first piece."""
        firsts = 1 + counts.cumsum() - counts
        inputs = {name: np.zeros((1, counts.sum() + 2), np.int64) for name in INPUTS}
        inputs["pieces"][0, [0, -1]] = self._ends
        inputs["pieces"][0, 1:-1] = pieces[np.arange(MOST_PIECES) < counts[:, None]]
        inputs["shapes"][0, firsts], inputs["clusters"][0, firsts] = shapes + 1, clusters + 1
        inputs["positions"][0] = np.arange(counts.sum() + 2)
        return inputs, firsts

    def describe(self, words: Sequence[str]) -> tuple[np.ndarray, ...]:
        features = self.vocabulary.features(words)
        pieces = np.zeros((len(words), MOST_PIECES), np.int32)
        pieces[np.arange(MOST_PIECES) < features.counts[:, None]] = features.pieces
        return pieces, features.counts, features.shapes, features.clusters


def _windows(tokens: np.ndarray, counts: np.ndarray) -> list[np.ndarray]:
    ends = counts.cumsum()
    parts = -(-ends[-1] // WINDOW)
    return np.split(tokens, ends.searchsorted(np.arange(1, parts) * ends[-1] // parts))
