"""Induce word clusters. They have no right answer, so there is nothing to score."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from tweetspacy import readers
from tweetspacy.components.clusters.paths import write_clusters
from tweetspacy.learning.tasks import Option, Progress, Seed, Task, Trained


def fit(
    texts: Iterable[str],
    output: Path,
    progress: Progress,
    clusters: Annotated[int, Option("How many clusters to make.")] = 500,
    min_count: Annotated[int, Option("Leave out rarer words.", min=1)] = 5,
    seed: Seed = 0,
) -> Trained:
    """Induce Brown-style word clusters from tweets, for the tagger and the normalizer."""
    from tweetspacy.components.clusters.induce import induce_clusters

    found = induce_clusters(texts, clusters, min_count, seed, progress)
    summary = {"words": len(found), "clusters": len({cluster.path for cluster in found.values()})}
    return Trained({**summary, "output": str(write_clusters(found, output))})


TASKS = {"clusters": Task(lambda paths: readers.read_texts(paths), fit)}
