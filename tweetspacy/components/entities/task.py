"""Train a recognizer for a user's entities, and score one on gold tokens."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tweetspacy.errors import InputError
from tweetspacy.learning.tasks import Option, Scores, Task, Trained, configured, name_of
from tweetspacy.readers.treebank import Entity, Sentence, as_docs, read_entities

if TYPE_CHECKING:
    from spacy.language import Language

MAX_LABELS = 50
_FACTORY = "tweet_entities"


def read(
    paths: Annotated[list[Path], Option("Files with entities, in BIO format or as .spacy.")],
) -> list[Sentence]:
    return read_entities(paths)


def fit(texts: Sequence[Sentence], output: Path, nlp: "Language") -> Trained:
    """Train a recognizer for your own entities, with any labels."""
    labels = [entity.label for text in texts for entity in text.entities]
    if len(names := sorted(set(labels))) > MAX_LABELS:
        raise InputError(f"The data has {len(names)} entity labels, and the limit is {MAX_LABELS}.")
    component = configured(nlp, _FACTORY)
    component.fit(texts)
    component.to_disk(output)
    rows = [{"label": name, "entities": labels.count(name)} for name in names]
    return Trained({"texts": len(texts), "labels": rows}, name_of(nlp, _FACTORY))


def score(texts: Sequence[Sentence], nlp: "Language") -> Scores:
    """Score entities on gold tokens, in percent: exact spans of the labels that the data has."""
    from tweetspacy.learning.metrics import Overlap

    docs = nlp.pipe(as_docs(texts, nlp.vocab))
    found = [[Entity(ent.start, ent.end, ent.label_) for ent in doc.ents] for doc in docs]
    labels = sorted({entity.label for text in texts for entity in text.entities})
    if not set(labels) & set(known := configured(nlp, _FACTORY).labels):
        raise InputError(
            f"The model finds {', '.join(known)}, and the data has {', '.join(labels)}. Rename "
            "the labels, or give another model with --model."
        )

    def scores(*wanted: str) -> Scores:
        overlap = Overlap.of(
            ({e for e in text.entities if e.label in wanted}, {e for e in own if e.label in wanted})
            for text, own in zip(texts, found, strict=True)
        )
        return {"entities": overlap.wanted, **overlap.scores(100)}

    by_label = [{"label": label, **scores(label)} for label in labels]
    return {"texts": len(texts), **scores(*labels), "labels": by_label}


TASKS = {"entities": Task(read, fit, score, factory=_FACTORY)}
