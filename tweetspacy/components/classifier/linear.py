"""The default classifier: a calibrated logistic regression for each label, on hashed n-grams."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from spacy.attrs import ORTH
from spacy.vocab import Vocab

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.typetable import TypeTable
from tweetspacy.components.classifier.features import arrange, describe
from tweetspacy.components.modelfile import ModelFile

LETTER_WEIGHT = 0.3
"""The value of a letter n-gram beside a word's 1: a word has some twenty of them."""


@dataclass(frozen=True)
class NgramModel:
    """Weights with a row for each hashed column and a column for each label."""

    labels: tuple[str, ...]
    exclusive: bool
    steps: np.ndarray
    """The weights as whole multiples of `step`, which compress well."""
    step: np.ndarray
    bias: np.ndarray

    @classmethod
    def from_weights(
        cls, labels: tuple[str, ...], exclusive: bool, weights: np.ndarray, bias: np.ndarray
    ) -> Self:
        step = np.maximum(np.abs(weights).max(axis=0), 1e-9) / 2000
        steps = np.rint(weights / step).astype(np.int16, order="C")
        return cls(labels, exclusive, steps, step.astype(np.float32), bias.astype(np.float32))

    @classmethod
    def from_file(cls, file: ModelFile) -> Self:
        labels = tuple(file.data["labels"])
        steps, step, bias = (file.arrays[name] for name in ("steps", "step", "bias"))
        model = cls(labels, bool(file.data["exclusive"]), steps, step, bias)
        shapes = (steps.shape, step.shape, bias.shape)
        if not 8 <= model.bits <= 24 or shapes != (
            (1 << model.bits, len(labels)),
            (len(labels),),
            (len(labels),),
        ):
            raise ValueError("its weights do not fit its labels")
        return model

    def to_file(self, kind: str) -> ModelFile:
        data = {"method": "ngrams", "labels": self.labels, "exclusive": self.exclusive}
        return ModelFile(kind, data, {"steps": self.steps, "step": self.step, "bias": self.bias})

    @property
    def bits(self) -> int:
        return len(self.steps).bit_length() - 1

    @cached_property
    def weights(self) -> np.ndarray:
        return np.multiply(self.steps, self.step, dtype=np.float32, order="C")

    def predictor(self, vocab: Vocab) -> "NgramPredictor":
        return NgramPredictor(self, vocab)


class NgramPredictor:
    """A model, and its cache of token types."""

    def __init__(self, model: NgramModel, vocab: Vocab) -> None:
        self.model, self.vocab = model, vocab
        self._types = TypeTable(self._describe, (np.int32, (2,)), (np.float32, model.bias.shape))

    def _describe(self, orths: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """For each token type, its two ids and its own share of each label's score."""
        texts: list[Any] = list(map(self.vocab.strings.__getitem__, orths))
        ids, whole, letters = describe(texts, self.model.bits)
        weights = self.model.weights
        return ids, whole.dot(weights) + LETTER_WEIGHT * letters.dot(weights)

    def __call__(self, batch: Batch) -> np.ndarray:
        model = self.model
        ids, shares = self._types.lookup(batch.read(ORTH))
        words, pairs = arrange(ids, batch.offsets, model.bits)
        scores = words.dot(shares) + pairs.dot(model.weights) + model.bias
        return probabilities(scores, model.exclusive)


def probabilities(scores: np.ndarray, exclusive: bool) -> np.ndarray:
    """Probabilities from log odds. Those of exclusive labels add up to 1."""
    chances = np.exp(-np.logaddexp(0, -scores.astype(np.float64)))
    return chances / chances.sum(axis=1, keepdims=True) if exclusive else chances
