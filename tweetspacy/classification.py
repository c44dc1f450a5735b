"""Train and score any component that sets `doc.cats`. Plugins may use these names too."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from confection import Config

from tweetspacy import pipeline
from tweetspacy.components.base.stock import categories_contribution
from tweetspacy.components.classifier.jobs import evaluate, train
from tweetspacy.learning.examples import INFORMATIVE, Labelled
from tweetspacy.readers.labels import read_labelled

__all__ = [
    "INFORMATIVE",
    "Labelled",
    "categories_contribution",
    "evaluate",
    "pipeline_config",
    "read_labelled",
    "train",
]

_TRAINING_SECTIONS = ("corpora", "training", "pretraining", "initialize")


def pipeline_config(
    config: str | Path,
    name: str,
    settings: Mapping[str, Any],
    overrides: Mapping[str, Any] | None = None,
) -> Config:
    """The config, with a component under `name`: in place of the one there, or else at the end."""
    found = pipeline.load(config, overrides).config.copy()
    if name not in found["nlp"]["pipeline"]:
        found["nlp"]["pipeline"].append(name)
    found["components"][name] = dict(settings)
    sections = {key: own for key, own in found.items() if key not in _TRAINING_SECTIONS}
    kept = {key: own for key, own in found["initialize"]["components"].items() if key != name}
    return Config(sections | ({"initialize": {"components": kept}} if kept else {}))
