"""`tweetspacy topics`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, with_filters
from tweetspacy.cli.output import print_json, print_table, say, working

if TYPE_CHECKING:
    from tweetspacy.store import Filter
    from tweetspacy.study import Study

Row = dict[str, Any]

_TERMS = 8


@with_filters
def topics(
    filters: "Filter",
    k: Annotated[
        int | None, typer.Option("-k", help="The number of topics. Default: as many as hold.")
    ] = None,
    collected_by: Annotated[
        list[str] | None, typer.Option(help="Hashtags that found the corpus, to leave out.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Find what the tweets are about, and fill the field `topic`."""
    from tweetspacy.corpus.topics import find_store_topics
    from tweetspacy.store import open_store
    from tweetspacy.study import Study, StudyOptions

    with open_store(db, write=True) as store, working("Finding topics"):
        options = StudyOptions(collected_by=collected_by or ())
        find_store_topics(Study(store, filters, options), k)
        summary = summarize(Study(store))
    if as_json:
        print_json(summary)
    else:
        print_summary(summary)


def summarize(study: "Study") -> Row:
    """How the stored topics were found, and the size and terms of each."""
    from tweetspacy.store.topics import current_run, field_name
    from tweetspacy.study.topics import topic_sizes

    run = current_run(study.store)
    assert run is not None
    return run._asdict() | {"field": field_name(study.fields), "topics": topic_sizes(study)}


def print_summary(summary: Row, most: int | None = None) -> None:
    """Print what `summarize` returned, with no more than `most` of the topics."""
    from tweetspacy.study.topics import TENTATIVE

    if not (found := summary["topics"]):
        return say(f"No topics. {summary['reason']}")
    placed = sum(row["tweets"] for row in found)
    say(f"Found {len(found):,} topics, which hold {placed:,} of {summary['tweets']:,} tweets.")
    if summary["field"] != "topic":
        say(f"The pipeline has its own field `topic`, so these are in `{summary['field']}`.")
    if summary["tentative"]:
        say(TENTATIVE)
    if summary["left_out"]:
        say(f"Left out, as the corpus was collected by them: {' '.join(summary['left_out'])}")
    say("")
    keys = ["topic", *(["lang"] if len({row["lang"] for row in found}) > 1 else []), "tweets"]
    rows = [{k: row[k] for k in keys} | {"terms": row["terms"][:_TERMS]} for row in found[:most]]
    print_table("Topics" if len(rows) == len(found) else "The largest topics", rows)
