"""Time a command, and watch the memory of its processes."""

import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import psutil

TWEETSPACY = (sys.executable, "-m", "tweetspacy")


class Cost(NamedTuple):
    seconds: float
    total_mb: int
    """The peak of all the command's processes together."""
    process_mb: int
    """The peak of its largest process."""


def measure(*words: object, env: Mapping[str, str] | None = None) -> Cost:
    start, total, largest = time.perf_counter(), 0, 0
    process = psutil.Popen(
        list(map(str, words)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env
    )
    while True:
        with suppress(psutil.Error):
            sizes = [p.memory_info().rss for p in (process, *process.children(recursive=True))]
            total, largest = max(total, sum(sizes)), max(largest, *sizes)
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.25):
                raise SystemExit(f"Failed: {' '.join(map(str, words))}")
            return Cost(round(time.perf_counter() - start, 2), total >> 20, largest >> 20)
