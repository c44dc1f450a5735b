"""Match a list of terms against normalized tokens."""

from collections.abc import Mapping, Sequence

from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from tweetspacy.components.base import BatchPipe
from tweetspacy_symptoms.terms import FIGURES_OF_SPEECH, SYMPTOMS

_IGNORED = "figure of speech"
_DENIALS = {"no", "not", "n't", "without", "never", "nor"}
_BETWEEN = {"a", "an", "any", "have", "had", "got", "or", "dry", "even"}


class SymptomTagger(BatchPipe):
    """Sets `doc.spans["symptoms"]`."""

    kind = "symptoms"

    def __init__(self, nlp: Language, name: str, terms: Mapping[str, Sequence[str]] | None) -> None:
        super().__init__(nlp.vocab, name)
        self._matcher = PhraseMatcher(nlp.vocab, attr="NORM")
        for label, phrases in (terms or SYMPTOMS | {_IGNORED: FIGURES_OF_SPEECH}).items():
            hashtags = ["#" + phrase.replace(" ", "") for phrase in phrases]
            self._matcher.add(label, [nlp.make_doc(text) for text in (*phrases, *hashtags)])

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            spans = filter_spans(self._matcher(doc, as_spans=True))
            inside = {i for span in spans for i in range(span.start, span.end)}
            doc.spans["symptoms"] = [
                span for span in spans if span.label_ != _IGNORED and not _is_denied(span, inside)
            ]


def _is_denied(span: Span, other_terms: set[int]) -> bool:
    """Whether only small words and other terms stand between a denial and the span."""
    for i in range(span.start - 1, max(span.start - 8, -1), -1):
        word = span.doc[i].norm_
        if i not in other_terms and word not in _BETWEEN:
            return word in _DENIALS
    return False
