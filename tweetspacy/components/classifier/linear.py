"""The default classifier: a calibrated logistic regression for each label, on hashed n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from spacy.attrs import ORTH
from spacy.tokens import Doc
from spacy.vocab import Vocab

from tweetspacy.components.batch import Batch
from tweetspacy.components.caches import TypeTable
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

    def type_rows(self, tokens: list[str]) -> np.ndarray:
        """For each token type, its two ids and then its own share of each label's score."""
        ids, whole, letters = describe(tokens, self.bits)
        scores = whole.dot(self.weights) + LETTER_WEIGHT * letters.dot(self.weights)
        return np.concatenate([ids, scores], axis=1, dtype=np.float32)

    def predictor(self, vocab: Vocab) -> "NgramPredictor":
        return NgramPredictor(self, TypeTable(vocab, self.type_rows))


@dataclass(frozen=True)
class NgramPredictor:
    """A model, and its cache of token types."""

    model: NgramModel
    types: TypeTable

    def __call__(self, docs: Sequence[Doc]) -> np.ndarray:
        batch, model = Batch(docs, [ORTH]), self.model
        table, rows = self.types.lookup(batch.columns[0])
        words, pairs = arrange(table, rows, batch.offsets, model.bits)
        scores = words.dot(table)[:, 2:] + pairs.dot(model.weights) + model.bias
        return probabilities(scores, model.exclusive)


def probabilities(scores: np.ndarray, exclusive: bool) -> np.ndarray:
    """Probabilities from log odds. Those of exclusive labels add up to 1."""
    chances = np.exp(-np.logaddexp(0, -scores.astype(np.float64)))
    return chances / chances.sum(axis=1, keepdims=True) if exclusive else chances
