"""Run a pipeline on a batch, building Docs only for the components that need them."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.outputs import Scores
from tweetspacy.components.base.pipes import ArrayPipe


def run(nlp: Language, texts: Sequence[str]) -> Batch:
    """The texts with the results of every component."""
    batch = tokenize(nlp, texts)
    for name in nlp.pipe_names:
        batch = apply(nlp, name, batch)
    return batch


def tokenize(nlp: Language, texts: Sequence[str]) -> Batch:
    """A batch of the texts' tokens. A tokenizer with a `batch` method makes it without Docs."""
    if make := getattr(nlp.tokenizer, "batch", None):
        return make(texts)
    return Batch(list(map(nlp.make_doc, texts)))


def apply(nlp: Language, name: str, batch: Batch) -> Batch:
    """The batch with the results of one more component."""
    component: Any = nlp.get_pipe(name)
    if isinstance(component, ArrayPipe):
        component.mark(batch)
        return batch
    pipe = getattr(component, "pipe", None)
    docs = list(pipe(iter(batch.docs)) if pipe else map(component, batch.docs))
    if len(docs) != len(batch) or not isinstance(docs[0], Doc):
        raise TypeError("a component must give back each Doc that it is given")
    batch = batch.with_docs(docs)
    if labels := cats_labels(nlp, name):
        # A later component may write the same labels to `doc.cats`.
        batch.set_scores(name, Scores.from_dicts([doc.cats for doc in docs], labels))
    return batch


def cats_labels(nlp: Language, name: str) -> tuple[str, ...]:
    """The labels that a component says it writes to `doc.cats`."""
    sets_cats = "doc.cats" in nlp.get_pipe_meta(name).assigns
    return tuple(getattr(nlp.get_pipe(name), "labels", ())) if sets_cats else ()
