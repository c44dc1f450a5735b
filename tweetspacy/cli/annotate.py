"""`tweetspacy annotate`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, Scheduler, Workers, overrides
from tweetspacy.cli.output import print_json, progress, say

if TYPE_CHECKING:
    from tweetspacy.corpus.annotate import AnnotateSummary

StoreConfig = Annotated[
    str | None,
    typer.Option(
        "--config",
        help="A bundled config's name, or a path. Default: the database's last, or `default`.",
    ),
]


def annotate(
    context: typer.Context,
    db: Db = DEFAULT_DB,
    config: StoreConfig = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Run the pipeline over the tweets that need it. Takes overrides: --section.key VALUE."""
    from tweetspacy.corpus import annotate as corpus
    from tweetspacy.corpus.executors import open_executor
    from tweetspacy.store import open_store

    with open_store(db, write=True) as store:
        workers = workers or corpus.default_workers(store, config, overrides(context))
        with open_executor(workers, scheduler) as executor, progress("Annotating") as moved:
            summary = corpus.annotate(store, config, overrides(context), executor, moved)
    if as_json:
        print_json(asdict(summary))
    else:
        print_summary(summary)


def print_summary(summary: "AnnotateSummary") -> None:
    say(f"Annotated {summary.annotated:,} tweets with the config {summary.config}.")
    if summary.redone:
        say(f"The pipeline has changed, so {summary.redone:,} earlier results were replaced.")
    if summary.other_language:
        say(f"{summary.other_language:,} tweets in other languages were only tokenized.")
    if summary.failed:
        say(f"{summary.failed:,} tweets made a component fail: see the table `failures`.")
