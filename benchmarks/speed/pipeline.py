"""The pipeline and the tokenizer beside their peers: python pipeline.py TWEETS [ROW...]

Each contender gets a new process, so its caches are cold. One invented tweet first pays for
start-up, which is reported apart. Contenders take turns, and each one's median is kept.
en_core_web_sm reads a tenth of the texts, since its time a text does not fall as it goes.
RELEASED_PYTHON may name an interpreter that has tweetspacy 0.1.0.
"""

import json
import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import islice
from statistics import median
from typing import Any

WARM_UP = "sooo scared of the flooding tmrw, realy #StaySafe :( https://example.org"
TWEETS = 50_000
ONE_AT_A_TIME = 10_000
ROUNDS = int(os.environ.get("ROUNDS", 3))
RELEASED = os.environ.get("RELEASED_PYTHON")
PEERS = {
    "nlp.pipe": ["en_core_web_sm", *["released"] * bool(RELEASED)],
    "nlp(text)": ["en_core_web_sm"],
    "tokenize": ["nltk"],
    "make_doc": ["blank"],
}


def build(row: str, contender: str) -> Callable[[list[str]], Any]:
    import spacy

    import tweetspacy

    if row == "tokenize":
        from nltk.tokenize import TweetTokenizer

        split = TweetTokenizer().tokenize if contender == "nltk" else tweetspacy.tokenize
        return lambda texts: map(split, texts)
    if contender == "en_core_web_sm":
        nlp = spacy.load(contender, exclude=["parser"])
        nlp.enable_pipe("senter")
    else:
        nlp = spacy.blank("en") if contender == "blank" else tweetspacy.load()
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


def in_new_process(row: str, contender: str, texts: list[str]) -> dict[str, float]:
    python = RELEASED if contender == "released" else sys.executable
    job = json.dumps([row, contender, texts[::10] if contender == "en_core_web_sm" else texts])
    return json.loads(subprocess.check_output([python, __file__], input=job.encode()))


def main(path: str, *rows: str) -> None:
    from tweetspacy.readers import read_texts

    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    texts = list(islice(dict.fromkeys(read_texts([path])), TWEETS))
    for row in rows or PEERS:
        chosen = texts[:ONE_AT_A_TIME] if row == "nlp(text)" else texts
        names = ["tweetspacy", *PEERS[row]]
        rounds = [{n: in_new_process(row, n, chosen) for n in names} for _ in range(ROUNDS)]
        found = {
            name: {unit: median(own[name][unit] for own in rounds) for unit in rounds[0][name]}
            for name in names
        }
        ours = found["tweetspacy"]["us_a_tweet"]
        ratios = {peer: round(found[peer]["us_a_tweet"] / ours, 2) for peer in PEERS[row]}
        print(json.dumps({"row": row, "ratios": ratios, **found}), flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        print(json.dumps(time_one(*json.load(sys.stdin))))
