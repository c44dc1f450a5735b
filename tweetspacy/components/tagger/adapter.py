"""The `tweet_tagger` component."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import IS_SPACE, ORTH, POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.bundled import MODELS
from tweetspacy.components.base import BatchPipe
from tweetspacy.components.batch import Batch
from tweetspacy.components.caches import TypeTable
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tagger.models import KIND, check_method, from_file
from tweetspacy.components.treebank import Sentence, read_treebank

_SHIPPED = {"crf": "tagger", "hmm": "tagger-hmm"}
_TYPES = 100_000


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
        self.file = file
        self.model = model = from_file(file)
        self.types = TypeTable(vocab, model.encode, _TYPES)
        # Whitespace is no part of the chain. It takes the last row, with spaCy's tags for it.
        labels = [*zip(model.upos, model.tags, strict=True), ("SPACE", "_SP")]
        self.values = np.array([(IDS[pos], vocab.strings[tag]) for pos, tag in labels], np.uint64)
        self.strings = {tag for _, tag in labels} - IDS.keys()  # Those are built in.


class Tagger(BatchPipe):
    """Sets `token.tag_`, and `token.pos_` if the model's training data had universal tags."""

    kind = KIND

    def __init__(
        self, vocab: Vocab, name: str, model: str | Path | None = None, method: str = "crf"
    ) -> None:
        super().__init__(vocab, name)
        check_method(method)
        self.folder = model
        self.method = method

    @cached_property
    def _predictor(self) -> _Predictor:
        folder = MODELS / _SHIPPED[self.method] if self.folder is None else self.folder
        return _Predictor(self.vocab, _Packed.load(folder, KIND))

    def predict(self, docs: Sequence[Doc]) -> tuple[Batch, np.ndarray]:
        """The batch, and each token's POS and TAG. The Docs stay as they are."""
        predictor = self._predictor
        batch = Batch(docs, [ORTH, IS_SPACE])
        texts, is_space = batch.columns
        words = (is_space == 0).nonzero()[0]
        table, rows = predictor.types.lookup(texts[words])
        states = np.full(len(texts), -1)
        states[words] = predictor.model.decode(table, rows, words.searchsorted(batch.offsets))
        return batch, predictor.values[states]

    def annotate(self, docs: Sequence[Doc]) -> None:
        batch, values = self.predict(docs)
        for tag in self._predictor.strings:  # A memory zone may have taken them away.
            self.vocab.strings.add(tag)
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
