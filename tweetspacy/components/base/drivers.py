"""Which words drove a score: those without which the label would be least likely."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

import numpy as np
from spacy.attrs import ORTH
from spacy.tokens import Doc

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.outputs import Scores
from tweetspacy.learning.linear import log_odds
from tweetspacy.values.contributions import Mark
from tweetspacy.values.fields import THRESHOLD

MOST_DRIVERS = 3
LEAST_DRIVE = 0.4
"""How far a label's log odds must fall without a word, for the word to be marked."""
EXPLAINED_WORDS = 300
"""Each word costs a pass over the text, so only a text's first ones are read."""


def drivers(
    batch: Batch,
    name: str,
    predict: Callable[[Batch], Scores],
    exclusive: bool,
    unmarked: Collection[str] = (),
) -> Iterator[Mark]:
    """For a batch of one text, marks for each label that the component `name` gave it.

    `predict` gives that component's scores from tokens alone.
    """
    given = batch.scores(name)
    labels = given.likeliest() if exclusive else given.reaching(THRESHOLD)[0]
    if not (marked := [label for label in labels if label and label not in unmarked]):
        return
    words: Any = batch.read(ORTH)[:EXPLAINED_WORDS, 0].tolist()
    variants = [words, *(words[:at] + words[at + 1 :] for at in range(len(words)))]
    scores = predict(Batch([Doc(batch.vocab, own) for own in variants]))
    for label in marked:
        odds = log_odds(scores.values[:, scores.labels.index(label)])
        drives = odds[0] - odds[1:]
        for token in np.argsort(-drives, kind="stable")[:MOST_DRIVERS].tolist():
            if drives[token] >= LEAST_DRIVE:
                yield Mark("drives", token, token + 1, label.lower())
