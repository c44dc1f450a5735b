"""Fit topics on a sample of distinct texts, and give every text its topic in bounded steps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from tweetspacy.errors import InputError
from tweetspacy.mining.copies import near_copies
from tweetspacy.topics.describing import Descriptions
from tweetspacy.topics.mixture import Mixture, gains
from tweetspacy.topics.texts import Parts, Reader, Subjects, Texts
from tweetspacy.values.baskets import Baskets

SAMPLE = 20_000
MIN_TEXTS = 50
MIN_TOPIC = 4
MIN_SHARE = 0.002
"""A topic that was not asked for needs this many texts, and this share of them."""
MIN_GAIN = 7.0
"""A topic must predict its texts' terms about a thousand times better than no topics do."""
MIN_DESCRIBED = (0.3, 0.5)
"""The share of a topic's texts that must hold one of its terms: at first, and among leftovers."""
FEW_TEXTS = 500
"""With fewer, even real topics miss that gain, so they are kept as tentative."""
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


class Found(NamedTuple):
    """The topics, the largest first, and two arrays with a value for each text."""

    terms: list[list[str]]
    """Each topic's telling terms."""
    labels: np.ndarray
    """A place in `terms`, or `NONE`."""
    typicality: np.ndarray
    fitted: int
    """How many texts the topics were fitted on."""
    tentative: bool
    """Whether the texts are too few to tell most of the topics from chance."""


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
        fitted, kept, tentative = _fit(baskets.take(chosen), sample, k)
        labels, mixture = np.full(len(baskets), NONE), Mixture(sample, fitted)
        labels[chosen] = fitted
        for step in _steps(np.flatnonzero(labels == NONE)):
            texts = reader.read(baskets.take(step), readable[step])
            labels[step] = np.where(texts.has_terms, mixture.scores(texts).argmax(axis=1), NONE)
    labels = np.where(np.isin(labels, kept), labels, NONE)
    described = Descriptions(baskets.take(chosen), labels[chosen], fitted.max() + 1)
    typicality = np.zeros(len(baskets))
    for step in _steps(np.flatnonzero(labels != NONE)):
        typicality[step] = described.typicality(baskets.take(step), labels[step])
    if k is None:
        labels[typicality == 0] = NONE
    sizes = np.bincount(labels[labels != NONE], tweets[labels != NONE])
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    places = np.full(len(sizes) + 1, NONE)
    places[order] = np.arange(len(order))
    terms = list(map(described.terms, order.tolist()))
    return Found(terms, places[labels], typicality * ~copies, len(chosen), tentative)


def _check_size(texts: int, k: int | None) -> None:
    needed = max(MIN_TEXTS, MIN_TOPIC * (k or 0))
    if texts < needed:
        wanted = f"{k} topics" if needed > MIN_TEXTS else "topics"
        raise NoTopics(
            f"It takes {needed:,} different texts with words to find {wanted}, "
            f"and these tweets have {texts:,}."
        )


class _Fit(NamedTuple):
    labels: np.ndarray
    kept: np.ndarray
    """The clusters that are topics."""
    tentative: bool = False


def _fit(baskets: Baskets, sample: Texts, k: int | None) -> _Fit:
    """Each text's cluster.

    The texts that fit nowhere gather in a cluster that no terms describe. Small topics hide
    there, so these texts are clustered once more by themselves.
    """
    from tweetspacy.topics.clustering import cluster  # A run's driver is spared scikit-learn.

    if k is not None and len(baskets) >= MIN_TOPIC:
        labels = cluster(sample, k)
        return _Fit(labels, np.unique(labels))
    labels, rows = np.zeros(len(baskets), int), np.arange(len(baskets))
    described: list[int] = []
    proven: list[int] = []
    for needed, fewest in zip(MIN_DESCRIBED, (MIN_TOPIC, MIN_TEXTS), strict=True):
        texts = sample.take(rows).with_shared_terms()
        rows, texts = rows[texts.has_terms], texts.take(np.flatnonzero(texts.has_terms))
        if len(rows) < fewest:
            break
        found, first = cluster(texts), labels.max() + 1
        labels[rows], sizes = first + found, np.bincount(found)
        covered = Descriptions(baskets, labels, labels.max() + 1).covered()[first:]
        vague = covered < needed * sizes
        holds = ~vague & (covered >= MIN_TOPIC) & (sizes >= MIN_SHARE * len(baskets))
        described += (first + np.flatnonzero(holds)).tolist()
        proven += (first + np.flatnonzero(holds & (gains(texts, found) >= MIN_GAIN))).tolist()
        rows = rows[vague[found]]
    if len(baskets) < FEW_TEXTS and 2 * len(proven) < len(described):
        return _Fit(labels, np.array(described), tentative=True)
    if not proven:
        raise NoTopics("No group of these tweets shares its words clearly more than by chance.")
    return _Fit(labels, np.array(proven))


def _steps(numbers: np.ndarray) -> Iterator[np.ndarray]:
    return (numbers[start : start + _STEP] for start in range(0, len(numbers), _STEP))
