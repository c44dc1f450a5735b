"""Train and score a classifier for a user's labels, or for informative tweets."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from tweetspacy.errors import ConfigError
from tweetspacy.learning.tasks import (
    LabelColumns,
    LabelledFiles,
    Model,
    Option,
    Progress,
    Scores,
    Task,
    TextColumn,
    Trained,
    name_of,
)

if TYPE_CHECKING:
    from spacy.language import Language

    from tweetspacy.learning.examples import Labelled

SoftLabels = Annotated[
    list[Path] | None, Option("More texts, with a teacher model's probabilities.")
]
Dev = Annotated[Path | None, Option("Labelled texts to calibrate on. Default: cross-validation.")]

_LEARNERS = "adaboost, forest, bagging or svm"
_REPLACEABLE = ("tweet_sentiment", "tweet_affect", "tweet_offensive")


def read(
    paths: LabelledFiles, text: TextColumn = None, label: LabelColumns = None
) -> "Labelled[str]":
    from tweetspacy.readers.labels import read_labelled

    return read_labelled(paths, text, label or ())


def texts_of(data: "Labelled[str]") -> Sequence[str]:
    return data.items


def fit(
    data: "Labelled[str]",
    output: Path,
    nlp: "Language",
    progress: Progress,
    text: TextColumn = None,
    label: LabelColumns = None,
    name: Annotated[
        str, Option("The component's name, which starts its columns and items.")
    ] = "tweet_classifier",
    soft_labels: SoftLabels = None,
    dev: Dev = None,
    ngrams_only: Annotated[
        bool, Option("Leave out the encoder, and with it its terms of use.", flag="--ngrams-only")
    ] = False,
) -> Trained:
    """Train a classifier for one label, for exclusive classes, or for several labels a text."""
    if not name.isidentifier():
        raise ConfigError(f"The name {name!r} must be letters, digits and _, such as topic.")
    settings = add_classifier(nlp, name, ngrams_only)
    held_out = read([dev], text, label) if dev else None
    scores = _fit(nlp, name, data, output, soft_labels, dev=held_out, progress=progress)
    # A model named `sentiment` fills the same fields as `tweet_sentiment`, and so takes its place.
    built_in = sorted({f"tweet_{name.lower()}"}.intersection(_REPLACEABLE, nlp.pipe_names))
    advice = [f"That config runs it in place of {own}." for own in built_in]
    if data.rare:
        advice.append(f"Too few examples to learn well: {', '.join(data.rare)}.")
    return Trained(scores, name, settings, " ".join(advice) or None, built_in)


def add_classifier(nlp: "Language", name: str, ngrams_only: bool = False) -> dict[str, Any]:
    """Add an untrained classifier on the encoder that the pipeline uses. Returns its settings."""
    configs = map(nlp.get_pipe_config, nlp.pipe_names)
    settings = next(({"encoder": dict(own["encoder"])} for own in configs if "encoder" in own), {})
    if name in nlp.pipe_names:
        nlp.remove_pipe(name)
    nlp.add_pipe("tweet_classifier", name, config={**settings, "use_encoder": not ngrams_only})
    return settings


def fit_informative(
    data: "Labelled[str]",
    output: Path,
    nlp: "Language",
    progress: Progress,
    text: TextColumn = None,
    label: LabelColumns = None,
    soft_labels: SoftLabels = None,
    dev: Dev = None,
    base: Annotated[
        list[str] | None, Option(f"IPSH's base classifier, once or for each view: {_LEARNERS}.")
    ] = None,
    top: Annotated[str | None, Option(f"IPSH's second-level classifier: {_LEARNERS}.")] = None,
) -> Trained:
    """Train the informative-tweet model on WNUT-2020 files or your own labels."""
    name, bases = name_of(nlp, "tweet_informative"), base[0] if base and len(base) == 1 else base
    held_out = read([dev], text, label) if dev else None
    settings = {"dev": held_out, "base": bases, "top": top, "progress": progress}
    return Trained(_fit(nlp, name, data, output, soft_labels, **settings))


def _fit(
    nlp: "Language",
    name: str,
    data: "Labelled[str]",
    output: Path,
    soft_labels: list[Path] | None,
    **settings: Any,
) -> Scores:
    from tweetspacy.components.classifier.jobs import train

    taught = read(soft_labels) if soft_labels else None
    scores = train(nlp, name, data, taught=taught, **settings)
    nlp.get_pipe(name).to_disk(output)  # type: ignore[attr-defined]
    return scores


def score(data: "Labelled[str]", nlp: "Language", config: str, model: Model = None) -> Scores:
    """Score a trained classifier, or any pipeline that sets doc.cats."""
    from tweetspacy.components.classifier.jobs import evaluate

    if model:
        nlp.select_pipes(enable=[])
        nlp.add_pipe("tweet_classifier", "evaluated", config={"model": str(model)})
    elif config == "default":
        raise ConfigError("Name the classifier to score: --model DIR, or --config FILE.")
    return evaluate(nlp, data)


def score_informative(data: "Labelled[str]", nlp: "Language") -> Scores:
    """Score an informative-tweet model: accuracy, precision, recall, F1, AUC and calibration."""
    from tweetspacy.components.classifier.jobs import evaluate
    from tweetspacy.learning.examples import INFORMATIVE

    return evaluate(nlp, data.aligned([INFORMATIVE]))


TASKS = {
    "classifier": Task(read, fit, score, factory="tweet_classifier", texts=texts_of),
    "informative": Task(read, fit_informative, score_informative, factory="tweet_informative"),
}
