"""Which tweets the accurate encoder labels for the default one, and the labelling itself."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import softmax

from training.examples import Example
from training.fitting import Network, log
from tweetspacy.components.encoder.network.heads import TOKEN_HEADS, TWEET_HEADS, probabilities_of
from tweetspacy.components.encoder.network.interface import Encoder, Words

SHARD = 5000
WANTED = {"negative": 1, "fear": 1.5, "sadness": 1, "surprise": 2, "OFFENSIVE": 4, "INFORMATIVE": 6}
"""How much a label adds to a tweet's chance of being chosen. These are the rare ones."""


def rare_first(scout: Network, pool: Sequence[Example]) -> np.ndarray:
    """A random order of the pool that favours tweets in which the scout sees a rare label."""
    chances = probabilities_of(scout.predict(pool)[0])
    bonus = [WANTED.get(label, 0) for labels in TWEET_HEADS.values() for label in labels]
    return np.random.default_rng(0).exponential(1 / (1 + chances @ bonus)).argsort()


def labelled(teacher: Encoder, examples: Sequence[Example], folder: Path) -> list[Example]:
    """The examples with a teacher's probabilities, which are kept in the folder in shards."""
    folder.mkdir(exist_ok=True)
    taught: list[Example] = []
    for first in range(0, len(examples), SHARD):
        shard = [example.words for example in examples[first : first + SHARD]]
        path = folder / f"{first}.npz"
        if not path.exists():
            np.savez(folder / "part.npz", *_probabilities(teacher, shard))
            (folder / "part.npz").replace(path)
            log.info("%s: %d of %d", folder.name, first + len(shard), len(examples))
        tweets, tokens = np.load(path).values()
        ends = np.cumsum(list(map(len, shard)))
        if len(tokens) != ends[-1]:
            raise ValueError(f"{path} is for other tweets or tokens. Start in a new work folder.")
        taught += map(Example, shard, tweets, np.split(tokens, ends[:-1]))
    return taught


def _probabilities(teacher: Encoder, tweets: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
    found = teacher.encode(Words.of(tweets))
    return (
        np.hstack([found.probabilities[head] for head in TWEET_HEADS]),
        np.hstack([softmax(found.scores[head], axis=1) for head in TOKEN_HEADS], dtype=np.float16),
    )
