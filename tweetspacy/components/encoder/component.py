"""The encoder's one pass over a batch, and the base classes of the components that read it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np
from spacy.language import Language
from spacy.vocab import Vocab

from tweetspacy.components.base import ArrayPipe, Batch, Scores
from tweetspacy.components.base.drivers import drivers
from tweetspacy.components.base.languages import ENGLISH, require_language
from tweetspacy.components.encoder.factory import Loader
from tweetspacy.components.encoder.network.heads import TWEET_HEADS
from tweetspacy.components.encoder.network.interface import Encoded, Encoder, Words
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer.traits import masked
from tweetspacy.values.contributions import Mark


@dataclass(frozen=True)
class _Pass:
    """Work for `Batch.shared`. Encoders with the same weights give equal passes."""

    encoder: Encoder = field(compare=False)
    checksum: str
    states: bool

    def __call__(self, batch: Batch) -> Encoded:
        words = Words(masked(batch).ravel(), batch.offsets, batch.vocab.strings)
        return self.encoder.encode(words, self.states)


def encoded(batch: Batch, encoder: Encoder, states: bool = False) -> Encoded:
    """Every head's results for a batch. Components that ask for the same share one pass."""
    return batch.shared(_Pass(encoder, encoder.checksum, states))


class EncoderPipe(ArrayPipe):
    """A component that reads a head of the encoder. Its config names the weights."""

    def __init__(self, vocab: Vocab, name: str, load_encoder: Loader) -> None:
        super().__init__(vocab, name)
        self._load_encoder = load_encoder

    @cached_property
    def encoder(self) -> Encoder:
        return self._encoder_with_head()

    def _encoder_with_head(self) -> Encoder:
        """The encoder of the pipeline's language, if it has the head that `kind` names."""
        encoder: Encoder = self._load_encoder(self.vocab.lang)
        known = dict.fromkeys([*ENGLISH, *encoder.heads.get(self.kind, ())])
        require_language(self.vocab, self.name, known)
        return encoder

    def get_state(self) -> ModelFile:
        return ModelFile(self.kind, {"encoder": self.encoder.checksum})


def encoder_of(nlp: Language) -> Encoder | None:
    """The encoder of the pipeline's first component that has one."""
    return next((own.encoder for _, own in nlp.pipeline if isinstance(own, EncoderPipe)), None)


class ScorePipe(EncoderPipe):
    """A component that gives the probabilities of the head named by its `kind`."""

    kind: ClassVar[str]

    @property
    def labels(self) -> tuple[str, ...]:
        return TWEET_HEADS[self.kind]

    @property
    def exclusive(self) -> bool:
        return self.kind == "sentiment"

    def predict(self, batch: Batch) -> Scores:
        """The head's probabilities. The batch stays as it is."""
        chances = encoded(batch, self.encoder).probabilities[self.kind]
        return Scores(self.labels, chances.astype(np.float64))

    def explain(self, batch: Batch) -> Iterator[Mark]:
        return drivers(batch, self.name, self.predict, self.exclusive, unmarked=["neutral"])
