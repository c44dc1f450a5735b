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
from tweetspacy.readers.language import language_code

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
    lang: str | None = None,
) -> Config:
    """The config, with a component under `name`: in place of the one there, or else at the end."""
    found = pipeline.load(config, overrides, lang=lang).config.copy()
    if name not in found["nlp"]["pipeline"]:
        found["nlp"]["pipeline"].append(name)
    found["components"][name] = dict(settings)
    found["initialize"]["components"].pop(name, None)
    return _for_running(found)


def routed_config(config: str | Path, lang: str, route: Config, folder: Path) -> Config:
    """The config, with `route` as its pipeline for one language. That is written to `folder`."""
    found = pipeline.load(config).config.copy()
    if found["nlp"]["lang"] == route["nlp"]["lang"]:
        return route
    code = language_code(lang)
    route.to_disk(path := folder.resolve() / f"{code}.cfg")
    found.setdefault("tweetspacy", {}).setdefault("routes", {})[code] = path.as_posix()
    return _for_running(found)


def _for_running(config: Config) -> Config:
    sections = {key: own for key, own in config.items() if key not in _TRAINING_SECTIONS}
    kept = config["initialize"]["components"]
    return Config(sections | ({"initialize": {"components": kept}} if kept else {}))
