"""A component that tags tokens by a head of the encoder, or by a user's own head on its states."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from spacy.attrs import ORTH
from spacy.language import Language
from spacy.training import Example

from tweetspacy.components.base import Batch
from tweetspacy.components.encoder.component import encoded
from tweetspacy.components.encoder.network.heads import TOKEN_HEADS
from tweetspacy.components.encoder.network.interface import Encoder
from tweetspacy.components.encoder.trained import Pin, TrainedPipe
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.errors import ModelError
from tweetspacy.learning.linear import Linear, fit_logistic, softmax
from tweetspacy.learning.ngrams import Ngrams, Sparse
from tweetspacy.readers.treebank import Sentence, as_docs

SPELLING = Ngrams(words=(1, 1), chars=(3, 4), bits=16)
SPELLING_VARIANCE = 0.1
STATE_VARIANCE = 0.1
_LEAST_CHANCE = 1e-4
_TEXTS_AT_ONCE = 1000


@dataclass(frozen=True)
class Inputs:
    """What a head reads: each token's state and spelling, and the shipped head's opinion of it."""

    states: np.ndarray
    opinions: np.ndarray
    """Log probabilities."""
    types: np.ndarray
    words: list[str]

    @classmethod
    def of(cls, batch: Batch, encoder: Encoder, head: str) -> Self:
        found: Any = encoded(batch, encoder, states=True)
        opinions = np.log(softmax(found.scores[head]) + np.float32(_LEAST_CHANCE))
        keys, types = np.unique(batch.read(ORTH).ravel(), return_inverse=True)
        words: Any = map(batch.vocab.strings.__getitem__, keys.tolist())
        states = np.hstack([found.states, opinions / 2])
        return cls(states, opinions, types, [word.lower() for word in words])

    @property
    def spellings(self) -> Sparse:
        """A row for each of `words`."""
        return SPELLING.occurrences(self.words)

    def start(self, shipped: Sequence[str], tags: Sequence[str]) -> np.ndarray:
        """The scores that a head corrects: the shipped head's, where it has the tag."""
        padded = np.pad(self.opinions, [(0, 0), (0, 1)], constant_values=np.log(_LEAST_CHANCE))
        return padded[:, [shipped.index(tag) if tag in shipped else -1 for tag in tags]]


@dataclass(frozen=True)
class Head:
    """A multinomial logistic regression on `Inputs`."""

    tags: tuple[str, ...]
    states: Linear
    spelling: Linear
    pin: Pin

    @classmethod
    def fit(
        cls, parts: Iterable[Inputs], gold: Sequence[str], shipped: Sequence[str], pin: Pin
    ) -> Self:
        """`gold` has the tag of each token of the parts. The shipped first tag stays the first."""
        from scipy import sparse
        from scipy.sparse.linalg import LinearOperator

        tags = (shipped[0], *sorted(set(gold) - {shipped[0]}))
        own = ((p.states, p.spellings.to_scipy()[p.types], p.start(shipped, tags)) for p in parts)
        dense, letters, starts = zip(*own, strict=True)
        states, spelling = np.vstack(dense), sparse.vstack(letters, "csr")
        del dense, letters
        centre, width = states.mean(axis=0), states.shape[1]
        states -= centre

        def forward(weights: np.ndarray) -> np.ndarray:
            return states @ weights[:width] + spelling @ weights[width:-1] + weights[-1]

        def back(errors: np.ndarray) -> np.ndarray:
            return np.vstack([states.T @ errors, spelling.T @ errors, errors.sum(axis=0)])

        shape = (len(gold), width + SPELLING.width + 1)
        features = LinearOperator(shape, forward, back, forward, np.float32, back)
        uses = spelling.getnnz(axis=0)
        variances = np.r_[np.full(width, STATE_VARIANCE), SPELLING_VARIANCE * (uses > 0), 10]
        squares = np.r_[np.einsum("ij,ij->j", states, states), uses, len(gold)]
        targets = np.eye(len(tags), dtype=np.float32)[list(map(tags.index, gold))]
        weights = fit_logistic(features, targets, variances, squares, np.vstack(starts))
        on_states = Linear(weights[:width], weights[-1] - centre @ weights[:width])
        return cls(tags, on_states, Linear.of(weights[width:-1]).rounded(), pin)

    def scores(self, inputs: Inputs, shipped: Sequence[str]) -> np.ndarray:
        spelled = inputs.spellings.dot(self.spelling.table)[inputs.types]
        return inputs.start(shipped, self.tags) + self.states.scores(inputs.states) + spelled

    def to_file(self, kind: str) -> ModelFile:
        arrays = self.states.to_arrays("states") | self.spelling.to_arrays("spelling")
        return ModelFile(kind, {"tags": self.tags, **self.pin.to_data()}, arrays)

    @classmethod
    def from_file(cls, file: ModelFile) -> Self | None:
        """None for the state of a component that has no head of its own."""
        try:
            if (pin := Pin.from_data(file.data)) is None:
                return None
            parts = (Linear.from_arrays(file.arrays, name) for name in ("states", "spelling"))
            return cls(tuple(file.data["tags"]), next(parts), next(parts), pin)
        except (KeyError, TypeError) as error:
            raise ModelError(
                f"The {file.kind} model is damaged ({error}). Train it again."
            ) from error


class TokenPipe(TrainedPipe):
    """Its `kind` names the encoder's head. With a `model`, that model's own head decides."""

    def gold(self, text: Sentence) -> list[str]:
        """The true tag of each word of an annotated text."""
        raise NotImplementedError

    @cached_property
    def head(self) -> Head | None:
        return Head.from_file(ModelFile.load(self.folder, self.kind)) if self.folder else None

    @property
    def pin(self) -> Pin | None:
        return self.head.pin if self.head else None

    @property
    def tag_names(self) -> tuple[str, ...]:
        return self.head.tags if self.head else TOKEN_HEADS[self.kind]

    def logits(self, batch: Batch) -> np.ndarray:
        """A row a token and a column for each of `tag_names`."""
        if self.head is None:
            return encoded(batch, self.encoder).scores[self.kind]
        return self.head.scores(Inputs.of(batch, self.encoder, self.kind), TOKEN_HEADS[self.kind])

    def fit(self, texts: Sequence[Sentence]) -> None:
        """Train a head on annotated texts. The encoder stays as it is."""
        encoder, shipped = self._encoder_with_head(), TOKEN_HEADS[self.kind]
        chunks = (texts[at : at + _TEXTS_AT_ONCE] for at in range(0, len(texts), _TEXTS_AT_ONCE))
        batches = (Batch(list(as_docs(chunk, self.vocab))) for chunk in chunks)
        parts = (Inputs.of(batch, encoder, self.kind) for batch in batches)
        gold = [tag for text in texts for tag in self.gold(text)]
        self._use(Head.fit(parts, gold, shipped, Pin.of(encoder)))

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Train on the examples, if any has something to learn from. Otherwise keep the model."""
        texts = [Sentence.from_doc(own.reference) for own in get_examples() if len(own.reference)]
        if any(set(self.gold(text)[1:]) - {TOKEN_HEADS[self.kind][0]} for text in texts):
            self.fit([text for text in texts if text.words])

    def get_state(self) -> ModelFile:
        return self.head.to_file(self.kind) if self.head else super().get_state()

    def set_state(self, state: ModelFile) -> None:
        self._use(Head.from_file(state))

    def _use(self, head: Head | None) -> None:
        self.head = head
        for cached in ("encoder", "tags"):
            vars(self).pop(cached, None)
