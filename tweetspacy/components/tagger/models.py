"""The two trained taggers. They differ only in how they score a state at a token."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tagger.lexicon import Lexicon
from tweetspacy.components.tagger.words import describe
from tweetspacy.errors import ConfigError, ModelError, unknown

KIND = "tagger"
IMPOSSIBLE = -1e9


@dataclass
class ChainModel:
    """A first-order chain of states, each of which stands for a tag."""

    method: ClassVar[str]
    tags: list[str]
    """Each state's tag."""
    upos: list[str]
    """Each state's universal tag, or ``""``."""
    chain: np.ndarray
    """Scores of steps between states. The last row is the start, the last column the end."""
    lexicon: Lexicon

    def encode(self, texts: list[str]) -> np.ndarray:
        """All the work that depends on a token's text alone: a row for each."""
        index: dict[tuple[str, str], int] = {}
        rows = [index.setdefault(token, len(index)) for token in map(describe, texts)]
        return self._encode(list(index))[rows]

    def decode(self, table: np.ndarray, rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """The best state of each token, given its row of a table that `encode` made."""
        from tweetspacy.components.tagger.kernels import viterbi

        path = np.empty(len(rows), dtype=np.int64)
        viterbi(self._emissions(table, rows, offsets), offsets, self.chain, self._slack, path)
        return path

    def _encode(self, tokens: Sequence[tuple[str, str]]) -> np.ndarray:
        raise NotImplementedError

    def _emissions(self, table: np.ndarray, rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def __post_init__(self) -> None:
        # The kernels check no bounds.
        states = len(self.tags)
        if self.chain.shape != (states + 1, states + 1) or not self._has_sizes(states):
            raise ModelError("The tagger model's parts differ in size. Train it again.")

    def _has_sizes(self, states: int) -> bool:
        raise NotImplementedError

    @cached_property
    def _slack(self) -> np.ndarray:
        steps = self.chain[:-1, :-1]
        return np.array([(steps - leader).max(axis=1) for leader in steps])

    def to_file(self) -> ModelFile:
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        parts |= vars(parts.pop("lexicon"))
        arrays = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
        data = {name: part for name, part in parts.items() if name not in arrays}
        return ModelFile(KIND, {"method": self.method, **data}, arrays)


@dataclass
class HiddenMarkovModel(ChainModel):
    """The generative model: the chain holds log probabilities, the lexicon log likelihoods."""

    method = "hmm"
    step: float
    """The size of one unit of the lexicon."""
    classes: list[str]
    """The word or the kind of token that each state emits; ``""`` for all other words."""
    columns: np.ndarray
    """The lexicon's column for each state."""

    def _encode(self, tokens: Sequence[tuple[str, str]]) -> np.ndarray:
        numbers, of_states = self._class_numbers
        of_tokens = np.array([numbers.get(emitter(*token, numbers), -1) for token in tokens])
        scores = self.lexicon.embed(tokens)[:, self.columns] * np.float32(self.step)
        scores[:, of_states != numbers.get("")] = 0
        scores[of_tokens[:, None] != of_states] = IMPOSSIBLE
        return scores

    def _emissions(self, table: np.ndarray, rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        return table[rows]

    def _has_sizes(self, states: int) -> bool:
        return len(self.columns) == len(self.classes) == states

    @cached_property
    def _class_numbers(self) -> tuple[dict[str, int], np.ndarray]:
        numbers = {name: number for number, name in enumerate(dict.fromkeys(self.classes))}
        return numbers, np.array([numbers[name] for name in self.classes])


def emitter(key: str, shape: str, classes: Container[str]) -> str:
    """The class of states that can emit a token: its kind's, else its word's, else the rest."""
    kind = f"<{shape.partition(' ')[0]}>"
    return kind if kind in classes else key if key in classes else ""


@dataclass
class ConditionalRandomField(ChainModel):
    """The discriminative model: a hidden layer over a window of words scores each state."""

    method = "crf"
    projection: np.ndarray
    """int8, by lexicon column, slot and hidden unit."""
    step: float
    """What turns a projected vector into the int16 units of the hidden layer."""
    offset: np.ndarray
    """The hidden layer's bias."""
    edges: np.ndarray
    output: np.ndarray

    def _encode(self, tokens: Sequence[tuple[str, str]]) -> np.ndarray:
        # Whole numbers below 2**24: the product is exact, in whatever order BLAS adds it up.
        slots = self.lexicon.embed(tokens) @ self._weights
        slots *= np.float32(self.step)
        table = slots.astype(np.int16).reshape(len(tokens), *self.projection.shape[1:])
        table[:, -1] += self.offset
        return table

    def _emissions(self, table: np.ndarray, rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        from tweetspacy.components.tagger.kernels import window_scores

        emissions = np.zeros((len(rows), len(self.tags)), dtype=np.float32)
        window_scores(table, rows, offsets, self.edges, self.output, emissions)
        return emissions

    def _has_sizes(self, states: int) -> bool:
        slots, width = self.projection.shape[-2:]
        return (self.edges.shape, self.output.shape) == ((slots - 1, width), (states, width))

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.projection.reshape(len(self.projection), -1).astype(np.float32)


METHODS = {model.method: model for model in (ConditionalRandomField, HiddenMarkovModel)}


def check_method(method: str) -> None:
    if method not in METHODS:
        raise ConfigError(unknown("tagger method", method, METHODS))


def from_file(file: ModelFile) -> ChainModel:
    parts: dict[str, Any] = file.data | file.arrays
    try:
        lexicon = Lexicon(parts.pop("keys"), parts.pop("vectors"))
        return METHODS[parts.pop("method")](lexicon=lexicon, **parts)
    except (KeyError, TypeError) as error:
        raise ModelError(f"The tagger model is incomplete ({error}). Train it again.") from error
