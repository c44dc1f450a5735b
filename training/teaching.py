"""Which tweets one network labels for another, and the labelling itself."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy.special import entr, softmax

from training.examples import Example
from training.fitting import Network, log
from training.teacher import Teacher
from tweetspacy.components.encoder.network.heads import (
    TOKEN_HEADS,
    TWEET_COLUMNS,
    TWEET_HEADS,
    probabilities_of,
)
from tweetspacy.components.encoder.network.interface import Encoder, Words

SHARD = 5000
WANTED = {"negative": 1, "fear": 1.5, "sadness": 1, "surprise": 2, "OFFENSIVE": 4, "INFORMATIVE": 6}
"""How much a label adds to a tweet's chance of being chosen. These are the rare ones."""
DOUBTS = {"sentiment": 1, "affect": 0.4}
"""How much the entropy of a head's labels adds to a tweet's chance of going to the teacher."""
REPORT_FAVOUR = 30
"""How much likelier to go is a tweet that reports cases. Few do, so nearly all should."""


def rare_first(scout: Network, pool: Sequence[Example]) -> np.ndarray:
    """A random order of the pool that favours tweets in which the scout sees a rare label."""
    chances = probabilities_of(scout.predict(pool)[0])
    bonus = [WANTED.get(label, 0) for labels in TWEET_HEADS.values() for label in labels]
    return _weighted_order(1 + chances @ bonus)


def doubtful_first(views: Sequence[Example], favour: Sequence[float]) -> np.ndarray:
    """A random order of labelled tweets that favours those whose labels are least sure."""
    chances = np.stack([view.tweet for view in views])
    entropies = entr(chances) + entr(1 - chances)
    doubts = sum(w * entropies[:, TWEET_COLUMNS[head]].sum(axis=1) for head, w in DOUBTS.items())
    reports = chances[:, TWEET_COLUMNS["informative"]].ravel()
    return _weighted_order(doubts**2 * (1 + REPORT_FAVOUR * reports**2) * favour)


def _weighted_order(weights: np.ndarray) -> np.ndarray:
    return np.random.default_rng(0).exponential(1 / weights).argsort()


def labelled(
    teacher: Encoder | Teacher, examples: Sequence[Example], folder: Path
) -> list[Example]:
    """The examples with a teacher's probabilities, which are kept in the folder in shards."""
    folder.mkdir(parents=True, exist_ok=True)

    def label(first: int) -> list[Example]:
        shard = [example.words for example in examples[first : first + SHARD]]
        path, part = folder / f"{first}.npz", folder / f"{first}.part.npz"
        if not path.exists():
            np.savez(part, *_probabilities(teacher, shard))
            part.replace(path)
            log.info("%s: %d of %d", folder.name, first + len(shard), len(examples))
        tweets, tokens = np.load(path).values()
        ends = np.cumsum(list(map(len, shard)))
        if len(tokens) != ends[-1]:
            raise ValueError(f"{path} is for other tweets or tokens. Start in a new work folder.")
        return list(map(Example, shard, tweets, np.split(tokens, ends[:-1]), strict=True))

    # An encoder runs on one thread, and torch on all.
    with ThreadPoolExecutor(1 if isinstance(teacher, Teacher) else os.cpu_count()) as pool:
        return [view for own in pool.map(label, range(0, len(examples), SHARD)) for view in own]


def _probabilities(
    teacher: Encoder | Teacher, tweets: list[list[str]]
) -> tuple[np.ndarray, np.ndarray]:
    found = teacher.encode(Words.of(tweets))
    return (
        np.hstack([found.probabilities[head] for head in TWEET_HEADS]),
        np.hstack([softmax(found.scores[head], axis=1) for head in TOKEN_HEADS], dtype=np.float16),
    )
