"""The `tweet_phrases` component: key phrases and noun chunks, from parts of speech."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy import symbols
from spacy.attrs import LEMMA, NORM, ORTH, POS
from spacy.scorer import Scorer
from spacy.tokens import Span, SpanGroup
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import ArrayPipe
from tweetspacy.components.base.batch import Batch, Collect, DocBatch
from tweetspacy.components.base.typetable import by_type
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.phrases import patterns
from tweetspacy.components.phrases.patterns import LABELS, find_phrases
from tweetspacy.components.tagger.component import Tagger
from tweetspacy.components.tagger.words import token_kind
from tweetspacy.contributions import Contribution, Rows
from tweetspacy.errors import ConfigError, unknown

KEY = "phrases"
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
        if not isinstance(batch, DocBatch):
            return  # Only Docs hold spans. The store's rows are made from the tokens.
        docs = batch.docs
        labels = list(map(self.vocab.strings.add, LABELS))
        found = self._find(batch, self.labels).T.tolist()
        spans: list[list[Span]] = [[] for _ in docs]
        for owner, start, end, label in zip(*found, strict=True):
            spans[owner].append(Span(docs[owner], start, end, labels[label]))
        for doc, own in zip(docs, spans, strict=True):
            doc.spans.data[KEY] = SpanGroup(doc, name=KEY, spans=own)

    def _find(self, batch: Batch, labels: Sequence[str]) -> np.ndarray:
        """The rows of `find_phrases`."""
        tokens = batch.read(ORTH, POS)
        roles = _ROLES.take(self._tagged(batch, tokens[:, 1].astype(np.intp)))
        roles *= self._words.lookup(tokens[:, :1].copy())[0]
        wanted = np.array([label in labels for label in LABELS])
        return find_phrases(roles, batch.offsets, self.max_length, wanted)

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
        return Contribution(Collect(self._rows))

    def _rows(self, batch: Batch) -> Rows:
        """An item for each key phrase of several words that lies inside no other."""
        items: list[list[str]] = [[] for _ in range(len(batch))]
        if labels := [label for label in self.labels if label != "NOUN_CHUNK"]:
            owners, starts, ends, _ = self._find(batch, labels).T
            before = batch.offsets[owners]
            starts, ends = starts + before, ends + before
            kept = ends - starts > 1
            kept[1:] &= ends[1:] > np.maximum.accumulate(ends)[:-1]
            tokens = batch.read(LEMMA, NORM)
            lemmas, norms = tokens[:, 0], tokens[:, 1]
            hashes = np.where(lemmas != 0, lemmas, norms).tolist()
            text: Any = self.vocab.strings.__getitem__
            columns = (column[kept].tolist() for column in (owners, starts, ends))
            for owner, start, end in zip(*columns, strict=True):
                items[owner].append("phrase:" + " ".join(map(text, hashes[start:end])).lower())
        return Rows(items=items)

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
