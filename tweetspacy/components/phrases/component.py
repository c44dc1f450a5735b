"""The `tweet_phrases` component: key phrases and noun chunks, from parts of speech."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy import symbols
from spacy.attrs import LEMMA, NORM, ORTH, POS
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import ArrayPipe, Spans
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.typetable import by_type
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.phrases import patterns
from tweetspacy.components.phrases.patterns import LABELS, find_phrases
from tweetspacy.components.tagger.component import Tagger
from tweetspacy.components.tagger.words import token_kind
from tweetspacy.contributions import Contribution, Rows
from tweetspacy.errors import ConfigError, unknown

KEY = "phrases"
_NAMES = np.array(LABELS, object)
_ROLES = np.zeros(symbols.SPACE + 1, dtype=np.uint8)
_ROLES[[symbols.PROPN, symbols.NOUN]] = patterns.NAME, patterns.NOUN
_ROLES[[symbols.ADJ, symbols.NUM]] = patterns.ADJECTIVE, patterns.NUMBER
_ROLES[symbols.DET] = patterns.DETERMINER


class Phrases(ArrayPipe):
    """Sets `doc.spans["phrases"]`. Spans may overlap, but no two have the same tokens."""

    kind = "phrases"

    def __init__(self, vocab: Vocab, name: str, labels: Sequence[str], max_length: int) -> None:
        super().__init__(vocab, name)
        for label in labels:
            if label not in LABELS:
                raise ConfigError(unknown("phrase label", label, LABELS))
        if not labels or max_length < 2:
            raise ConfigError(
                f"{name} needs at least one label and a max_length of 2 or more, "
                f"not {list(labels)} and {max_length}."
            )
        self.labels = [label for label in LABELS if label in labels]
        self.max_length = max_length
        self._words = by_type(self._is_word, bool)

    def _is_word(self, orth: int) -> tuple[bool]:
        return (token_kind(self.vocab.strings[orth]) in ("word", "number"),)

    def mark(self, batch: Batch) -> None:
        tokens = batch.read(ORTH, POS)
        roles = _ROLES.take(self._tagged(batch, tokens[:, 1].astype(np.intp)))
        roles *= self._words.lookup(tokens[:, :1].copy())[0]
        wanted = np.array([label in self.labels for label in LABELS])
        owners, starts, ends, labels = find_phrases(roles, batch.offsets, self.max_length, wanted).T
        before = batch.offsets[owners]
        batch.set_spans(KEY, Spans(before + starts, before + ends, _NAMES[labels].tolist()))

    def _tagged(self, batch: Batch, pos: np.ndarray) -> np.ndarray:
        """The parts of speech, taken from the shipped tagger for texts that have none."""
        if np.count_nonzero(pos) < len(pos):
            bare = np.diff(pos.nonzero()[0].searchsorted(batch.offsets)) == 0
            if (untagged := bare.repeat(np.diff(batch.offsets))).any():
                pos[untagged] = self._tagger.predict(batch)[untagged, 0]
        return pos

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self.vocab, self.name)

    def contribution(self) -> Contribution:
        return Contribution(from_batch=_rows, unstored=_texts)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return Scorer.score_spans(
            examples,
            f"spans_{KEY}",
            getter=lambda doc, _: doc.spans.get(KEY, []),
            has_annotation=lambda doc: KEY in doc.spans,
            allow_overlap=True,
        )

    def get_state(self) -> ModelFile:
        return ModelFile(self.kind, {"labels": self.labels, "max_length": self.max_length})

    def set_state(self, state: ModelFile) -> None:
        self.labels, self.max_length = state.data["labels"], state.data["max_length"]


def _rows(batch: Batch) -> Rows:
    """An item for each key phrase of several words that lies inside no other."""
    spans = batch.spans(KEY)
    is_key = np.array(spans.labels, object) != "NOUN_CHUNK"
    starts, ends = spans.starts[is_key], spans.ends[is_key]
    kept = ends - starts > 1
    kept[1:] &= ends[1:] > np.maximum.accumulate(ends)[:-1]
    lemmas, norms = batch.read(LEMMA, NORM).T
    hashes = np.where(lemmas != 0, lemmas, norms).tolist()
    text: Any = batch.vocab.strings.__getitem__
    items = [
        "phrase:" + " ".join(map(text, hashes[start:end])).lower()
        for start, end in zip(starts[kept].tolist(), ends[kept].tolist(), strict=True)
    ]
    return Rows(items=batch.group(starts[kept], items))


def _texts(batch: Batch) -> dict[str, list[Sequence[str]]]:
    spans = batch.spans(KEY)
    return {KEY: batch.group(spans.starts, batch.span_texts(spans))}
