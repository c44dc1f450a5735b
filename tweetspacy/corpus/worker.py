"""A worker's half of annotation: load each route's pipeline when its language is first met."""

import gc
import threading
from collections.abc import Sequence

from tweetspacy import pipeline
from tweetspacy.corpus.annotator import Annotator
from tweetspacy.errors import WorkerError
from tweetspacy.values.results import Job, Layout, Pending, Results, Source

MAX_STRINGS = 350_000
"""spaCy's vocabularies only grow. At this many strings in all, the largest pipeline is dropped."""
ROUTE_WEIGHT = 3
"""What another language's string counts for. Each route has its own caches, and loads quickly."""

_lock = threading.Lock()  # A Dask worker runs tasks in threads.
_loaded: dict[str | None, Annotator] = {}


def describe(source: Source) -> Layout:
    """Load a pipeline afresh, as its files are now, and say what it stores."""
    with _lock:
        return _load(source).layout


def annotate(jobs: Sequence[Job]) -> list[Results]:
    """The results of each route's part of a batch."""
    with _lock:
        sizes = {
            route: len(own.nlp.vocab.strings) * (ROUTE_WEIGHT if route else 1)
            for route, own in _loaded.items()
        }
        if sum(sizes.values()) > MAX_STRINGS:
            _drop(max(sizes, key=sizes.__getitem__))
        return [_annotate(*job) for job in jobs]


def _annotate(source: Source, fingerprint: str, tweets: Sequence[Pending]) -> Results:
    is_loaded = source.route in _loaded and _loaded[source.route].layout.fingerprint == fingerprint
    if not is_loaded and _load(source).layout.fingerprint != fingerprint:
        raise WorkerError(
            "A worker has other models or package versions than this run began with. "
            "Install the same ones everywhere, and run the command again."
        )
    return _loaded[source.route].annotate(tweets)


def _load(source: Source) -> Annotator:
    _drop(source.route)
    nlp, visitors = pipeline.from_source(source), None
    if source.visitors:
        home, names = source.visitors
        theirs = pipeline.from_source(home)
        for name in theirs.pipe_names:
            if name not in names or name in nlp.pipe_names:
                theirs.remove_pipe(name)
        visitors = Annotator(theirs)
    _loaded[source.route] = Annotator(nlp, visitors)
    return _loaded[source.route]


def _drop(route: str | None) -> None:
    if _loaded.pop(route, None):
        gc.collect()  # A pipeline has reference cycles.
