"""`tweetspacy train clusters`."""

from typing import Annotated

import typer

from tweetspacy.cli import options
from tweetspacy.cli.output import print_scores, progress


def train(
    data: options.Data,
    output: options.Output,
    clusters: Annotated[int, typer.Option(help="How many clusters to make.")] = 500,
    min_count: Annotated[int, typer.Option(min=1, help="Leave out rarer words.")] = 5,
    seed: Annotated[int, typer.Option(min=0, help="The random seed.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Induce Brown-style word clusters from tweets, for the tagger and the normalizer."""
    from tweetspacy.components.clusters import write_clusters
    from tweetspacy.components.clusters.induce import induce_clusters
    from tweetspacy.readers import read_texts

    with progress("Reading tweets") as advance:
        found = induce_clusters(read_texts(data), clusters, min_count, seed, advance)
    summary = {"words": len(found), "clusters": len({cluster.path for cluster in found.values()})}
    print_scores("Clusters", {**summary, "output": str(write_clusters(found, output))}, as_json)
