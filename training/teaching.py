"""Which tweets a teacher labels, and what a student is then given to learn."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import softmax

from training.examples import Example
from training.fitting import Network, log
from training.harmless import harmless
from tweetspacy.learning.encoder.heads import (
    TOKEN_COLUMNS,
    TWEET_COLUMNS,
    TWEET_HEADS,
    probabilities_of,
)

SHARD = 5000
WANTED = {"negative": 1, "fear": 1.5, "sadness": 1, "surprise": 2, "OFFENSIVE": 4, "INFORMATIVE": 4}
"""How much a label adds to a tweet's chance of being chosen. These are the rare ones."""
GOLD_REPEATS = {"affect": 2, "offensive": 2, "informative": 2, "tweebank": 3}
LOWERED, SHOUTED = 0.08, 0.04
HARMLESS = 2500


def rare_first(scout: Network, pool: Sequence[Example]) -> np.ndarray:
    """A random order of the pool that favours tweets in which the scout sees a rare label."""
    chances = probabilities_of(scout.predict(pool)[0])
    bonus = [WANTED.get(label, 0) for labels in TWEET_HEADS.values() for label in labels]
    return np.random.default_rng(0).exponential(1 / (1 + chances @ bonus)).argsort()


def labelled(
    teacher: Callable[[], Network], examples: Sequence[Example], folder: Path
) -> list[Example]:
    """The examples with a teacher's probabilities, which are kept in the folder in shards.

    The teacher is only fetched if a shard is missing.
    """
    folder.mkdir(exist_ok=True)
    taught = []
    for first in range(0, len(examples), SHARD):
        shard, path = examples[first : first + SHARD], folder / f"{first}.npz"
        if not path.exists():
            np.savez(folder / "part.npz", *teacher().predict(shard))
            (folder / "part.npz").replace(path)
            log.info("%s: %d of %d", folder.name, first + len(shard), len(examples))
        tweets, tokens = np.load(path).values()
        if len(tokens) != sum(len(example.words) for example in shard):
            raise ValueError(f"{path} is for other tweets or tokens. Start in a new work folder.")
        for columns in TOKEN_COLUMNS.values():
            tokens[:, columns] = softmax(tokens[:, columns], axis=1)
        tags = np.split(tokens.astype(np.float16), np.cumsum([len(e.words) for e in shard[:-1]]))
        taught += map(Example, (e.words for e in shard), probabilities_of(tweets), tags)
    return taught


def calmed(example: Example) -> Example:
    """The example with its emotions lowered as far as it is neutral.

    The emotion set was gathered by searching for emotional words. A teacher has thus seen almost
    no plain tweet, and finds anticipation in two thirds of them.
    """
    tweet = example.tweet.copy()
    tweet[TWEET_COLUMNS["affect"]] *= 1 - tweet[TWEET_HEADS["sentiment"].index("neutral")] ** 2
    return replace(example, tweet=tweet)


def student_lessons(
    gold: dict[str, list[Example]], taught: list[Example], passes: int
) -> list[Example]:
    """Some passes over people's labels and a teacher's, with the letter case of a few changed."""
    examples = taught + harmless(HARMLESS)
    for name, own in gold.items():
        examples += (_balanced(own) if name == "sentiment" else own) * GOLD_REPEATS.get(name, 1)
    rng = random.Random(0)
    return [_recased(example, rng.random()) for example in examples * passes]


def _balanced(examples: list[Example]) -> list[Example]:
    """Weigh the three sentiments equally, as the teacher's calibration does."""
    shares = np.mean([example.tweet for example in examples], axis=0)
    weights = 1 / (shares * len(TWEET_HEADS["sentiment"]))
    return [replace(example, tweet=example.tweet * weights) for example in examples]


def _recased(example: Example, draw: float) -> Example:
    if draw < LOWERED:
        return example.lowered()
    return example.shouted() if draw < LOWERED + SHOUTED else example
