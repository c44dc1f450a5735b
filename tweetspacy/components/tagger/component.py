"""The `tweet_tagger` component."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.bundled import MODELS
from tweetspacy.components.base import ArrayPipe
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.languages import require_language
from tweetspacy.components.base.typetable import ByType, TypeTable
from tweetspacy.components.encoder.component import encoded
from tweetspacy.components.encoder.factory import Loader
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tagger.models import KIND, check_method, from_file
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.components.tokenizer.traits import masked
from tweetspacy.readers.treebank import Sentence, read_treebank

_SHIPPED = {"crf": "tagger", "hmm": "tagger-hmm"}
_MARKUP = ("url", "email", "mention", "hashtag", "cashtag", "emoji", "emoticon")
_is_markup = ByType(lambda text: (text == "RT" or kind_of(text) in _MARKUP,), bool)


class _Packed(ModelFile):
    """A model that keeps the bytes it was read from, since compressing it again is slow."""

    files: dict[str, bytes]

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], kind: str, origin: str) -> ModelFile:
        model = super().from_files(files, kind, origin)
        assert isinstance(model, _Packed)
        model.files = dict(files)
        return model

    def to_files(self) -> dict[str, bytes]:
        return self.files


class _Predictor:
    """A model, with what it has worked out for the strings of one vocabulary."""

    def __init__(self, vocab: Vocab, file: ModelFile) -> None:
        self.vocab, self.file = vocab, file
        self.model = model = from_file(file)
        self.types = TypeTable(self._encode, model.row_type, bool)
        # Whitespace is no part of the chain. It takes the last row, with spaCy's tags for it.
        labels = [*zip(model.upos, model.tags, strict=True), ("SPACE", "_SP")]
        self.values = np.array([(IDS[pos], vocab.strings[tag]) for pos, tag in labels], np.uint64)
        self.strings = {tag for _, tag in labels} - IDS.keys()  # Those are built in.
        self.familiar = np.append(self.values[:, 1], np.array([*IDS.values()], np.uint64))
        """The tags that this model, or a shipped one, could have written. 0 is among them."""

    def _encode(self, orths: list[int]) -> tuple[np.ndarray, list[bool]]:
        texts: list[Any] = list(map(self.vocab.strings.__getitem__, orths))
        return self.model.encode(texts), [not text.isspace() for text in texts]

    def __call__(self, batch: Batch, load_encoder: Loader | None) -> np.ndarray:
        orths = masked(batch)
        rows, in_chain = self.types.lookup(orths)
        words = in_chain.nonzero()[0]
        offsets = words.searchsorted(batch.bounds)
        states = np.full(len(orths), -1)
        opinions = None
        if load_encoder and self.model.encoder_weight:
            opinions = encoded(batch, load_encoder("en")).scores["pos"].take(words, axis=0)
        rows, orths = rows.take(words, axis=0), orths.take(words)
        states[words] = self.model.decode(rows, orths, offsets, opinions)
        return self.values.take(states, axis=0)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab, self.file)


class Tagger(ArrayPipe):
    """Sets `token.tag_`, and `token.pos_` if the model's training data had universal tags."""

    kind = KIND

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        model: str | Path | None = None,
        method: str = "crf",
        overwrite: bool = False,
        tagged_elsewhere: object = False,
        load_encoder: Loader | None = None,
    ) -> None:
        """`tagged_elsewhere` is true while the pipeline has a tagger of another kind."""
        super().__init__(vocab, name)
        check_method(method)
        self.folder = model
        self.method = method
        self.overwrite = overwrite
        self._tagged_elsewhere = tagged_elsewhere
        self._load_encoder = load_encoder

    @cached_property
    def _predictor(self) -> _Predictor:
        if self.folder is None:
            require_language(self.vocab, self.name)
        folder = MODELS / _SHIPPED[self.method] if self.folder is None else self.folder
        return _Predictor(self.vocab, _Packed.load(folder, KIND))

    def predict(self, batch: Batch) -> np.ndarray:
        """Each token's POS and TAG. The batch stays as it is."""
        return self._predictor(batch, self._load_encoder)

    def mark(self, batch: Batch) -> None:
        values = self.predict(batch)
        for tag in self._predictor.strings:  # A memory zone may have taken them away.
            self.vocab.strings.add(tag)
        old = batch.read(POS, TAG)
        # Another tagger's tags are what its pipeline's morphology and lemmas are made from.
        theirs = np.full(len(old), bool(self._tagged_elsewhere))
        if old[:, 1].any():
            foreign = ~np.isin(old[:, 1], self._predictor.familiar)
            theirs |= np.isin(batch.owners(np.arange(len(old))), batch.owners(foreign.nonzero()[0]))
        if theirs.any():
            values[theirs, 1] = old[theirs, 1]
            if not self.overwrite:
                kept = theirs & (old[:, 0] != 0) & ~_is_markup(batch)[0]
                values[kept, 0] = old[kept, 0]
        if any(self._predictor.model.upos):
            batch.write([POS, TAG], values)
        else:
            batch.write([TAG], values[:, 1])

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        column: str | None = None,
        extra: Sequence[str] = (),
        clusters: Sequence[str] = (),
        lookups: bool = False,
        epochs: int = 30,
        seed: int = 0,
        encoder_weight: float = 0,
    ) -> None:
        """Train on the examples that have tags. With none, keep the current model."""
        sentences = [
            Sentence.from_doc(example.reference, f"Training example {number}")
            for number, example in enumerate(get_examples(), 1)
            if any(map(example.reference.has_annotation, ("POS", "TAG"))) and len(example.reference)
        ]
        if sentences:
            from tweetspacy.components.tagger.training import train_tagger

            model = train_tagger(
                sentences,
                method=self.method,
                column=column,
                extra=read_treebank(extra),
                clusters=clusters,
                lookups=lookups,
                epochs=epochs,
                seed=seed,
                encoder_weight=encoder_weight,
            )
            self.set_state(model.to_file())

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        examples = list(examples)
        return {
            **Scorer.score_token_attr(examples, "pos", **settings),
            **Scorer.score_token_attr(examples, "tag", **settings),
        }

    def get_state(self) -> ModelFile:
        return self._predictor.file

    def set_state(self, state: ModelFile) -> None:
        self._predictor = _Predictor(self.vocab, state)
