"""Train and score any component that sets `doc.cats`. Plugins may use these names too."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from confection import Config
from spacy.language import Language

from tweetspacy import pipeline
from tweetspacy.components.classifier.component import (
    TweetClassifier,
    categories_contribution,
)
from tweetspacy.components.classifier.informative import TweetInformative
from tweetspacy.errors import ConfigError
from tweetspacy.learning.examples import INFORMATIVE, Labelled
from tweetspacy.learning.metrics import label_scores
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


def train(
    nlp: Language,
    name: str,
    data: Labelled[str],
    *,
    taught: Labelled[str] | None = None,
    dev: Labelled[str] | None = None,
    base: str | Sequence[str] | None = None,
    top: str | None = None,
) -> dict[str, Any]:
    """Fit the component `name` in place. Returns its scores on `dev`, or else out of fold.

    `taught` has a teacher's probabilities for more texts. `base` and `top` take the place of
    IPSH's settings in the config's `[initialize]` block.
    """
    component = dict(nlp.pipeline).get(name)
    if not isinstance(component, TweetClassifier):
        raise ConfigError(f"The pipeline has no classifier {name}: {', '.join(nlp.pipe_names)}.")
    chosen = {key: value for key, value in {"base": base, "top": top}.items() if value}
    if chosen and component.method != "ipsh":
        raise ConfigError("Base and second-level classifiers are IPSH's. Add --config ipsh.")
    if taught and not dev:
        raise ConfigError(
            "Soft labels need --dev FILE: labelled texts that the teacher has not seen, to "
            "calibrate and score on."
        )
    settings = {**nlp.config["initialize"]["components"].get(name, {}), **chosen}
    labels = (INFORMATIVE,) if isinstance(component, TweetInformative) else data.labels
    parts: dict[str, Any] = {
        key: part.aligned(labels).with_items(component.prepare(map(nlp.make_doc, part.items), nlp))
        for key, part in {"data": data, "taught": taught, "dev": dev}.items()
        if part
    }
    held_out = component.fit(**parts, **settings)
    return label_scores(*held_out, component.exclusive) if held_out else {"texts": len(data.items)}


def evaluate(nlp: Language, data: Labelled[str]) -> dict[str, Any]:
    """Score the `doc.cats` that a pipeline sets: means first, then each label under `labels`."""
    setters: list[Any] = [own for _, own in nlp.pipeline if hasattr(own, "exclusive")]
    cats = [doc.cats for doc in nlp.pipe(data.items)]
    if not cats[0]:
        raise ConfigError("This pipeline sets no doc.cats. Give --model, or another --config.")
    wanted = {label.lower() for label in data.labels}
    owners = [own for own in setters if wanted & {label.lower() for label in own.labels}]
    labels = tuple(owners[-1].labels if owners else cats[0])
    data = data.aligned(labels)
    chances = np.array([[own[label] for label in labels] for own in cats])
    return label_scores(data, chances, data.exclusive and all(own.exclusive for own in owners[-1:]))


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
