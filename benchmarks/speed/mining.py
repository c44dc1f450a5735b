"""Time `tweetspacy.mining.mine` beside pyfim and mlxtend, from the same Python lists.

Usage: python benchmarks/speed/mining.py DATA, where DATA holds covid/ and fimi/.
Prints JSON. A time is the best of a few runs, in seconds of one core. Every tool starts from the
items and ends with a list of tuples, so `mine` is timed with the iteration of its result.
"""

import csv
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fim
import pandas
from mlxtend.frequent_patterns import fpgrowth
from mlxtend.preprocessing import TransactionEncoder
from spacy.lang.en.stop_words import STOP_WORDS

from tweetspacy.mining import mine

# For each data set: (minimum count, maximum length). mlxtend runs only the first, for time.
CASES: dict[str, list[tuple[int, int | None]]] = {
    "london": [(1000, None), (100, 4), (20, 4), (10, 4)],
    "retail": [(882, None), (88, None), (9, None)],
    "T10I4D100K": [(1000, None), (100, None), (10, None)],
    "mushroom": [(3250, None), (1625, None), (812, None), (406, None)],
    "chess": [(2877, None), (2557, None), (2237, None), (1598, None)],
}
FIRST_CALL = """
import time
from tweetspacy.mining import mine
start = time.perf_counter()
mine([[1, 2]], min_count=1)
print(time.perf_counter() - start)
"""


def read_london(data: Path) -> list[list[str]]:
    """Each tweet's distinct words and hashtags, without stop words, links and mentions."""
    baskets = []
    for path in sorted((data / "covid").glob("london-*.csv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as stream:
            for row in csv.DictReader(stream):
                words = re.findall(
                    r"#?\w{3,}", re.sub(r"https?://\S+|@\w+", "", row["text"].lower())
                )
                baskets.append([word for word in dict.fromkeys(words) if word not in STOP_WORDS])
    return baskets


def read_fimi(data: Path, name: str) -> list[list[str]]:
    with gzip.open(data / "fimi" / f"{name}.dat.gz", "rt", encoding="ascii") as stream:
        return [line.split() for line in stream]


def best(work: Callable[[], Any]) -> float:
    """The best of up to 15 runs, stopping after two once a second has gone."""
    times: list[float] = []
    while len(times) < 2 or (len(times) < 15 and sum(times) < 1):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
        del result
    return round(min(times), 5)


def time_mlxtend(baskets: list[list[str]], min_count: int, max_length: int | None) -> float:
    """One run, from a sparse table, since a dense one of the tweets would not fit in memory."""
    start = time.process_time()
    with warnings.catch_warnings(action="ignore"):
        encoder = TransactionEncoder().fit(baskets)
        table = encoder.transform(baskets, sparse=True).tocsc()
        # mlxtend makes the table dense as it mines, so it is spared the infrequent items.
        frame = pandas.DataFrame(table[:, table.getnnz(axis=0) >= min_count].toarray())
        fpgrowth(frame, (min_count - 0.5) / len(baskets), max_len=max_length)
    return round(time.process_time() - start, 3)


def measure(baskets: list[list[str]], min_count: int, max_length: int | None) -> dict[str, Any]:
    limits = {"supp": -min_count} | ({"zmax": max_length} if max_length else {})
    tools = {
        "mine": lambda: list(mine(baskets, min_count=min_count, max_length=max_length)),
        "pyfim_fpgrowth": lambda: fim.fpgrowth(baskets, **limits),
        "pyfim_eclat": lambda: fim.eclat(baskets, **limits),
    }
    row: dict[str, Any] = {"min_count": min_count, "max_length": max_length}
    row |= {"itemsets": len(tools["mine"]())} | {name: best(work) for name, work in tools.items()}
    return row | {"ratio": round(min(row["pyfim_fpgrowth"], row["pyfim_eclat"]) / row["mine"], 2)}


def first_calls() -> dict[str, float]:
    """The first call in a new process, with nothing compiled and then with Numba's cache."""
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"NUMBA_CACHE_DIR": cache}
        return {
            name: round(
                float(subprocess.check_output([sys.executable, "-c", FIRST_CALL], env=env)), 2
            )
            for name in ("compiling", "cached")
        }


def main(data: Path, names: list[str]) -> dict[str, Any]:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # pyfim has one thread.
    rows = []
    for name in names or CASES:
        baskets = read_london(data) if name == "london" else read_fimi(data, name)
        measured = [{"data": name} | measure(baskets, *case) for case in CASES[name]]
        measured[0]["mlxtend"] = time_mlxtend(baskets, *CASES[name][0])
        rows += measured
    return {"first_call": first_calls(), "rows": rows}


if __name__ == "__main__":
    print(json.dumps(main(Path(sys.argv[1]), sys.argv[2:]), indent=1))
