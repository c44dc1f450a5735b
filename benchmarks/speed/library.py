"""Rows, outside components and `train classifier`: python library.py TWEETS [ROW...] [--texts N]

`to_rows` stands beside `nlp.pipe`, and `train` beside scikit-learn's TF-IDF of word and letter
n-grams with logistic regression. Each runs in a new process, on one thread. The classifiers learn
model-labelled sentiment. `outside` is a worker's time with one idle component more.
"""

import argparse
import csv
import os
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import TWEETSPACY, measure, report

from tweetspacy.readers import read_texts

START = "import csv, sys; _, *rows = csv.reader(open(sys.argv[1], newline='', encoding='utf-8'))\n"
START += "texts, labels = zip(*rows)\n"
PIPE = START + "import tweetspacy\nfor doc in tweetspacy.load().pipe(texts): pass"
TO_ROWS = START + "import tweetspacy\ntweetspacy.to_rows(texts)"
PEER = f"""{START}
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
make_pipeline(make_union(words, letters), LogisticRegression(C=3)).fit(texts, labels)
"""
ROUNDS = 5


def write_labelled(texts: list[str], path: Path) -> None:
    import tweetspacy

    nlp = tweetspacy.load()
    nlp.select_pipes(enable="tweet_sentiment")
    with path.open("w", newline="", encoding="utf-8") as stream:
        rows = ((row["text"], row["sentiment"]) for row in tweetspacy.to_rows(texts, nlp))
        csv.writer(stream).writerows([("text", "label"), *rows])


def compare(row: str, texts: int, ours: list[object], theirs: list[object]) -> None:
    costs = []
    for words in (ours, theirs):
        before = os.times()
        cost = measure(*words)
        used = sum(os.times()[2:4]) - sum(before[2:4])
        costs.append({"cpu_s": round(used, 1), "seconds": cost.seconds, "mb": cost.process_mb})
    ratio = round(costs[0]["cpu_s"] / costs[1]["cpu_s"], 2)
    report(row, texts=texts, ratio=ratio, ours=costs[0], beside=costs[1])


def outside(texts: list[str]) -> None:
    from spacy.language import Language

    import tweetspacy
    from tweetspacy.components.base import ArrayPipe, Batch
    from tweetspacy.corpus.annotator import Annotator

    class Idle(ArrayPipe):
        def mark(self, batch: Batch) -> None:
            pass

    Language.factory("on_batch", func=lambda nlp, name: Idle(nlp.vocab, name))
    Language.component("on_docs", func=lambda doc: doc)
    # Two batches, since work that is shared within a batch is kept until the next one.
    tweets = [(n, text, "en") for n, text in enumerate(texts[:2000])]
    added = ("none", "on_batch", "on_docs")
    annotators = {
        name: Annotator(tweetspacy.load("default", {"tweetspacy.add": [name] * (name != "none")}))
        for name in added
    }
    best = dict.fromkeys(added, float("inf"))
    for _ in range(ROUNDS):
        for name, annotator in annotators.items():
            start = time.process_time()
            annotator.annotate(tweets[::2])
            annotator.annotate(tweets[1::2])
            best[name] = min(best[name], (time.process_time() - start) / len(tweets) * 1e6)
    report("outside", **{f"{name}_us": round(value, 1) for name, value in best.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("rows", nargs="*", default=["outside", "to_rows", "train"])
    parser.add_argument("--texts", type=int, default=300_000)
    given = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    texts = list(dict.fromkeys(islice(read_texts([given.tweets]), 2 * given.texts)))[: given.texts]
    if "outside" in given.rows:
        outside(texts)
    with TemporaryDirectory() as scratch:
        table, python = Path(scratch, "labelled.csv"), [sys.executable, "-c"]
        write_labelled(texts, table)
        if "to_rows" in given.rows:
            compare("to_rows", len(texts), [*python, TO_ROWS, table], [*python, PIPE, table])
        if "train" in given.rows:
            train = [*TWEETSPACY, "train", "classifier", table, "--output", Path(scratch, "model")]
            compare("train", len(texts), train, [*python, PEER, table])


if __name__ == "__main__":
    main()
