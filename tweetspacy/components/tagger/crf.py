"""Train the chain discriminatively, as a conditional random field."""

from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from tweetspacy.components.tagger import network
from tweetspacy.components.tagger.corpus import Corpus
from tweetspacy.components.tagger.knowledge import Knowledge
from tweetspacy.components.tagger.lexicon import Lexicon
from tweetspacy.components.tagger.models import ConditionalRandomField
from tweetspacy.components.tagger.words import (
    describe,
    shape_feature,
    spelling_features,
    word_feature,
)

VOCABULARY = 120_000
BATCH = 24
RATE = 0.004
MIN_STEPS = 300
EXTRA_SHARE = 1.5
"""Extra sentences in an epoch, for each main one."""
MAIN_ONLY = 0.1
"""The last part of training sees no extra data."""
FEATURE_DROPOUT = 0.2
WORD_DROPOUT = 1.0
"""A word seen `n` times loses its own vector with probability `this / (this + n)`."""
UNKNOWN = 0.1
"""How much of that time it also loses all outside knowledge, as an unknown word does."""
CASINGS: dict[Callable[[str], str], float] = {
    str: 0.78,
    str.lower: 0.13,
    str.upper: 0.06,
    str.capitalize: 0.03,
}
_EXTRA = "Xextra"


class _Features:
    """Each token's feature numbers, drawn afresh with dropout and another letter case."""

    def __init__(self, corpus: Corpus, knowledge: Knowledge) -> None:
        self.numbers = {"": 0, _EXTRA: 1}
        self.keys = [describe(text)[0] for text in corpus.texts]
        self.shapes = self._number(
            [[shape_feature(describe(case(text))[1]) for case in CASINGS] for text in corpus.texts]
        )
        self.own = self._number([[word_feature(key)] for key in self.keys])
        self.spelling = self._number([spelling_features(key) for key in self.keys])
        self.outside = self._number([knowledge.features(key) for key in self.keys])
        counts = np.bincount(self.own[corpus.words, 0])[self.own]
        self.rarity = WORD_DROPOUT / (WORD_DROPOUT + counts)

    def _number(self, rows: list[list[str]]) -> np.ndarray:
        table = np.zeros((len(rows), max(map(len, rows))), dtype=np.int32)
        for target, row in zip(table, rows, strict=True):
            target[: len(row)] = [self.numbers.setdefault(name, len(self.numbers)) for name in row]
        return table

    def draw(
        self, words: np.ndarray, casing: np.ndarray, extra: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        luck = rng.random((len(words), 1)) / self.rarity[words]
        shared = np.hstack([self.spelling[words], self.outside[words] * (luck > UNKNOWN)])
        shared *= rng.random(shared.shape, dtype=np.float32) > FEATURE_DROPOUT
        own = self.own[words] * (luck > 1)
        return np.column_stack([own, shared, self.shapes[words, casing], extra])


def train_crf(
    corpus: Corpus,
    knowledge: Knowledge,
    epochs: int,
    seed: int,
    on_progress: Callable[[int, int], None],
) -> ConditionalRandomField:
    rng = np.random.default_rng(seed)
    features = _Features(corpus, knowledge)
    net = network.Network(len(features.numbers), len(corpus.labels), seed)
    epochs = max(epochs, MIN_STEPS // -(-corpus.main // BATCH))
    batches = list(_batches(corpus, epochs, rng))
    for step, sentences in enumerate(batches):
        starts, ends = corpus.offsets[sentences], corpus.offsets[sentences + 1]
        tokens = np.concatenate(list(map(np.arange, starts, ends, strict=True)))
        lengths = ends - starts
        casing = rng.choice(len(CASINGS), len(sentences), p=list(CASINGS.values()))
        extra = (sentences >= corpus.main).repeat(lengths)
        drawn = features.draw(corpus.words[tokens], casing.repeat(lengths), extra, rng)
        net.learn(drawn, corpus.gold[tokens], lengths, RATE * (1 - step / len(batches)))
        on_progress(step + 1, len(batches))
    return _export(net, corpus, *_fold(net.vectors, features, knowledge))


def _batches(corpus: Corpus, epochs: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    extra = rng.permutation(np.arange(corpus.main, len(corpus.offsets) - 1))
    for epoch in range(epochs):
        taken = int(EXTRA_SHARE * corpus.main) if epoch < (1 - MAIN_ONLY) * epochs else 0
        extra = np.roll(extra, taken)
        order = rng.permutation(np.concatenate([np.arange(corpus.main), extra[:taken]]))
        yield from np.array_split(order, -(-len(order) // BATCH))


def _fold(
    vectors: np.ndarray, features: _Features, knowledge: Knowledge
) -> tuple[list[str], np.ndarray]:
    """The features that ship: shapes, affixes, and one summed vector for each known word."""
    numbers = features.numbers
    names = list(numbers)
    kept = np.float32(1 - FEATURE_DROPOUT)
    shapes = np.unique(features.shapes)
    affixes = np.setdiff1d(features.spelling, [0])
    keys = list(dict.fromkeys(chain(features.keys, knowledge.vocabulary(VOCABULARY))))
    words = vectors[[numbers.get(word_feature(key), 0) for key in keys]]
    for vector, key in zip(words, keys, strict=True):
        found = [numbers.get(name, 0) for name in spelling_features(key) + knowledge.features(key)]
        vector += kept * vectors[found].sum(axis=0)
    shipped = [*(names[number] for number in (*shapes, *affixes)), *map(word_feature, keys)]
    return shipped, np.vstack([vectors[shapes], kept * vectors[affixes], words])


def _export(
    net: network.Network, corpus: Corpus, names: list[str], vectors: np.ndarray
) -> ConditionalRandomField:
    weights = net.hidden.get_param("W").T.reshape(-1, network.DIMENSIONS, network.HIDDEN)
    # Coarser steps than a byte allows cost no accuracy, and compress better.
    vector_step = max(np.abs(vectors).max() / 127, vectors.std() / 5, 1e-6)
    weight_step = np.abs(weights).max() / 127
    units = 256
    tags, upos = map(list, zip(*corpus.labels, strict=True))
    return ConditionalRandomField(
        tags,
        upos,
        net.chain + np.append(net.output.get_param("b"), np.float32(0)),
        Lexicon.build(names, vectors / vector_step),
        projection=(weights / weight_step).round().astype(np.int8).transpose(1, 0, 2).copy(),
        step=float(vector_step * weight_step * units),
        offset=(net.hidden.get_param("b") * units).round().astype(np.int16),
        edges=np.zeros((network.WINDOW, network.HIDDEN), np.float32),
        output=net.output.get_param("W") / units,
    )
