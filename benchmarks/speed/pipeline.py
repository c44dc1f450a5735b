"""The pipeline and the tokenizer beside their peers: python pipeline.py TWEETS [COUNT]

Each contender gets a new process, so its caches are cold, and the same distinct texts. One
invented tweet first pays for start-up, which is reported apart.
"""

import json
import multiprocessing
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any

from tweetspacy.readers import read_texts

WARM_UP = "sooo scared of the flooding tmrw, realy #StaySafe :( https://example.org"
ONE_AT_A_TIME = 10_000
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


def main(path: str, count: int = 50_000) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    texts = list(islice(dict.fromkeys(read_texts([path])), count))
    for row, contenders in ROWS.items():
        chosen = texts[:ONE_AT_A_TIME] if row == "nlp(text)" else texts
        found = {}
        for contender in contenders:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                found[contender] = pool.apply(time_one, (row, contender, chosen))
        ours, theirs = (times["us_a_tweet"] for times in found.values())
        print(json.dumps({"row": row, "ratio": round(theirs / ours, 1), **found}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
