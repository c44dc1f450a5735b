"""The default classifier: logistic regressions on hashed n-grams and on the encoder's vectors."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from spacy.vocab import Vocab

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.typetable import TypeTable
from tweetspacy.components.classifier.features import LETTER_WEIGHT, arrange, canonical, features_of
from tweetspacy.components.encoder.component import encoded
from tweetspacy.components.encoder.network.interface import Encoder
from tweetspacy.components.encoder.trained import Pin
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer.traits import masked
from tweetspacy.learning.linear import Linear, log_odds, sigmoid

_SUREST = 7  # Log odds. A text with no words has far larger ones.


@dataclass(frozen=True)
class LinearModel:
    """Log odds for each label, from n-grams and, with a `pin`, from that encoder's `meaning`."""

    labels: tuple[str, ...]
    exclusive: bool
    ngrams: Linear
    meaning: Linear | None = None
    pin: Pin | None = None

    @classmethod
    def from_file(cls, file: ModelFile) -> Self:
        labels, pin = tuple(file.data["labels"]), Pin.from_data(file.data)
        meaning = Linear.from_arrays(file.arrays, "meaning") if pin else None
        ngrams = Linear.from_arrays(file.arrays, "ngrams")
        model = cls(labels, bool(file.data["exclusive"]), ngrams, meaning, pin)
        if not 8 <= model.bits <= 24 or ngrams.weights.shape != (1 << model.bits, len(labels)):
            raise ValueError("its weights do not fit its labels")
        return model

    def to_file(self, kind: str) -> ModelFile:
        data = {"method": "ngrams", "labels": self.labels, "exclusive": self.exclusive}
        file = ModelFile(kind, data, self.ngrams.to_arrays("ngrams"))
        if self.meaning and self.pin:
            file.data |= self.pin.to_data()
            file.arrays |= self.meaning.to_arrays("meaning")
        return file

    @property
    def bits(self) -> int:
        return len(self.ngrams.weights).bit_length() - 1

    def predictor(self, vocab: Vocab, encoder: Encoder | None) -> LinearPredictor:
        return LinearPredictor(self, vocab, encoder)


class LinearPredictor:
    """A model, and its cache of token types."""

    def __init__(self, model: LinearModel, vocab: Vocab, encoder: Encoder | None) -> None:
        self.model, self.vocab, self.encoder = model, vocab, encoder
        self._types = TypeTable(self._shares, (np.int32, (2,)), (np.float32, (len(model.labels),)))

    def _shares(self, orths: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """For each token type, its two ids and its own share of each label's score."""
        texts: Any = map(self.vocab.strings.__getitem__, orths)
        ids, whole, letters = features_of(list(map(canonical, texts)), self.model.bits)
        weights = self.model.ngrams.table
        return ids, whole.dot(weights) + LETTER_WEIGHT * letters.dot(weights)

    def __call__(self, batch: Batch) -> np.ndarray:
        return probabilities(self.log_odds(batch), self.model.exclusive)

    def log_odds(self, batch: Batch) -> np.ndarray:
        model = self.model
        ids, shares = self._types.lookup(masked(batch))
        words, pairs = arrange(ids, batch.offsets, model.bits)
        scores = words.dot(shares) + pairs.dot(model.ngrams.table) + model.ngrams.bias
        if model.meaning and self.encoder:
            scores = scores + model.meaning.scores(np.hstack(meaning_of(batch, self.encoder)))
        return scores


def meaning_of(batch: Batch, encoder: Encoder) -> list[np.ndarray]:
    """Each text's tone, its subject, and the log odds that the encoder's own heads give it."""
    found = encoded(batch, encoder)
    heads = np.hstack([found.probabilities[head] for head in sorted(found.probabilities)])
    return [*np.hsplit(found.vectors, 2), log_odds(heads).clip(-_SUREST, _SUREST)]


def probabilities(scores: np.ndarray, exclusive: bool) -> np.ndarray:
    """Probabilities from log odds. Those of exclusive labels add up to 1."""
    chances = sigmoid(scores.astype(np.float64))
    return chances / chances.sum(axis=1, keepdims=True) if exclusive else chances
