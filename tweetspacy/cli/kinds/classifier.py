"""`train classifier` and `evaluate classifier`: a model for your own labels."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli import options
from tweetspacy.cli.output import note, print_json, print_table
from tweetspacy.errors import ConfigError

Files = Annotated[list[Path], typer.Argument(help="Labelled tables or JSON Lines.")]
Text = Annotated[str | None, typer.Option("--text", help="The column with the text.")]
Labels = Annotated[
    list[str] | None, typer.Option("--label", help="A column with labels. Repeat it for more.")
]
SoftLabels = Annotated[
    list[Path] | None,
    typer.Option("--soft-labels", help="More texts, with a teacher model's probabilities."),
]
Dev = Annotated[
    Path | None,
    typer.Option("--dev", help="Labelled texts to calibrate on. Default: cross-validation."),
]


def train(
    context: typer.Context,
    data: Files,
    output: options.Output,
    text: Text = None,
    label: Labels = None,
    name: Annotated[
        str, typer.Option(help="The component's name, which starts its columns and items.")
    ] = "tweet_classifier",
    soft_labels: SoftLabels = None,
    dev: Dev = None,
    config: options.Config = "default",
    as_json: options.Json = False,
) -> None:
    """Train a classifier for one label, for exclusive classes, or for several labels a text."""
    from tweetspacy import classification, pipeline

    if not name.isidentifier():
        raise ConfigError(f"The name {name!r} must be letters, digits and _, such as topic.")
    settings = {"factory": "tweet_classifier"}
    found = classification.pipeline_config(config, name, settings, options.overrides(context))
    nlp = pipeline.from_text(found.to_str())
    scores = fit(nlp, name, output, data, text, label, soft_labels, dev)
    found["components"][name]["model"] = output.resolve().as_posix()
    found.to_disk(output / "pipeline.cfg")
    print_report("Scores on held-out texts", scores, as_json)
    note(f"Use it with: tweetspacy run TWEETS --config {output / 'pipeline.cfg'}")


def evaluate(
    context: typer.Context,
    data: Files,
    model: options.Model = None,
    text: Text = None,
    label: Labels = None,
    config: options.Config = "default",
    as_json: options.Json = False,
) -> None:
    """Score a trained classifier, or any pipeline that sets doc.cats."""
    from tweetspacy import classification, load

    if model is None and config == "default":
        raise ConfigError("Name the classifier to score: --model DIR, or --config FILE.")
    labelled = classification.read_labelled(data, text, label or ())
    nlp = load(config, options.overrides(context))
    if model:
        nlp.select_pipes(enable=[])
        nlp.add_pipe("tweet_classifier", "evaluated", config={"model": str(model)})
    print_report("Scores", classification.evaluate(nlp, labelled), as_json)


def fit(
    nlp: Any,
    name: str,
    output: Path,
    data: list[Path],
    text: str | None,
    label: list[str] | None,
    soft_labels: list[Path] | None,
    dev: Path | None,
    **settings: Any,
) -> dict[str, Any]:
    """Read the files, train the component and save it."""
    from tweetspacy import classification

    read = classification.read_labelled
    labelled = read(data, text, label or ())
    taught = read(soft_labels) if soft_labels else None
    held_out = read(dev, text, label or ()) if dev else None
    output.mkdir(parents=True, exist_ok=True)
    note(f"Training on {len(labelled.items):,} labelled texts: {', '.join(labelled.labels)}")
    scores = classification.train(nlp, name, labelled, taught=taught, dev=held_out, **settings)
    nlp.get_pipe(name).to_disk(output)
    note(f"Wrote the model to {output}")
    return scores


def print_report(title: str, scores: dict[str, Any], as_json: bool) -> None:
    """Print what `tweetspacy.classification.evaluate` returns."""
    if as_json:
        print_json(scores)
    elif labels := scores.get("labels"):
        rows = [{"label": label, **own} for label, own in labels.items()]
        if len(rows) > 1:
            rows.append({key: scores.get(key) for key in rows[0]} | {"label": "(overall)"})
        short = {"examples": "n", "calibration_error": "cal. error", "roc_auc": "AUC"}
        table = [{short.get(key, key): _round(value) for key, value in r.items()} for r in rows]
        print_table(f"{title} ({scores['texts']:,})", table)


def _round(value: Any) -> Any:
    return round(value, 3) if isinstance(value, float) else value
