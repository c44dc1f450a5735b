"""The `tweet_phrases` component: key phrases and noun chunks, from parts of speech."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, NORM, POS
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import filter_spans
from spacy.vocab import Vocab

from tweetspacy.components.base import ArrayPipe, Spans
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.fragments import name_parts
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.phrases.patterns import LABELS, find_phrases
from tweetspacy.components.phrases.roles import roles_and_breaks
from tweetspacy.components.tagger.component import Tagger
from tweetspacy.errors import ConfigError, unknown
from tweetspacy.values.contributions import Contribution, Rows

KEY = "phrases"
_NAMES = np.array(LABELS, object)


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
        parsed: Any = vocab.get_noun_chunks
        if not isinstance(parsed, _NounChunks):
            vocab.get_noun_chunks = _NounChunks(parsed)  # type: ignore[assignment]

    def mark(self, batch: Batch) -> None:
        pos = self._tagged(batch, batch.read(POS).ravel().astype(np.intp))
        roles, goes_on, breaks = roles_and_breaks(batch, pos)
        wanted = np.array([label in self.labels for label in LABELS])
        found = find_phrases(roles, goes_on, breaks, self.max_length, wanted)
        stretches, starts, ends, labels = found.T
        before = breaks[stretches]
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


@dataclass(frozen=True)
class _NounChunks:
    """What `doc.noun_chunks` calls. A parsed Doc keeps the chunks of its language's own rules."""

    parsed: Callable[[Doc], Iterable[tuple[int, int, int]]] | None

    def __call__(self, doc: Doc) -> Iterable[tuple[int, int, int]]:
        if self.parsed and (KEY not in doc.spans or doc.has_annotation("DEP")):
            return self.parsed(doc)
        phrases = (span for span in doc.spans.get(KEY, ()) if span.label_ != "NOUN_NUMBER")
        label = doc.vocab.strings.add("NP")
        return [(span.start, span.end, label) for span in filter_spans(phrases)]


def _rows(batch: Batch) -> Rows:
    """An item for each key phrase of several words that lies inside no other.

    Only its last word becomes a lemma, since `latest victims` are not late ones.
    """
    spans = batch.spans(KEY)
    is_key = np.array(spans.labels, object) != "NOUN_CHUNK"
    starts, ends = spans.starts[is_key], spans.ends[is_key]
    kept = ends - starts > 1
    kept[1:] &= ends[1:] > np.maximum.accumulate(ends)[:-1]
    hidden = np.array(name_parts(batch), int)
    kept &= hidden.searchsorted(starts) == hidden.searchsorted(ends)
    lemmas, norms = batch.read(LEMMA, NORM).T
    forms: Any = np.where(lemmas != 0, lemmas, norms)
    heads, words = forms.tolist(), norms.tolist()
    text: Any = batch.vocab.strings.__getitem__
    items = [
        "phrase:"
        + " ".join(map(text, [*words[start : end - 1], heads[end - 1]])).lower().replace(" - ", "-")
        for start, end in zip(starts[kept].tolist(), ends[kept].tolist(), strict=True)
    ]
    return Rows(items=batch.group(starts[kept], items))


def _texts(batch: Batch) -> dict[str, list[Sequence[str]]]:
    spans = batch.spans(KEY)
    return {KEY: batch.group(spans.starts, batch.span_texts(spans))}
