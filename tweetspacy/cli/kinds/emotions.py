"""`train emotions` and `evaluate emotions`: lexicon weights from labelled texts."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli import options
from tweetspacy.cli.kinds.classifier import Text
from tweetspacy.cli.output import print_scores
from tweetspacy.errors import ConfigError, InputError
from tweetspacy.records import EMOTIONS

Files = Annotated[list[Path], typer.Argument(help="Tables of texts and their emotions.")]

_NAME = "tweet_emotions"


def train(
    context: typer.Context,
    data: Files,
    output: options.Output,
    lexicon: Annotated[
        list[str] | None,
        typer.Option(help="A lexicon name or file to start from. Default: the config's."),
    ] = None,
    grow: Annotated[
        bool, typer.Option(help="Add terms and emotions that the labels clearly support.")
    ] = True,
    text: Text = None,
    config: options.Config = "default",
    as_json: options.Json = False,
) -> None:
    """Fit the weights of a lexicon's terms to labelled texts."""
    scorer, docs, labels = _prepare(context, config, {"lexicons": lexicon}, data, text)
    before = scorer.lexicon.whole()
    scorer.fit(docs, labels, grow=grow)
    scorer.lexicon.to_model().save(output)
    changed = sum(weights != before.get(term) for term, weights in scorer.lexicon.entries.items())
    print_scores(f"Wrote {output}", {"texts": len(docs), "terms_changed": changed}, as_json)


def evaluate(
    context: typer.Context,
    data: Files,
    model: options.Model = None,
    text: Text = None,
    config: options.Config = "default",
    as_json: options.Json = False,
) -> None:
    """Score an emotion lexicon by ROC AUC, for each emotion that the data has."""
    from tweetspacy.components.emotions.training import ONE_CLASS, areas_under_curve

    scorer, docs, labels = _prepare(context, config, {"model": model and str(model)}, data, text)
    areas = areas_under_curve([doc._.emotions for doc in scorer.pipe(docs)], labels)
    if not areas:
        raise InputError(ONE_CLASS)
    mean = sum(areas.values()) / len(areas)
    print_scores("ROC AUC", {"texts": len(docs), "mean_auc": mean, **areas}, as_json)


def _prepare(
    context: typer.Context,
    config: str,
    settings: dict[str, Any],
    data: list[Path],
    text: str | None,
) -> tuple[Any, list[Any], list[dict[str, float]]]:
    """The scorer, the texts as the components before it leave them, and their labels."""
    from tweetspacy import load
    from tweetspacy.classification import read_labelled
    from tweetspacy.components.emotions.component import emotion_labels

    labelled = read_labelled(data, text)
    rows = (zip(labelled.labels, row, strict=True) for row in labelled.targets.tolist())
    labels = [emotion_labels(dict(row)) for row in rows]
    if not any(labels):
        raise InputError(
            f"None of the labels ({', '.join(labelled.labels)}) is an emotion. "
            f"Use some of: {', '.join(EMOTIONS)}."
        )
    chosen = {f"components.{_NAME}.{key}": value for key, value in settings.items() if value}
    nlp = load(config, chosen | options.overrides(context))
    if _NAME not in nlp.pipe_names:
        raise ConfigError(f"The config {config!r} has no {_NAME}. Try --config default.")
    later = nlp.pipe_names[nlp.pipe_names.index(_NAME) :]
    return nlp.get_pipe(_NAME), list(nlp.pipe(labelled.items, disable=later)), labels
