"""The IPSH paper's comparisons on WNUT-2020 Task 2, beside its baselines and our default.

    python benchmarks/accuracy/informative.py DATA/wnut

The folder holds train.tsv, valid.tsv and test.tsv. Every model is trained on train.tsv alone.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression

import tweetspacy
from tweetspacy.classification import INFORMATIVE, read_labelled
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.classifier.ipsh import VIEWS, Reading, Views
from tweetspacy.learning import stacking
from tweetspacy.learning.folds import deal
from tweetspacy.learning.metrics import binary_scores

LEARNERS = ("adaboost", "forest", "bagging", "svm")
SPLITS = ("train", "valid", "test")
COLUMNS = {"accuracy": "Acc", "precision": "P", "recall": "R", "f1": "F1", "roc_auc": "AUC"}

Row = tuple[str, str, list[np.ndarray]]
"""Two cells that name a model, and its probabilities on valid and on test."""


class Experiment:
    """The three splits as the paper's views, with each base classifier fitted once."""

    def __init__(self, folder: Path) -> None:
        data = [read_labelled(folder / f"{split}.tsv") for split in SPLITS]
        self.texts = [own.items for own in data]
        self.answers, *self.truths = (own.targets[:, 0].astype(int) for own in data)
        nlp = tweetspacy.load("ipsh")
        nlp.disable_pipe("tweet_informative")
        self.readings = [Reading.of(Batch(list(nlp.pipe(texts)))) for texts in self.texts]
        views = Views.fit(self.readings[0], self.answers)
        by_split = [map(sparse.csr_matrix, views(reading)) for reading in self.readings]
        self.views = list(zip(*by_split, strict=True))
        self.bases = {
            learner: [self.predict(learner, view) for view in self.views] for learner in LEARNERS
        }

    def predict(self, learner: str, splits: list) -> list[np.ndarray]:
        fitted = stacking.fit(learner, splits[0], self.answers)
        return [fitted.probabilities(split) for split in splits[1:]]

    def single_views(self) -> Iterator[Row]:
        for index, view in enumerate(VIEWS):
            yield from ((view, learner, self.bases[learner][index]) for learner in LEARNERS)

    def combinations(self) -> Iterator[Row]:
        folds = deal(self.answers)
        for base in LEARNERS:
            held = [stacking.held_out(base, view[0], self.answers, folds) for view in self.views]
            splits = [np.hstack(own) for own in (held, *zip(*self.bases[base], strict=True))]
            yield from ((base, top, self.predict(top, splits)) for top in LEARNERS)

    def others(self) -> Iterator[Row]:
        counter = CountVectorizer(analyzer=list).fit(self.readings[0].words)
        bags = [counter.transform(reading.words) for reading in self.readings]
        yield "bag of words", "svm", self.predict("svm", bags)
        pairs = zip(self.views[0], self.views[2], strict=True)
        joined = [sparse.hstack(pair, format="csr") for pair in pairs]
        yield "informative words and statistics", "svm", self.predict("svm", joined)
        weigher = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True).fit(self.texts[0])
        train, *rest = map(weigher.transform, self.texts)
        logistic = LogisticRegression(C=10, max_iter=1000).fit(train, self.answers)
        yield "TF-IDF of words and bigrams", "logistic", [*map(logistic.predict_proba, rest)]
        for config in ("ipsh", "default"):
            nlp = tweetspacy.load(config)
            cats = [[[doc.cats[INFORMATIVE]] for doc in nlp.pipe(own)] for own in self.texts[1:]]
            yield f"`{config}` config", "as shipped", [*map(np.array, cats)]

    def show(self, first: str, second: str, rows: Iterator[Row]) -> None:
        print(f"\n| {first} | {second} | Valid F1 | Test {' | '.join(COLUMNS.values())} |")
        print("|---" * (3 + len(COLUMNS)) + "|")
        for *names, chances in rows:
            valid, test = (
                binary_scores(t, p[:, -1]) for t, p in zip(self.truths, chances, strict=True)
            )
            figures = [f"{100 * value:.1f}" for value in (valid["f1"], *map(test.get, COLUMNS))]
            print(f"| {' | '.join(names + figures)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    experiment = Experiment(parser.parse_args().folder)
    experiment.show("View", "Classifier", experiment.single_views())
    experiment.show("Base", "Second level", experiment.combinations())
    experiment.show("Features", "Classifier", experiment.others())


if __name__ == "__main__":
    main()
