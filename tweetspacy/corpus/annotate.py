"""The driver's half of annotation: hand out batches, and store what comes back."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tweetspacy.configuration import source_of
from tweetspacy.corpus import tasks
from tweetspacy.corpus.executors import Executor
from tweetspacy.corpus.routing import Plan
from tweetspacy.store import Store, annotations
from tweetspacy.store.languages import label_counts
from tweetspacy.store.names import merge_spellings
from tweetspacy.values.results import Job, Layout, Pending, Results, Source

BATCH_SIZE = 2000
TWEETS_PER_WORKER = 15_000
"""About the number of tweets that repays a worker's start-up."""
MAX_DEFAULT_WORKERS = 8
_REMEMBERED_FACTS = 100_000
_LAST_TWEET = "SELECT max(n) FROM tweets"


@dataclass
class AnnotateSummary:
    """What one call of `annotate` did."""

    config: str
    annotated: int = 0
    other_language: int = 0
    """Tweets in a language that no pipeline gave words."""
    failed: int = 0
    redone: int = 0
    """Tweets whose results came from another config or model, and were dropped."""


def default_workers(
    store: Store, config: str | Path | None, overrides: Mapping[str, Any] | None
) -> int:
    """As many workers as there are cores and work for."""
    unchanged = pipeline_source(store, config, overrides) == annotations.kept_source(store)
    tweets = annotations.count_pending(store) if unchanged else store.db.table("tweets").count
    return max(1, min(most_workers(), tweets // TWEETS_PER_WORKER))


def most_workers() -> int:
    """The default for a large corpus."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MAX_DEFAULT_WORKERS)


def read_ahead(
    store: Store, steps: Iterator[int], on_progress: Callable[[int, int | None], None]
) -> Iterable[int]:
    """Advance an `ingest_steps`, and return what is left of it for `annotate`, if anything.

    A store that has results reads to the end first, so that a wrong input cannot cost it them.
    """
    is_new = not store.value("SELECT 1 FROM annotations")
    for read in steps:
        on_progress(read, None)
        if is_new and read >= most_workers() * TWEETS_PER_WORKER:
            return steps
    return ()


def pipeline_source(
    store: Store | None, config: str | Path | None, overrides: Mapping[str, Any] | None = None
) -> Source:
    """What a worker needs to build the pipeline. With no `config`, a store keeps its own."""
    overrides = dict(overrides or {})
    if config is None and store and (last := annotations.kept_source(store)):
        overrides = {**last.overrides, **overrides}
        if last.text is not None and not Path(last.config).exists():
            return replace(last, overrides=overrides)
        return replace(pipeline_source(None, last.config, overrides), trusted=False)
    return source_of(config or "default", overrides)


def annotate(
    store: Store,
    config: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int, int | None], None] | None = None,
    reading: Iterable[object] = (),
) -> AnnotateSummary:
    """Annotate the tweets that need it: the new ones, and those whose route has changed.

    `reading` is the rest of an `ingest_steps`, which then goes on while the workers are busy.
    """
    executor = executor or Executor()
    source = pipeline_source(store, config, overrides)
    plan = Plan(source, executor)
    plan.survey(label_counts(store))
    sent: deque[tuple[list[Pending], list[Layout], int]] = deque()
    facts: dict[tuple[str, str], set[Any]] = defaultdict(set)

    def adopt() -> int:
        return annotations.adopt(store, source, plan.layouts(), plan.fingerprints(), plan.largest)

    def work(reading: Iterable[object]) -> Iterator[list[Job]]:
        for batch in annotations.pending(store, BATCH_SIZE, reading):
            if plan.meet(batch):
                adopt()
            parts = plan.divide(batch)
            sent.append((batch, [route.layout for route, _ in parts], store.rewrites))
            yield [(route.source, route.layout.fingerprint, own) for route, own in parts]

    main = plan.main.layout
    with store.run("annotate", {"config": main.config, "pipeline": main.fingerprint}):
        redone = adopt()
        before, done = annotations.totals(store), 0
        while reading or annotations.count_pending(store):
            for found in executor.map(tasks.annotate, work(reading)):
                batch, layouts, rewrites = sent.popleft()
                if rewrites == store.rewrites or annotations.is_unchanged(store, batch):
                    for layout, results in zip(layouts, found, strict=True):
                        _drop_repeats(results, layout, facts)
                    annotations.write(store, zip(layouts, found, strict=True))
                    done += len(batch)
                if on_progress:
                    on_progress(done, max(done, store.value(_LAST_TWEET) - sum(before)))
            if reading:  # The rest of the input may have made another language the largest.
                plan.survey(label_counts(store))
                done -= adopt()
                facts.clear()
            reading = ()
        merge_spellings(store)
        counts = [now - then for now, then in zip(annotations.totals(store), before, strict=True)]
    return AnnotateSummary(source.config, counts[0], counts[1], counts[2], redone)


def _drop_repeats(
    results: Results, layout: Layout, facts: Mapping[tuple[str, str], set[Any]]
) -> None:
    """Every batch repeats most of the lookup rows, which cost as much to ignore as to store."""
    for table, rows in results.lookups.items():
        if len(stored := facts[layout.fingerprint, table]) > _REMEMBERED_FACTS:
            stored.clear()
        rows[:] = [row for row in map(tuple, rows) if row not in stored]
        stored.update(rows)
