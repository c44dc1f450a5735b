"""Match a list of terms against normalized tokens."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from spacy.attrs import LEMMA, NORM
from spacy.language import Language

from tweetspacy import Contribution, Field, Mark, Role, Rows
from tweetspacy.components.base import ArrayPipe, Batch, ByType, Spans
from tweetspacy_symptoms.terms import FIGURES_OF_SPEECH, SYMPTOMS

KEY = "symptoms"
_IGNORED = "figure of speech"
_DENIALS = {"no", "not", "n't", "without", "never", "nor"}
_BETWEEN = {"a", "an", "any", "have", "had", "got", "or", "dry", "even"}
_DENIAL_REACH = 7

_words = ByType(lambda lemma, norm: ((lemma or norm).lower(),), object, attrs=[LEMMA, NORM])


class SymptomTagger(ArrayPipe):
    """Sets `doc.spans["symptoms"]`."""

    kind = "symptoms"

    def __init__(self, nlp: Language, name: str, terms: Mapping[str, Sequence[str]] | None) -> None:
        super().__init__(nlp.vocab, name)
        self.symptoms = tuple(terms or SYMPTOMS)
        self._labels = {
            tuple(token.norm_ for token in nlp.make_doc(spelling)): label
            for label, phrases in (terms or SYMPTOMS | {_IGNORED: FIGURES_OF_SPEECH}).items()
            for phrase in phrases
            for spelling in (phrase, "#" + phrase.replace(" ", ""))
        }
        self._longest = max(map(len, self._labels), default=0)
        self._firsts = {term[0] for term in self._labels if term}
        self._look_up = ByType(self._describe, bool, object, attrs=[NORM])

    def _describe(self, norm: str) -> tuple[bool, str]:
        return norm in self._firsts, norm

    def mark(self, batch: Batch) -> None:
        may_start, norms = self._look_up(batch)
        starts = may_start.nonzero()[0]
        found, inside = [], set()
        for start, text in zip(starts.tolist(), batch.owners(starts).tolist(), strict=True):
            first, last = batch.bounds[text], batch.bounds[text + 1]
            for end in range(min(start + self._longest, last), start, -1):
                if start not in inside and (label := self._labels.get(tuple(norms[start:end]))):
                    inside.update(range(start, end))
                    if label != _IGNORED and not _is_denied(norms, first, start, inside):
                        found.append((start, end, label))
        batch.set_spans(KEY, Spans.of(found))

    def contribution(self) -> Contribution:
        field = Field(KEY, str, Role.SET, "The symptoms that it names", values=self.symptoms)
        return Contribution(from_batch=_rows, fields=[field], explain=_marks)


def _is_denied(norms: np.ndarray, first: int, start: int, terms: set[int]) -> bool:
    """Whether only small words and other terms stand between a denial and the token `start`."""
    for i in reversed(range(max(start - _DENIAL_REACH, first), start)):
        if i not in terms and norms[i] not in _BETWEEN:
            return norms[i] in _DENIALS
    return False


def _rows(batch: Batch) -> Rows:
    spans = batch.spans(KEY)
    labels = [sorted(set(own)) for own in batch.group(spans.starts, spans.labels)]
    items = np.repeat([f"symptom:{label}" for label in spans.labels], spans.ends - spans.starts)
    return Rows(
        values={KEY: labels},
        items=[[f"symptom:{label}" for label in own] for own in labels],
        implications=set(zip(_words(batch, spans.tokens())[0], items.tolist(), strict=True)),
    )


def _marks(batch: Batch) -> Iterator[Mark]:
    return (Mark("symptom", *span) for span in batch.spans(KEY))
