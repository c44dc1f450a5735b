"""`train classifier` beside TF-IDF with logistic regression, on TweetEval and the airline tweets.

    python benchmarks/accuracy/classifier.py DATA/tweeteval/datasets DATA/airline/Tweets.csv

`--labels 200` draws that many training texts at random, five times, and `--labels 0` takes all.
Settings were chosen with `--split dev`. Stance has a model for each of its five targets.
"""

import argparse
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import Pipeline, make_pipeline, make_union

import tweetspacy
from tweetspacy import classification
from tweetspacy.components.classifier.task import add_classifier
from tweetspacy.readers import read_table

TARGETS = ("abortion", "atheism", "climate", "feminist", "hillary")
# The classes whose F1 the TweetEval leaderboard averages, where that is not all of them.
LEADERBOARD = {"irony": ["1"], "stance": ["1", "2"]}
DRAWS = 5


class Part(NamedTuple):
    texts: list[str]
    classes: list[str]

    def take(self, rows: Sequence[int]) -> "Part":
        return Part(*([column[row] for row in rows] for column in self))


System = Callable[[Part, list[str]], Sequence[str]]


def tweeteval(folder: Path, split: str) -> tuple[Part, Part]:
    def lines(name: str) -> list[str]:
        return (folder / f"{name}.txt").read_text("utf-8").removesuffix("\n").split("\n")

    names = ("train", "val" if split == "dev" else "test")
    train, test = (Part(lines(f"{name}_text"), lines(f"{name}_labels")) for name in names)
    return train, test


def airline(path: Path, split: str) -> tuple[Part, Part]:
    """The distinct negative tweets by their reason: 3/5 are train, 1/5 dev and 1/5 test."""
    reasons = {row["text"]: row["negativereason"] for _, row in read_table(path)}
    texts = [text for text, reason in reasons.items() if reason]
    whole = Part(texts, [reasons[text] for text in texts])
    fifths = np.array([zlib.crc32(text.encode()) % 5 for text in whole.texts])
    held = fifths == (3 if split == "dev" else 4)
    return whole.take(np.flatnonzero(fifths < 3)), whole.take(np.flatnonzero(held))


def tasks(folder: Path, tweets: Path, split: str) -> Iterator[tuple[str, list[tuple[Part, Part]]]]:
    for name in ("irony", "hate"):
        yield name, [tweeteval(folder / name, split)]
    yield "stance", [tweeteval(folder / "stance" / target, split) for target in TARGETS]
    yield "airline", [airline(tweets, split)]
    yield "emotion", [tweeteval(folder / "emotion", split)]


def tfidf(**settings: str) -> Pipeline:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_pipeline(make_union(words, letters), LogisticRegression(C=3, **settings))


def peer(**settings: str) -> System:
    return lambda train, texts: tfidf(**settings).fit(*train).predict(texts)


def ours(config: str) -> System:
    nlp = tweetspacy.load(config)
    add_classifier(nlp, "own")
    nlp.select_pipes(enable="own")

    def run(train: Part, texts: list[str]) -> list[str]:
        labels = tuple(sorted(set(train.classes)))
        targets = (np.array(train.classes)[:, None] == labels).astype(float)
        classification.train(nlp, "own", classification.Labelled(train.texts, labels, targets))
        return [max(labels, key=doc.cats.__getitem__) for doc in nlp.pipe(texts)]

    return run


def score(system: System, name: str, parts: list[tuple[Part, Part]], labels: int) -> float:
    """Macro F1 with few labels, and the leaderboard's measure with all."""
    scores = []
    for seed in range(DRAWS if labels else 1):
        truth, found = [], []
        for train, test in parts:
            rows = np.random.default_rng(seed).permutation(len(train.texts))[: labels or None]
            truth += test.classes
            found += list(system(train.take(rows), test.texts))
        classes = None if labels else LEADERBOARD.get(name)
        scores.append(f1_score(truth, found, labels=classes, average="macro"))
    return 100 * fmean(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweeteval", type=Path)
    parser.add_argument("airline", type=Path)
    parser.add_argument("--labels", type=int, default=200)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--config", nargs="+", default=["default"])
    parser.add_argument("--no-peers", action="store_true")
    given = parser.parse_args()
    data = dict(tasks(given.tweeteval, given.airline, given.split))
    systems = {f"`{config}`": ours(config) for config in given.config}
    if not given.no_peers:
        systems |= {"TF-IDF": peer(), "TF-IDF, classes balanced": peer(class_weight="balanced")}
    print(f"| System | {' | '.join(data)} | Mean without emotion |\n{'|---' * (len(data) + 2)}|")
    for title, system in systems.items():
        row = [score(system, name, parts, given.labels) for name, parts in data.items()]
        cells = " | ".join(f"{value:.1f}" for value in (*row, fmean(row[:-1])))
        print(f"| {title} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
