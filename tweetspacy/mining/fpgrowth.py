"""FP-Growth (Han, Pei and Yin 2000): grow each itemset within its conditional database."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock

import numpy as np

from tweetspacy.mining import kernels
from tweetspacy.mining.itemsets import Itemsets, Levels, join_levels
from tweetspacy.mining.jobs import Job, check_limit, split_range
from tweetspacy.mining.kernels import BASE, HEAD, HELD, NEXT
from tweetspacy.values.baskets import Baskets

_OUTPUT_ROWS = 1 << 15
_MOST_THREADS = 8
_RANGES_PER_THREAD = 12
_THREADS_FROM = 1 << 15  # A smaller root is usually searched before a thread would start.


def fpgrowth(job: Job) -> Itemsets:
    """The itemsets of a job. Their order does not depend on the number of threads."""
    search = _Search(job)
    size = len(job.baskets.vocabulary)
    threads = min(_processors(), _MOST_THREADS)
    if threads == 1 or len(search.root) < _THREADS_FROM:
        parts = [search.run((job.first, size))]
    else:
        costs = search.links[job.first :]
        ranges = split_range(costs, costs.sum() // (threads * _RANGES_PER_THREAD))
        # Rare items go first: on dense data each takes about as long as all the rest after it.
        shifted = [(job.first + start, job.first + stop) for start, stop in ranges][::-1]
        with ThreadPoolExecutor(threads) as pool:
            try:
                parts = list(pool.map(search.run, shifted))[::-1]
            finally:
                search.abandoned.set()
    return Itemsets(join_levels(parts), range(size), len(job.baskets), job.min_count)


class _Search:
    """The root database of a job, and the tally that its threads share."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.root = _plant(job.baskets)
        size = len(job.baskets.vocabulary)
        self.links = np.diff(self.root[HEAD : HEAD * (size + 2) : HEAD])
        longest = int(job.baskets.sizes().max(initial=1))
        # One itemset as long as the last of these shows that there are more than the limit.
        self.depths = min(job.max_length, longest, job.limit.bit_length() + 1)
        self.abandoned = Event()
        self._found = 0
        self._lock = Lock()

    def run(self, items: tuple[int, int]) -> Levels:
        """The itemsets whose rarest item is in this range."""
        job, (start, stop) = self.job, items
        size = len(job.baskets.vocabulary)
        depths = self.depths
        stack = np.zeros((5, depths), np.int64)
        stack[BASE, 1:] = -1
        stack[NEXT, 0] = start
        arena = np.empty(1 << 16, np.int32)
        slots = np.empty(2 * int(self.links[start:stop].max()) + 4, np.int32)
        scratch = np.zeros((3, size + 1), np.int32)
        output = np.empty((depths, _OUTPUT_ROWS + size, 3), np.int32)
        pieces: list[list[np.ndarray]] = [[] for _ in range(depths)]
        status = None
        while status != kernels.DONE and not self.abandoned.is_set():
            status = kernels.grow(
                self.root, stop, job.min_count, stack, arena, slots, scratch, output
            )
            if status == kernels.ARENA_FULL:
                smaller, arena = arena, np.empty(4 * len(arena), np.int32)
                arena[: len(smaller)] = smaller
                continue
            filled = np.flatnonzero(stack[HELD]).tolist()
            with self._lock:
                self._found += int(stack[HELD].sum())
            check_limit(self._found, max(filled, default=-1) + 1, job.limit, job.min_count)
            for depth in filled:
                pieces[depth].append(output[depth, : stack[HELD, depth]].copy())
            stack[HELD] = 0
        return [np.concatenate(level) for level in pieces if level]


def _plant(baskets: Baskets) -> np.ndarray:
    """The root database: every basket as a path of weight 1, with equal ones merged."""
    size, count = len(baskets.vocabulary), len(baskets)
    links = int(baskets.offsets[-1]) + count
    source = np.empty(links + 2 * count, np.int32)
    root = np.empty(HEAD * (size + 2) + 3 * links, np.int32)
    root[0] = size
    heads = root[1 : 1 + HEAD * (size + 1)].reshape(-1, HEAD)
    heads[:], heads[:size, 0] = 0, np.arange(size)
    kernels.lay_out(baskets.offsets, baskets.items, source, heads)
    codes, slots = np.arange(size, dtype=np.int32), np.empty(4 * count + 4, np.int32)
    return root[: kernels.project(source, links, len(source), codes, root, 0, slots)]


def _processors() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
