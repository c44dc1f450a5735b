"""Train a pipeline's classifier, and score any component that gives probabilities."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.language import Language

from tweetspacy.components.base import runner
from tweetspacy.errors import ConfigError
from tweetspacy.learning.examples import Labelled
from tweetspacy.learning.metrics import label_scores
from tweetspacy.learning.tasks import Progress, ignore_progress


def train(
    nlp: Language,
    name: str,
    data: Labelled[str],
    *,
    taught: Labelled[str] | None = None,
    dev: Labelled[str] | None = None,
    base: str | Sequence[str] | None = None,
    top: str | None = None,
    progress: Progress = ignore_progress,
) -> dict[str, Any]:
    """Fit the component `name` in place. Returns its scores on `dev`, or else out of fold.

    `taught` has a teacher's probabilities for more texts. `base` and `top` take the place of
    IPSH's settings in the config's `[initialize]` block.
    """
    component: Any = dict(nlp.pipeline).get(name)
    if not hasattr(component, "learns"):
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
    labels = component.learns(data.labels)
    for key, part in {"data": data, "taught": taught, "dev": dev}.items():
        settings[key] = part and part.aligned(labels)
    batcher = component.batcher(nlp, partial(runner.tokenize, nlp))
    held_out = component.fit(batcher=batcher, progress=progress, **settings)
    if not held_out:
        return {"texts": len(data.items)}
    scored, chances = held_out
    return label_scores(scored, chances, component.exclusive)


def evaluate(nlp: Language, data: Labelled[str]) -> dict[str, Any]:
    """Score a pipeline's probabilities: means first, then each label under `labels`.

    They are those of the component that has most of the data's labels: the last, in a tie.
    """
    found: Any = nlp(data.items[0])
    given = found._.scores or {}
    labelled = {name: runner.cats_labels(nlp, name) or given.get(name) for name in nlp.pipe_names}
    scorers = {name: tuple(own) for name, own in labelled.items() if own} or {"": tuple(found.cats)}
    wanted = {label.lower() for label in data.labels}
    name = max(reversed(scorers), key=lambda own: len(wanted & set(map(str.lower, scorers[own]))))
    if not (labels := scorers[name]):
        raise ConfigError("This pipeline sets no doc.cats. Give --model, or another --config.")
    data = data.aligned(labels)
    docs = nlp.pipe(data.items)
    rows = ((doc._.scores or {}).get(name) or doc.cats for doc in docs)
    chances = np.array([[row[label] for label in labels] for row in rows])
    exclusive = getattr(dict(nlp.pipeline).get(name), "exclusive", True)
    return label_scores(data, chances, data.exclusive and exclusive)
