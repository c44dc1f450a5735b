"""`train informative` and `evaluate informative`: tweets that report cases, or do not."""

from typing import Annotated

import typer

from tweetspacy.cli import options
from tweetspacy.cli.kinds.classifier import Dev, Files, Labels, SoftLabels, Text, fit, print_report

_NAME = "tweet_informative"
_LEARNERS = "adaboost, forest, bagging or svm"


def train(
    context: typer.Context,
    data: Files,
    output: options.Output,
    text: Text = None,
    label: Labels = None,
    soft_labels: SoftLabels = None,
    dev: Dev = None,
    config: options.Config = "default",
    base: Annotated[
        list[str] | None,
        typer.Option(help=f"IPSH's base classifier, once or for each view: {_LEARNERS}."),
    ] = None,
    top: Annotated[
        str | None, typer.Option(help=f"IPSH's second-level classifier: {_LEARNERS}.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Train the informative-tweet model on WNUT-2020 files or your own labels."""
    from tweetspacy import load

    nlp = load(config, options.overrides(context))
    bases = base[0] if base and len(base) == 1 else base
    scores = fit(nlp, _NAME, output, data, text, label, soft_labels, dev, base=bases, top=top)
    print_report("Scores on held-out texts", scores, as_json)


def evaluate(
    context: typer.Context,
    data: Files,
    model: options.Model = None,
    text: Text = None,
    label: Labels = None,
    config: options.Config = "default",
    as_json: options.Json = False,
) -> None:
    """Score an informative-tweet model: accuracy, precision, recall, F1, AUC and calibration."""
    from tweetspacy import classification, load

    labelled = classification.read_labelled(data, text, label or ())
    chosen = {f"components.{_NAME}.model": str(model)} if model else {}
    nlp = load(config, chosen | options.overrides(context))
    scores = classification.evaluate(nlp, labelled.aligned([classification.INFORMATIVE]))
    print_report("Scores", scores, as_json)
