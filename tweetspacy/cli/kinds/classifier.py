"""The options and the table of a classifier, for a plugin that writes its own commands."""

from typing import Any

import typer

from tweetspacy.cli.options import typer_type
from tweetspacy.cli.output import print_json, print_table
from tweetspacy.components.classifier import task
from tweetspacy.learning import tasks

Files = typer_type(tasks.LabelledFiles, typer.Argument)
Text = typer_type(tasks.TextColumn, flag="--text")
Labels = typer_type(tasks.LabelColumns, flag="--label")
SoftLabels = typer_type(task.SoftLabels, flag="--soft-labels")
Dev = typer_type(task.Dev, flag="--dev")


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
