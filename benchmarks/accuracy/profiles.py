"""Author profiles on the PAN 2017 Arabic set: python profiles.py PAN_DIR [PART...]

Parts: shipped, split, folds, paper. All run by default, and each row is a line of JSON.
This file is not `profile.py`, which would hide the standard module that spaCy imports.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import hstack
from scipy.stats import binomtest
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.svm import LinearSVC

import tweetspacy
from tweetspacy.components.profile.labels import duplicate_groups
from tweetspacy.components.profile.model import Profiler, best
from tweetspacy.components.profile.task import FACTORY, score
from tweetspacy.components.profile.text import FORMS
from tweetspacy.readers.authors import Author, read_labelled_authors

TRAITS = ("variety", "gender")
FOLDS = 5
RIVALS = {"PAN 2017 winner": str, "PAN 2017 winner, Arabic-only text": FORMS["arabic"]}

Row = dict[str, Any]
Guesses = dict[str, np.ndarray]


def split(folder: Path) -> tuple[list[Author], list[Author]]:
    """The 1,800 training authors and the 600 test authors."""
    parts: tuple[list[Author], list[Author]] = ([], [])
    for author in read_labelled_authors([folder]):
        parts[int(sha256(author.name.encode()).hexdigest(), 16) % 4 == 0].append(author)
    return parts


def truth(authors: Sequence[Author]) -> Guesses:
    return {trait: np.array([author.labels[trait] for author in authors]) for trait in TRAITS}


class Winner:
    """Basile et al. (2017): a linear SVM on sublinear TF-IDF of word 1-2 and character 3-5-grams.

    Counting is apart from fitting, so that cross-validation need count only once.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.counters = [
            CountVectorizer(ngram_range=(1, 2), min_df=2),
            CountVectorizer(analyzer="char", ngram_range=(3, 5), min_df=2),
        ]
        self.counts = [counter.fit_transform(texts) for counter in self.counters]

    def fit(self, labels: Guesses, rows: Any = slice(None)) -> "Winner":
        counts = [matrix[rows] for matrix in self.counts]
        self.kept = [np.flatnonzero(matrix.getnnz(axis=0) >= 2) for matrix in counts]
        self.weighers = [
            TfidfTransformer(sublinear_tf=True).fit(matrix[:, kept])
            for matrix, kept in zip(counts, self.kept, strict=True)
        ]
        features = self._features(counts)
        self.svms = {t: LinearSVC(random_state=0).fit(features, labels[t][rows]) for t in TRAITS}
        return self

    def predict(self, texts: Sequence[str]) -> Guesses:
        return self.predict_counts([counter.transform(texts) for counter in self.counters])

    def predict_counts(self, counts: Sequence[Any]) -> Guesses:
        features = self._features(counts)
        return {trait: svm.predict(features) for trait, svm in self.svms.items()}

    def _features(self, counts: Sequence[Any]) -> Any:
        parts = zip(counts, self.kept, self.weighers, strict=True)
        return hstack([weigher.transform(m[:, kept]) for m, kept, weigher in parts], "csr")


def percent(right: np.ndarray) -> float:
    return round(100 * float(right.mean()), 1)


def accuracies(guesses: Guesses, labels: Guesses) -> Row:
    return {trait: percent(guesses[trait] == labels[trait]) for trait in TRAITS}


def ours(train: Sequence[Author], test: Sequence[Author]) -> Guesses:
    model = Profiler.fit([author.text for author in train], [author.labels for author in train])
    found = list(map(best, model.predict([author.text for author in test])))
    return {trait: np.array([labels[trait] for labels in found]) for trait in TRAITS}


def shipped(train: list[Author], test: list[Author]) -> Iterator[Row]:
    """The models that were trained on other data, on all of an author's tweets or the first few."""
    for config, tweets in [("abbassi", 100), *(("arabic", n) for n in (100, 20, 5, 1))]:
        nlp = tweetspacy.load(config)
        cut = [replace(author, tweets=author.tweets[:tweets]) for author in test]
        scores = score(cut, nlp)["variety"]
        profiles = nlp.get_pipe(FACTORY).predict([author.text for author in cut])
        shares = [found["variety"] for found in profiles]
        claimed = np.array([max(share.values()) for share in shares if len(share) > 1])
        yield {"system": config, "tweets": tweets, **scores, "confidence": percent(claimed)}


def on_split(train: list[Author], test: list[Author]) -> Iterator[Row]:
    yield {"system": "tweetspacy", **accuracies(ours(train, test), truth(test))}
    for name, clean in RIVALS.items():
        rival = Winner([clean(author.text) for author in train]).fit(truth(train))
        guesses = rival.predict([clean(author.text) for author in test])
        yield {"system": name, **accuracies(guesses, truth(test))}


def on_folds(train: list[Author], test: list[Author]) -> Iterator[Row]:
    """Cross-validation on the training authors. `p` is from McNemar's exact test against ours."""
    labels, texts = truth(train), [author.text for author in train]
    strata = np.char.add(labels["variety"], labels["gender"])
    splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=1)
    folds = list(splitter.split(texts, strata, duplicate_groups(texts)))
    order = np.concatenate([held for _, held in folds]).argsort()

    def pooled(parts: list[Guesses]) -> Guesses:
        return {trait: np.concatenate([part[trait] for part in parts])[order] for trait in TRAITS}

    own = pooled([ours(*([train[i] for i in rows] for rows in fold)) for fold in folds])
    yield {"system": "tweetspacy", **accuracies(own, labels)}
    for name, clean in RIVALS.items():
        rival = Winner(list(map(clean, texts)))
        other = pooled(
            [
                rival.fit(labels, seen).predict_counts([matrix[held] for matrix in rival.counts])
                for seen, held in folds
            ]
        )
        p = {t: mcnemar(own[t] == labels[t], other[t] == labels[t]) for t in TRAITS}
        yield {"system": name, **accuracies(other, labels), "p": p}


def mcnemar(first: np.ndarray, second: np.ndarray) -> float:
    return round(binomtest(int((first & ~second).sum()), int((first ^ second).sum())).pvalue, 4)


def paper(train: list[Author], test: list[Author]) -> Iterator[Row]:
    """Tables 3 and 4 of Abbassi et al.: each classifier and their stack, on each feature set."""
    recipe, labels = tweetspacy.load("abbassi").get_pipe(FACTORY).recipe, truth(test)
    words, chars = recipe.views
    for name, views in {"words": [words], "characters": [chars], "both": [words, chars]}.items():
        texts, profiles = [author.text for author in train], [author.labels for author in train]
        model = Profiler.fit(texts, profiles, replace(recipe, views=views))
        counts = [space.counts([author.text for author in test]) for space in model.spaces]
        features, stacked = (
            model.classifier.features(counts),
            model.classifier.probabilities(counts),
        )
        for i, (trait, names) in enumerate(model.traits.items()):
            alone = [base.probabilities(features) for base in model.classifier.stacks[i].bases]
            tables = zip([*recipe.learners, "stack"], [*alone, stacked[i]], strict=True)
            right = {
                k: np.array(names)[table.argmax(axis=1)] == labels[trait] for k, table in tables
            }
            yield {"features": name, "trait": trait, **{k: percent(r) for k, r in right.items()}}


PARTS = {"shipped": shipped, "split": on_split, "folds": on_folds, "paper": paper}

if __name__ == "__main__":
    authors = split(Path(sys.argv[1]))
    for part in sys.argv[2:] or PARTS:
        for row in PARTS[part](*authors):
            print(json.dumps({"part": part, **row}), flush=True)
