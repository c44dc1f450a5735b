"""Score phrases by the named entities that they recover. They are rules over the tagger's tags."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tweetspacy.learning.tasks import Option, Scores, Task, configured, stop_after
from tweetspacy.readers.treebank import Sentence, as_docs, read_entities

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span


def read(
    paths: Annotated[list[Path], Option("Files with entities in BIO format.")],
) -> list[Sentence]:
    return read_entities(paths)


def score(
    texts: Sequence[Sentence],
    nlp: "Language",
    model: Annotated[Path | None, Option("A folder that `train tagger` wrote.")] = None,
) -> Scores:
    """Count the named entities that phrases recover."""
    stop_after(nlp, "tweet_phrases")
    if model:
        configured(nlp, "tweet_tagger", model=model)
    return score_spans(nlp, texts, lambda doc: doc.spans["phrases"])


def score_spans(
    nlp: "Language", texts: Sequence[Sentence], spans: Callable[["Doc"], Iterable["Span"]]
) -> Scores:
    """The percentages of entities that are one of the spans, and that lie inside one."""
    total = sum(len(text.entities) for text in texts)
    exact = inside = proposed = 0
    for doc, text in zip(nlp.pipe(as_docs(texts, nlp.vocab)), texts, strict=True):
        found = {(span.start, span.end) for span in spans(doc)}
        proposed += len(found)
        for start, end, _ in text.entities:
            exact += (start, end) in found
            inside += any(first <= start and end <= last for first, last in found)
    return {
        "entities": total,
        "exact_recall": round(100 * exact / total, 2),
        "inside_recall": round(100 * inside / total, 2),
        "spans_per_text": round(proposed / len(texts), 2),
    }


TASKS = {"phrases": Task(read, score=score)}
