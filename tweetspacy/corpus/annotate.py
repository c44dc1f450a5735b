"""The driver's half of annotation: hand out batches, and store what comes back."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from tweetspacy.bundled import config_path
from tweetspacy.corpus.executors import Executor
from tweetspacy.errors import StoreError, WorkerError
from tweetspacy.store import Store, annotations
from tweetspacy.store.annotations import Layout, Pending, Results

BATCH_SIZE = 2000
TWEETS_PER_WORKER = 15_000
"""About the number of tweets that repays a worker's start-up."""
MAX_DEFAULT_WORKERS = 8


@dataclass
class AnnotateSummary:
    """What one call of `annotate` did."""

    config: str
    annotated: int = 0
    other_language: int = 0
    failed: int = 0
    redone: int = 0
    """Tweets whose results came from another config or model, and were dropped."""


def default_workers(
    store: Store, config: str | Path | None, overrides: Mapping[str, Any] | None
) -> int:
    """As many workers as there are cores and work for."""
    last = orjson.loads(store.get_state("source") or "null")
    unchanged = pipeline_source(store, config, overrides) == last
    tweets = annotations.count_pending(store) if unchanged else store.db.table("tweets").count
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return max(1, min(cores, MAX_DEFAULT_WORKERS, tweets // TWEETS_PER_WORKER))


def require_annotated(store: Store) -> None:
    """Refuse to draw results from a corpus that is only partly annotated."""
    if waiting := annotations.count_pending(store):
        raise StoreError(
            f"{waiting:,} tweets are not annotated yet. "
            f"Run `tweetspacy annotate --db {store.path}` first."
        )


def pipeline_source(
    store: Store | None, config: str | Path | None, overrides: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """What a worker needs to build the pipeline. With no `config`, a store keeps its own."""
    overrides = dict(overrides or {})
    if config is None and store and (last := store.get_state("source")):
        source = orjson.loads(last)
        if source["text"] is not None and not Path(source["config"]).exists():
            return source | {"overrides": source["overrides"] | overrides}
        config, overrides = source["config"], source["overrides"] | overrides
    path = config_path(config or "default")
    bundled = str(config or "default") == path.stem and path.suffix == ".cfg"
    # A user's config travels as text, since a cluster's workers do not have the file.
    text = None if bundled or path.is_dir() else path.read_text(encoding="utf-8-sig")
    return {
        "config": path.stem if bundled else str(path.resolve()),
        "text": text,
        "overrides": overrides,
    }


def annotate(
    store: Store,
    config: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int, int | None], None] | None = None,
) -> AnnotateSummary:
    """Annotate the tweets that need it: the new ones, or all of them if the pipeline changed."""
    executor = executor or Executor()
    source = pipeline_source(store, config, overrides)
    layout = _agreed_layout(source, executor)
    settings = {"config": layout.config, "pipeline": layout.fingerprint}
    with store.run("annotate", settings):
        summary = AnnotateSummary(source["config"], redone=annotations.adopt(store, layout, source))
        total = annotations.count_pending(store)
        batches = annotations.pending(store, BATCH_SIZE)
        for results in executor.map(_annotate, ((source, layout.fingerprint, b) for b in batches)):
            annotations.write(store, layout, results)
            skipped = sum(not row[1] for row in results.annotations)
            summary.annotated += len(results.annotations) - skipped
            summary.other_language += skipped - len(results.failures)
            summary.failed += len(results.failures)
            if on_progress:
                on_progress(summary.annotated + summary.other_language + summary.failed, total)
    return summary


def _agreed_layout(source: Mapping[str, Any], executor: Executor) -> Layout:
    """The pipeline's layout. Every worker loads the pipeline meanwhile."""
    if not executor.remote:
        return list(executor.map(_describe, [source] * executor.workers))[0]  # noqa: RUF015
    layout = _describe(source)
    for worker, theirs in executor.on_each_worker(_describe, source).items():
        if theirs.fingerprint != layout.fingerprint:
            raise WorkerError(
                f"The worker at {worker} has other models, plugins or package versions than this "
                "machine. Install the same ones on both."
            )
    return layout


# These two run in the workers. The late import spares a pool's driver from loading spaCy.
def _describe(source: Mapping[str, Any]) -> Layout:
    from tweetspacy.corpus import annotator

    return annotator.describe(source)


def _annotate(task: tuple[Mapping[str, Any], str, list[Pending]]) -> Results:
    from tweetspacy.corpus import annotator

    return annotator.annotate(task)
