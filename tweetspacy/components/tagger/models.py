"""The two trained taggers. They differ only in how they score a state at a token."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from tweetspacy.components.encoder.network.heads import TOKEN_HEADS
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tagger.chain import Chain
from tweetspacy.components.tagger.lexicon import Lexicon
from tweetspacy.components.tagger.words import describe
from tweetspacy.errors import ConfigError, ModelError, unknown

KIND = "tagger"
IMPOSSIBLE = -1e9
_PROJECTED = 1 << 14  # Recent types whose projections are kept. A power of two.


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
    encoder_weight: float = field(default=0, kw_only=True)
    """How much the encoder's score for a state's universal tag adds to the state's."""

    @property
    def row_type(self) -> np.dtype:
        """The type of one row of `encode`."""
        raise NotImplementedError

    def encode(self, texts: list[str]) -> np.ndarray:
        """The work that depends on a token's text alone: a row for each."""
        return self._encode(list(map(describe, texts)))

    def decode(
        self,
        rows: np.ndarray,
        hashes: np.ndarray,
        offsets: np.ndarray,
        opinions: np.ndarray | None = None,
    ) -> np.ndarray:
        """The best state of each token, from its row and the hash of its text. Uses up `rows`.

        `opinions` are the encoder's logits of the universal tags.
        """
        emissions = self._emissions(rows, hashes, offsets)
        if opinions is not None:
            emissions += np.float32(self.encoder_weight) * opinions.take(self._universal, axis=1)
        return self._decoder.decode(emissions, offsets)

    @cached_property
    def _universal(self) -> np.ndarray:
        return np.array(list(map(TOKEN_HEADS["pos"].index, self.upos)))

    def _encode(self, tokens: Sequence[tuple[str, str]]) -> np.ndarray:
        raise NotImplementedError

    def _emissions(self, rows: np.ndarray, hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        return rows

    def __post_init__(self) -> None:
        # The kernels check no bounds.
        states = len(self.tags)
        if self.chain.shape != (states + 1, states + 1) or not self._has_sizes(states):
            raise ModelError("The tagger model's parts differ in size. Train it again.")

    def _has_sizes(self, states: int) -> bool:
        raise NotImplementedError

    @cached_property
    def _decoder(self) -> Chain:
        return Chain(self.chain)

    def to_file(self) -> ModelFile:
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        del parts["lexicon"]
        parts |= {"keys": self.lexicon.keys, "vectors": self.lexicon.vectors}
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

    @property
    def row_type(self) -> np.dtype:
        return np.dtype((np.float32, (len(self.tags),)))

    def _encode(self, tokens: Sequence[tuple[str, str]]) -> np.ndarray:
        numbers, of_states = self._class_numbers
        of_tokens = np.array([numbers.get(emitter(*token, numbers), -1) for token in tokens])
        scores = self.lexicon.embed(tokens)[:, self.columns] * np.float32(self.step)
        scores[:, of_states != numbers.get("")] = 0
        scores[of_tokens[:, None] != of_states] = IMPOSSIBLE
        return scores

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

    @property
    def row_type(self) -> np.dtype:
        return np.dtype((np.int16, (len(self.projection),)))

    def _encode(self, tokens: Sequence[tuple[str, str]]) -> np.ndarray:
        return self.lexicon.embed(tokens)

    def _emissions(self, rows: np.ndarray, hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        from tweetspacy.components.tagger.kernels import window_scores

        slots, width = self.projection.shape[1:]
        sums = np.empty((len(rows) + 2 * slots) * width, np.float32)
        emissions = np.empty((len(rows), len(self.tags)), np.float32)
        window_scores(rows, hashes, offsets, *self._network, sums, emissions)
        return emissions

    def _has_sizes(self, states: int) -> bool:
        columns, slots, width = self.projection.shape
        parts = self.edges, self.output, self.offset, self.lexicon.vectors[:1]
        shapes = [(slots - 1, width), (states, width), (width,), (1, columns)]
        return [part.shape for part in parts] == shapes

    @cached_property
    def _network(self) -> tuple[Any, ...]:
        """What `window_scores` needs of the model, with an empty cache of projected words."""
        columns, slots, width = self.projection.shape
        order = [*reversed(range(slots - 1)), slots - 1]
        weights = self.projection[:, order].reshape(columns, -1).astype(np.float32, order="C")
        offset = np.zeros(slots * width, np.int16)
        offset[-width:] = self.offset
        cache = np.empty((_PROJECTED, slots * width), np.int16), np.zeros(_PROJECTED, np.uint64)
        return weights, float(np.float32(self.step)), offset, self.edges, self.output, *cache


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
