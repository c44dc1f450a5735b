"""The pipeline and the tokenizer beside their peers: python pipeline.py TWEETS [ROW...]

Each contender gets a new process, so its caches are cold, and the same distinct texts. One
invented tweet first pays for start-up, which is reported apart. A short run is at the mercy of a
shared machine, so runs are repeated, each in a new process, for 40 seconds, and the median is kept.
"""

import json
import multiprocessing
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import islice
from statistics import median
from typing import Any

from tweetspacy.readers import read_texts

WARM_UP = "sooo scared of the flooding tmrw, realy #StaySafe :( https://example.org"
TWEETS = 50_000
ONE_AT_A_TIME = 10_000
SECONDS = 40
MOST_RUNS = 5
ROWS = {
    "nlp.pipe": ("tweetspacy", "en_core_web_sm"),
    "nlp(text)": ("tweetspacy", "en_core_web_sm"),
    "tokenize": ("tweetspacy", "nltk"),
    "make_doc": ("tweetspacy", "blank"),
}


def build(row: str, contender: str) -> Callable[[list[str]], Any]:
    import spacy

    import tweetspacy

    if row == "tokenize":
        from nltk.tokenize import TweetTokenizer

        split = tweetspacy.tokenize if contender == "tweetspacy" else TweetTokenizer().tokenize
        return lambda texts: map(split, texts)
    nlp = {
        "tweetspacy": tweetspacy.load,
        "en_core_web_sm": lambda: spacy.load("en_core_web_sm", exclude=["parser", "ner"]),
        "blank": lambda: spacy.blank("en"),
    }[contender]()
    if row == "nlp.pipe":
        return nlp.pipe
    return lambda texts: map(nlp if row == "nlp(text)" else nlp.make_doc, texts)


def time_one(row: str, contender: str, texts: list[str]) -> dict[str, float]:
    start = time.perf_counter()
    work = build(row, contender)
    deque(work([WARM_UP]), 0)
    ready = time.perf_counter()
    deque(work(texts), 0)
    microseconds = (time.perf_counter() - ready) / len(texts) * 1e6
    return {"start_up_s": round(ready - start, 2), "us_a_tweet": round(microseconds, 1)}


def median_run(row: str, contender: str, texts: list[str]) -> dict[str, Any]:
    runs: list[dict[str, float]] = []
    deadline = time.perf_counter() + SECONDS
    while len(runs) < MOST_RUNS and time.perf_counter() < deadline:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            runs.append(pool.apply(time_one, (row, contender, texts)))
    medians = {name: median(run[name] for run in runs) for name in runs[0]}
    return medians | {"runs": [run["us_a_tweet"] for run in runs]}


def main(path: str, *rows: str) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    texts = list(islice(dict.fromkeys(read_texts([path])), TWEETS))
    for row in rows or ROWS:
        chosen = texts[:ONE_AT_A_TIME] if row == "nlp(text)" else texts
        found = {contender: median_run(row, contender, chosen) for contender in ROWS[row]}
        ours, theirs = (times["us_a_tweet"] for times in found.values())
        print(json.dumps({"row": row, "ratio": round(theirs / ours, 1), **found}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
