"""The `tweet_phrases` component: key phrases and noun chunks, from parts of speech.

The patterns are those of Narayanasamy et al. (2022), sections 4.1, 6 and 6.2.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from spacy import symbols
from spacy.attrs import LEMMA, NORM, ORTH, POS
from spacy.scorer import Scorer
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import BatchPipe
from tweetspacy.components.batch import Batch
from tweetspacy.components.caches import Memo, TypeTable
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tagger.adapter import Tagger
from tweetspacy.components.tagger.words import token_kind
from tweetspacy.contributions import Contribution, Rows
from tweetspacy.errors import ConfigError, unknown

KEY = "phrases"
LABELS = ("NAME", "NOUNS", "ADJ_NOUN", "NOUN_NUMBER", "NOUN_CHUNK")
_NAME, _NOUN, _ADJECTIVE, _NUMBER, _DETERMINER = range(1, 6)
_ROLES = np.zeros(symbols.SPACE + 1, dtype=np.uint8)
_ROLES[[symbols.PROPN, symbols.NOUN, symbols.ADJ, symbols.NUM, symbols.DET]] = range(1, 6)


def find_phrases(roles: np.ndarray, longest: int) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Label -> starts and ends, in a row of roles that has 0 before and after each text."""
    places = np.arange(len(roles))

    def extend(starts: np.ndarray, role: int) -> np.ndarray:
        """Move each start back over the tokens with that role."""
        return np.maximum.accumulate(np.where(roles == role, 0, places))[starts - 1] + 1

    name_starts, name_ends = _runs(roles == _NAME)
    starts, ends = _runs((roles == _NAME) | (roles == _NOUN))
    described = extend(starts, _ADJECTIVE)
    counted = extend(described, _NUMBER)
    # The head of an English noun phrase comes last, so a long one loses its first words.
    nouns = np.maximum(starts, ends - longest)
    adjectives = np.maximum(described, ends - longest)
    with_adjective, with_number = adjectives < starts, roles[ends] == _NUMBER
    return {
        "NAME": (np.maximum(name_starts, name_ends - longest), name_ends),
        "NOUNS": (nouns, ends),
        "ADJ_NOUN": (adjectives[with_adjective], ends[with_adjective]),
        "NOUN_NUMBER": (np.maximum(starts, ends + 1 - longest)[with_number], ends[with_number] + 1),
        "NOUN_CHUNK": (counted - (roles[counted - 1] == _DETERMINER), ends),
    }


def _runs(flags: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    changes = (flags[1:] != flags[:-1]).nonzero()[0] + 1
    return changes[::2], changes[1::2]


def _are_words(texts: list[str]) -> np.ndarray:
    return np.array([token_kind(text) in ("word", "number") for text in texts])


class Phrases(BatchPipe):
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
        self._words = TypeTable(vocab, _are_words)

    def annotate(self, docs: Sequence[Doc]) -> None:
        batch = Batch(docs, [ORTH, POS])
        owners, starts, ends, labels = self._find(batch, self.labels)
        hashes = np.array(list(map(self.vocab.strings.add, self.labels)), dtype=np.uint64)[labels]
        first = batch.offsets[owners]
        columns = (starts - first).tolist(), (ends - first).tolist(), hashes.tolist()
        # Made a Doc at a time: a batch of live Spans would set off the garbage collector.
        spans = map(Span, map(docs.__getitem__, owners.tolist()), *columns)
        counts = np.bincount(owners, minlength=len(docs)).tolist()
        for doc, count in zip(docs, counts, strict=True):
            doc.spans.data[KEY] = SpanGroup(doc, name=KEY, spans=list(islice(spans, count)))

    def _find(self, batch: Batch, labels: Sequence[str]) -> tuple[np.ndarray, ...]:
        """Each phrase's Doc, start and end in the batch, and place in `labels`, in text order."""
        texts, pos = batch.columns[:2]
        roles = _ROLES[self._tagged(batch, pos)]
        candidates = roles.nonzero()[0]
        is_word, rows = self._words.lookup(texts[candidates])
        candidates = candidates[is_word[rows]]
        # A gap before each Doc and after the last keeps phrases from running on.
        gaps = batch.offsets + np.arange(len(batch.offsets))
        spaced = np.zeros(gaps[-1] + 1, dtype=np.uint8)
        spaced[candidates + batch.offsets.searchsorted(candidates, "right")] = roles[candidates]
        found = find_phrases(spaced, self.max_length)
        starts, ends = (np.concatenate([found[label][side] for label in labels]) for side in (0, 1))
        numbers = np.arange(len(labels)).repeat([len(found[label][0]) for label in labels])
        kept = np.unique(starts * len(spaced) - ends, return_index=True)[1]
        shifts = gaps.searchsorted(starts[kept])
        return shifts - 1, starts[kept] - shifts, ends[kept] - shifts, numbers[kept]

    def _tagged(self, batch: Batch, pos: np.ndarray) -> np.ndarray:
        """The parts of speech, taken from the shipped tagger for Docs that have none."""
        if pos.all():
            return pos
        lengths = np.diff(batch.offsets)
        bare = np.diff(pos.nonzero()[0].searchsorted(batch.offsets)) == 0
        if docs := [batch.docs[index] for index in (bare & (lengths > 0)).nonzero()[0]]:
            pos[bare.repeat(lengths)] = self._tagger.predict(docs)[1][:, 0]
        return pos

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self.vocab, self.name)

    def contribution(self) -> Contribution:
        return Contribution(self._collect)

    def _collect(self, docs: Sequence[Doc]) -> Rows:
        """An item for each key phrase of several words that lies inside no other."""
        items: list[list[str]] = [[] for _ in docs]
        if docs and (labels := [label for label in self.labels if label != "NOUN_CHUNK"]):
            batch = Batch(docs, [ORTH, POS, LEMMA, NORM])
            owners, starts, ends, _ = self._find(batch, labels)
            kept = ends - starts > 1
            kept[1:] &= ends[1:] > np.maximum.accumulate(ends)[:-1]
            lemmas, norms = batch.columns[2:]
            hashes = np.where(lemmas, lemmas, norms).tolist()
            strings = self.vocab.strings
            text = Memo[int, str](lambda key: strings[key]).__getitem__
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
