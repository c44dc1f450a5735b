"""Estimate the generative hidden Markov model of Narayanasamy et al. (2022), section 6.2."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np

from tweetspacy.components.tagger.corpus import Corpus
from tweetspacy.components.tagger.knowledge import Knowledge
from tweetspacy.components.tagger.lexicon import Lexicon
from tweetspacy.components.tagger.models import HiddenMarkovModel, emitter
from tweetspacy.components.tagger.words import (
    describe,
    shape_feature,
    suffix_features,
    word_feature,
)

VOCABULARY = 80_000
TWITTER_KINDS = ("<url>", "<mention>", "<hashtag>", "<emoji>", "<emoticon>")
OWN_STATES = 40
"""This many of the commonest words get states of their own, as each Twitter kind does."""
EXTRA_WEIGHT = 0.1
RECASED = 0.02
SMOOTHING = 3.0
WORD_SMOOTHING = 0.7
SUFFIX_POWER = 0.5
STEP = 0.125


class _BackOff:
    """P(tag | a series of ever narrower word classes), each smoothed towards the one before."""

    def __init__(self, examples: Iterable[tuple[Sequence[str], np.ndarray]], prior: np.ndarray):
        self.prior = prior
        self.parents: dict[str, str | None] = {}
        counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros_like(prior))
        for classes, tags in examples:
            for parent, name in pairwise([None, *classes]):
                assert name is not None
                counts[name] += tags
                self.parents[name] = parent
        self.estimates: dict[str | None, np.ndarray] = {None: prior}
        for name, found in counts.items():
            self.estimates[name] = _smooth(found, self.estimates[self.parents[name]], SMOOTHING)

    def __call__(self, classes: Sequence[str]) -> np.ndarray:
        known = (self.estimates[name] for name in reversed(classes) if name in self.estimates)
        return next(known, self.prior)


def _smooth(counts: np.ndarray, fallback: np.ndarray, strength: float) -> np.ndarray:
    return (counts + strength * fallback) / (counts.sum(axis=-1, keepdims=True) + strength)


def _prefixes(path: str) -> list[str]:
    return [path[:depth] for depth in range(2, len(path) + 2, 2)]


def train_hmm(corpus: Corpus, knowledge: Knowledge) -> HiddenMarkovModel:
    tokens = list(map(describe, corpus.texts))
    in_main = corpus.offsets[corpus.main]
    weights = np.where(np.arange(len(corpus.words)) < in_main, 1, EXTRA_WEIGHT)
    uses = np.bincount(corpus.words[:in_main], minlength=len(tokens)).tolist()
    seen: Counter[str] = Counter()
    for token, count in zip(tokens, uses, strict=True):
        if count:
            seen[emitter(*token, TWITTER_KINDS) or token[0]] += count
    own = {name for name, count in seen.most_common(OWN_STATES) if count >= 30}
    own |= seen.keys() & TWITTER_KINDS
    classes = [emitter(*token, own) for token in tokens]

    # A state is a class and a tag. A pair that only the extra data has falls back to the class "".
    names = sorted({"", *classes})
    class_of = np.array(list(map(names.index, classes)), np.int32)[corpus.words]
    is_state = np.zeros((len(names), len(corpus.labels)), bool)
    is_state[0] = is_state[class_of[:in_main], corpus.gold[:in_main]] = True
    numbers = is_state.cumsum(dtype=np.int32).reshape(is_state.shape) - 1
    path = np.where(is_state, numbers, numbers[0])[class_of, corpus.gold]
    states = [(names[name], tag) for name, tag in np.argwhere(is_state).tolist()]
    columns = np.array([tag for _, tag in states])

    counts = np.zeros((len(tokens), len(corpus.labels)))
    np.add.at(counts, (corpus.words, corpus.gold), weights)
    counts[[bool(name) for name in classes]] = 0
    return HiddenMarkovModel(
        [corpus.labels[tag][0] for tag in columns],
        [corpus.labels[tag][1] for tag in columns],
        _transitions(path, weights, corpus.offsets, columns),
        _emissions(corpus.texts, counts, knowledge),
        step=STEP,
        classes=[name for name, _ in states],
        columns=columns,
    )


def _transitions(
    path: np.ndarray, weights: np.ndarray, offsets: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """Log probabilities of starts, steps and ends, backed off from states to their tags."""
    edge = len(columns)
    counts = np.zeros((edge + 1, edge + 1))
    before = np.roll(path, 1)
    before[offsets[:-1]] = edge
    last = offsets[1:] - 1
    np.add.at(counts, (before, path), weights)
    np.add.at(counts, (path[last], edge), weights[last])
    member = np.eye(columns.max() + 2)[[*columns, -1]]
    overall = counts.sum(axis=0) + 0.1
    within_tag = overall / (overall @ member @ member.T)
    tag_to_tag = _smooth(member.T @ counts @ member, overall @ member / overall.sum(), SMOOTHING)
    tag_to_state = _smooth(member.T @ counts, tag_to_tag @ member.T * within_tag, 10 * SMOOTHING)
    return np.log(_smooth(counts, member @ tag_to_state, 10 * SMOOTHING)).astype(np.float32)


def _emissions(texts: list[str], counts: np.ndarray, knowledge: Knowledge) -> Lexicon:
    """log P(key | tag) and log P(shape | tag), each up to a term that no tag changes."""
    prior = _smooth(counts.sum(axis=0), np.full(counts.shape[1], 1 / counts.shape[1]), 1)
    words: dict[str, np.ndarray] = defaultdict(lambda: np.zeros_like(prior))
    shapes: dict[str, np.ndarray] = defaultdict(lambda: np.zeros_like(prior))
    for text, found in zip(texts, counts, strict=True):
        if found.any():
            key, shape = describe(text)
            words[key] += found
            shapes[shape] += found
            for recased in (text.lower(), text.upper()):
                shapes[describe(recased)[1]] += RECASED * found
    # Unseen words are like rare ones, so a word counts at most once towards its classes.
    types = {key: found / max(found.sum(), 1) for key, found in words.items()}
    by_suffix = _BackOff(((suffix_features(key), tags) for key, tags in types.items()), prior)
    general = by_suffix(suffix_features(""))
    by_cluster = [
        _BackOff(((_prefixes(paths.get(key, "")), tags) for key, tags in types.items()), general)
        for paths in knowledge.paths
    ]

    scores = {
        shape_feature(shape): np.log(_smooth(found, prior, SMOOTHING) / prior)
        for shape, found in shapes.items()
    }
    # A suffix holds the change from the next shorter one, so an unknown word's add up.
    for name, parent in by_suffix.parents.items():
        scores[name] = np.log(by_suffix.estimates[name] / by_suffix.estimates[parent])
    for key in dict.fromkeys(chain(words, knowledge.vocabulary(VOCABULARY))):
        guess = by_suffix(suffix_features(key))
        votes = [
            model(_prefixes(paths[key]))
            for model, paths in zip(by_cluster, knowledge.paths, strict=True)
            if key in paths
        ]
        if votes:
            guess = np.prod(votes, axis=0) ** (1 / len(votes)) * (guess / general) ** SUFFIX_POWER
            guess /= guess.sum()
        if key in words:
            guess = _smooth(words[key], guess, WORD_SMOOTHING)
        scores[word_feature(key)] = np.log(guess / prior)
    return Lexicon.build(list(scores), np.array(list(scores.values())) / STEP)
