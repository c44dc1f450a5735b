"""What the benchmarks of commands share: a timer that also watches memory, and a small input."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from math import inf
from pathlib import Path
from typing import NamedTuple

import psutil

from tweetspacy.readers import read_tweets

TWEETSPACY = (sys.executable, "-m", "tweetspacy")


class Cost(NamedTuple):
    seconds: float
    total_mb: int
    """The peak of all the command's processes together."""
    process_mb: int
    """The peak of its largest process."""


def measure(*words: object, env: Mapping[str, str] | None = None, limit: float = inf) -> Cost:
    """A command that is stopped at `limit` seconds costs infinite time."""
    start, total, largest = time.perf_counter(), 0, 0
    process = psutil.Popen(
        list(map(str, words)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env
    )
    while True:
        with suppress(psutil.Error):
            sizes = [p.memory_info().rss for p in (process, *process.children(recursive=True))]
            total, largest = max(total, sum(sizes)), max(largest, *sizes)
        if time.perf_counter() - start > limit:
            process.kill()
            process.wait()
            return Cost(inf, total >> 20, largest >> 20)
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.25):
                raise SystemExit(f"Failed: {' '.join(map(str, words))}")
            return Cost(round(time.perf_counter() - start, 2), total >> 20, largest >> 20)


def report(row: str, **figures: object) -> None:
    print(json.dumps({"row": row, **figures}), flush=True)


def write_small(corpus: Path, path: Path) -> Path:
    """The first 100 tweets of a corpus's first table, as JSON Lines."""
    tweets = islice(read_tweets([min(corpus.glob("*.csv.gz"))]), 100)
    path.write_text("\n".join(json.dumps(asdict(tweet)) for tweet in tweets), encoding="utf-8")
    return path
