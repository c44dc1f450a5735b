"""Fit an emotion lexicon's weights to labelled texts, and score a lexicon."""

from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, NamedTuple

from tweetspacy.errors import InputError
from tweetspacy.learning.tasks import (
    Option,
    Scores,
    Task,
    TextColumn,
    Trained,
    configured,
    name_of,
)
from tweetspacy.values.records import EMOTIONS

if TYPE_CHECKING:
    from spacy.language import Language

_FACTORY = "tweet_emotions"


class Examples(NamedTuple):
    texts: list[str]
    labels: list[dict[str, float]]


def read(
    paths: Annotated[list[Path], Option("Tables of texts and their emotions.")],
    text: TextColumn = None,
) -> Examples:
    from tweetspacy.components.emotions.component import emotion_labels
    from tweetspacy.readers.labels import read_labelled

    data = read_labelled(paths, text)
    labels = [emotion_labels(dict(zip(data.labels, row, strict=True))) for row in data.targets]
    if not any(labels):
        raise InputError(
            f"None of the labels ({', '.join(data.labels)}) is an emotion. "
            f"Use some of: {', '.join(EMOTIONS)}."
        )
    return Examples(list(data.items), labels)


def fit(
    examples: Examples,
    output: Path,
    nlp: "Language",
    lexicon: Annotated[
        list[str] | None, Option("A lexicon name or file to start from. Default: the config's.")
    ] = None,
    grow: Annotated[bool, Option("Add terms and emotions that the labels clearly support.")] = True,
) -> Trained:
    """Fit the weights of a lexicon's terms to labelled texts."""
    scorer = configured(nlp, _FACTORY, lexicons=lexicon)
    before = scorer.lexicon.whole()
    later = nlp.pipe_names[nlp.pipe_names.index(name_of(nlp, _FACTORY)) :]
    scorer.fit(nlp.pipe(examples.texts, disable=later), examples.labels, grow=grow)
    scorer.lexicon.to_model().save(output)
    changed = sum(weights != before.get(term) for term, weights in scorer.lexicon.entries.items())
    return Trained({"texts": len(examples.texts), "terms_changed": changed})


def score(examples: Examples, nlp: "Language") -> Scores:
    """Score an emotion lexicon by ROC AUC, for each emotion that the data has."""
    from tweetspacy.components.emotions.training import ONE_CLASS, areas_under_curve

    found = [doc._.emotions for doc in nlp.pipe(examples.texts)]
    if not (areas := areas_under_curve(found, examples.labels)):
        raise InputError(ONE_CLASS)
    return {"texts": len(found), "mean_auc": fmean(areas.values()), **areas}


TASKS = {"emotions": Task(read, fit, score, factory=_FACTORY)}
