"""Fit topics on a sample of distinct texts, and give every text its topic in bounded steps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from tweetspacy.baskets import Baskets
from tweetspacy.errors import InputError
from tweetspacy.mining.copies import near_copies
from tweetspacy.topics.clustering import cluster
from tweetspacy.topics.describing import Descriptions, name_of
from tweetspacy.topics.mixture import Mixture, gains
from tweetspacy.topics.texts import Parts, Reader, Subjects, Texts

SAMPLE = 20_000
MIN_TEXTS = 50
MIN_TOPIC = 4
MIN_SHARE = 0.002
"""A topic that was not asked for needs this many texts, and this share of them."""
MIN_GAIN = 7.0
"""A topic must predict its texts' terms about a thousand times better than no topics do."""
NONE = -1

_STEP = 20_000


class NoTopics(InputError):
    """The texts do not give topics, for the reason in the message."""


class Corpus(NamedTuple):
    """Distinct texts, in random order."""

    baskets: Baskets
    readable: np.ndarray
    """Whether each is in a language that the encoder knows."""
    tweets: np.ndarray
    """How many tweets have each. It only decides the topics' order."""


class Topic(NamedTuple):
    name: str
    """Its number from 1, and its first terms."""
    terms: list[str]


class Found(NamedTuple):
    """The topics, the largest first, and two arrays with a value for each text."""

    topics: list[Topic]
    labels: np.ndarray
    """A place in `topics`, or `NONE`."""
    typicality: np.ndarray
    fitted: int
    """How many texts the topics were fitted on."""


def find_topics(corpus: Corpus, parts: Parts, subjects: Subjects, k: int | None = None) -> Found:
    """The topics of a corpus. Its first texts are the sample, less those that are near copies."""
    baskets, readable, tweets = corpus
    copies = near_copies(baskets)
    chosen = np.flatnonzero(~copies & (baskets.sizes() > 0))[:SAMPLE]
    _check_size(len(chosen), k)
    with threadpool_limits(1):  # Threads add up in any order, and so vary the result.
        reader = Reader(baskets.take(chosen), readable[chosen], parts, subjects)
        sample = reader.read(baskets.take(chosen), readable[chosen])
        chosen, sample = chosen[sample.has_terms], sample.take(np.flatnonzero(sample.has_terms))
        fitted, kept = _fit(sample, k)
        labels, mixture = np.full(len(baskets), NONE), Mixture(sample, fitted)
        labels[chosen] = fitted
        for step in _steps(np.flatnonzero(labels == NONE)):
            texts = reader.read(baskets.take(step), readable[step])
            labels[step] = np.where(texts.has_terms, mixture.scores(texts).argmax(axis=1), NONE)
    labels, count = _by_size(np.where(np.isin(labels, kept), labels, NONE), tweets), len(kept)
    described = Descriptions(baskets.take(chosen), labels[chosen], count)
    typicality = np.zeros(len(baskets))
    for step in _steps(np.flatnonzero(~copies & (labels != NONE))):
        typicality[step] = described.typicality(baskets.take(step), labels[step])
    terms = map(described.terms, range(count))
    topics = [Topic(name_of(number, own), own) for number, own in enumerate(terms, 1)]
    return Found(topics, labels, typicality, len(chosen))


def _check_size(texts: int, k: int | None) -> None:
    needed = max(MIN_TEXTS, MIN_TOPIC * (k or 0))
    if texts < needed:
        wanted = f"{k} topics" if needed > MIN_TEXTS else "topics"
        raise NoTopics(
            f"It takes {needed:,} different texts with words to find {wanted}, "
            f"and these tweets have {texts:,}."
        )


def _fit(sample: Texts, k: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Each text's cluster, and the clusters that are topics."""
    if sample.terms.shape[0] >= MIN_TOPIC:
        labels = cluster(sample, k)
        if k is not None:
            return labels, np.unique(labels)
        large = np.bincount(labels) >= max(MIN_TOPIC, MIN_SHARE * len(labels))
        holds = large & (gains(sample, labels) >= MIN_GAIN)
        if holds.any():
            return labels, np.flatnonzero(holds)
    raise NoTopics("No group of these tweets shares its words clearly more than by chance.")


def _by_size(labels: np.ndarray, tweets: np.ndarray) -> np.ndarray:
    """The labels, renumbered from the one with the most tweets."""
    placed = labels != NONE
    ranks = np.argsort(-np.bincount(labels[placed], tweets[placed]), kind="stable").argsort()
    return np.where(placed, ranks[labels], NONE)


def _steps(numbers: np.ndarray) -> Iterator[np.ndarray]:
    return (numbers[start : start + _STEP] for start in range(0, len(numbers), _STEP))
