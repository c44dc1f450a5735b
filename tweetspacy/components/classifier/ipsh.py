"""IPSH: Informative words, Parts of speech, Statistics and High-frequency words, stacked.

Each of the four views has a base classifier of its own. A second-level classifier decides from
their out-of-fold probabilities.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from spacy.attrs import ORTH, POS
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.parts_of_speech import IDS
from spacy.vocab import Vocab

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.classifier.features import HANDLE, LINK, canonical
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.errors import ConfigError, ModelError
from tweetspacy.learning.examples import THRESHOLD, Labelled
from tweetspacy.learning.stacking import Stack

VIEWS = ("informative words", "POS tags", "statistics", "frequent words")
STATISTICS = ("number", "hashtag", "mention", "url", "wh-word")
N_INFORMATIVE = 1000
N_FREQUENT = 50

_TAG_IDS = np.array(range(IDS["ADJ"], IDS["X"] + 1), dtype=np.uint64)
_WH_WORDS = frozenset(("what", "when", "where", "which", "who", "whom", "whose", "why", "how"))


def read_token(token: str) -> tuple[str, str]:
    """A token's class, and its word if the paper's pre-processing keeps it."""
    word = canonical(token)
    special = {LINK: "url", HANDLE: "mention"}.get(word)
    kind = special or ("wh-word" if word in _WH_WORDS else kind_of(token))
    return kind, word if kind == "word" and len(word) > 3 and word not in STOP_WORDS else ""


class Reading(NamedTuple):
    """What the views are made from, a row a text."""

    words: list[list[str]]
    tags: np.ndarray
    statistics: np.ndarray

    @classmethod
    def of(cls, batch: Batch) -> Self:
        orths, tags = batch.read(ORTH, POS).T
        if len(tags) and not tags.any():
            raise ConfigError("IPSH reads POS tags. Put tweet_tagger before it in the pipeline.")
        keys: list[int] = orths.tolist()
        types = {key: read_token(batch.vocab.strings[key]) for key in set(keys)}
        tokens = [types[key] for key in keys]
        # A tagger may tag a real link and the placeholder HTTPURL differently.
        tags[[kind == "url" for kind, _ in tokens]] = IDS["X"]
        tags[[kind == "mention" for kind, _ in tokens]] = IDS["PROPN"]
        tag_counts = [
            own.sum(axis=0) for own in np.split(tags[:, None] == _TAG_IDS, batch.offsets[1:-1])
        ]
        return cls(
            [[word for _, word in own if word] for own in batch.split(tokens)],
            np.array(tag_counts, dtype=np.float32),
            _count([[kind for kind, _ in own] for own in batch.split(tokens)], STATISTICS),
        )


@dataclass(frozen=True)
class Views:
    """The two word lists that turn a `Reading` into the four matrices of `VIEWS`."""

    informative: Sequence[str]
    frequent: Sequence[str]

    @classmethod
    def fit(cls, reading: Reading, answers: np.ndarray) -> Self:
        """Informative words have the most TF-IDF weight in the informative tweets."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        counts = Counter(word for words in reading.words for word in words)
        if not counts:
            raise ModelError("IPSH needs words of four letters or more, and the texts have none.")
        vectorizer = TfidfVectorizer(analyzer=list)
        weights = vectorizer.fit_transform(reading.words).T @ answers
        best = np.argsort(-weights, kind="stable")[:N_INFORMATIVE]
        frequent = [word for word, _ in counts.most_common(N_FREQUENT)]
        return cls(vectorizer.get_feature_names_out()[best].tolist(), frequent)

    def __call__(self, reading: Reading) -> list[np.ndarray]:
        informative = _count(reading.words, self.informative)
        return [informative, reading.tags, reading.statistics, _count(reading.words, self.frequent)]


@dataclass(frozen=True)
class IpshModel:
    """A trained IPSH ensemble for one yes-or-no label."""

    labels: tuple[str, ...]
    views: Views
    stack: Stack
    exclusive = False
    pin = None

    @classmethod
    def fit(cls, data: Labelled[Any], batch: Batch, base: str | Sequence[str], top: str) -> Self:
        """`base` names one classifier for all views, or one for each."""
        from scipy.sparse import csr_matrix

        learners = [base] * len(VIEWS) if isinstance(base, str) else list(base)
        if len(learners) != len(VIEWS):
            raise ConfigError(f"Give one base classifier, or one for each of: {', '.join(VIEWS)}.")
        reading = Reading.of(batch)
        answers = (data.targets[:, 0] >= THRESHOLD).astype(int)
        views = Views.fit(reading, answers)
        matrices = [csr_matrix(view) for view in views(reading)]
        return cls(data.labels, views, Stack.fit(learners, top, matrices, answers))

    @classmethod
    def from_file(cls, file: ModelFile) -> Self:
        stack = Stack.from_arrays(file.arrays, "ipsh", len(VIEWS))
        return cls(tuple(file.data["labels"]), Views(**file.data["views"]), stack)

    def to_file(self, kind: str) -> ModelFile:
        data = {"method": "ipsh", "labels": self.labels, "views": vars(self.views)}
        return ModelFile(kind, data, self.stack.to_arrays("ipsh"))

    def predictor(self, vocab: Vocab, encoder: object) -> Self:
        return self

    def __call__(self, batch: Batch) -> np.ndarray:
        return self.stack.probabilities(self.views(Reading.of(batch)))[:, 1:]


def _count(rows: Sequence[Iterable[str]], vocabulary: Sequence[str]) -> np.ndarray:
    columns = {word: column for column, word in enumerate(vocabulary)}
    counts = np.zeros((len(rows), len(columns)), dtype=np.float32)
    for row, words in zip(counts, rows, strict=True):
        for word in words:
            if word in columns:
                row[columns[word]] += 1
    return counts
