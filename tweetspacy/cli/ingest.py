"""`tweetspacy ingest`, and the options that say how to read a file."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import orjson
import typer

from tweetspacy.cli.options import DEFAULT_DB, Json, in_panel, option_group
from tweetspacy.cli.output import note, print_json, print_table, progress, say
from tweetspacy.errors import InputError
from tweetspacy.readers import ReadOptions

if TYPE_CHECKING:
    from tweetspacy.corpus.ingest import IngestSummary
    from tweetspacy.store import Store

Inputs = Annotated[
    list[Path] | None, typer.Argument(help="Files, folders, or - for standard input.")
]
NewerWins = Annotated[
    bool, typer.Option("--newer-wins", help="Replace stored values that a file conflicts with.")
]
_SKIPPED = "(private posts, notices or adverts)"
_FILES_SHOWN = 30
_CONFLICTS_SHOWN = 3
_CONFLICT_WIDTH = 120


_option = in_panel("Reading")


def _read_options(
    text_column: Annotated[
        str | None, _option(help="The text's column: a name, a JSON path or a number from 1.")
    ] = None,
    id_column: Annotated[str | None, _option(help="The tweet id's column.")] = None,
    date_column: Annotated[str | None, _option(help="The date's column.")] = None,
    author_column: Annotated[str | None, _option(help="The author's column.")] = None,
    lang_column: Annotated[str | None, _option(help="The language's column.")] = None,
    source_column: Annotated[str | None, _option(help="The posting app's column.")] = None,
    location_column: Annotated[str | None, _option(help="The profile location's column.")] = None,
    country_column: Annotated[str | None, _option(help="The country's column.")] = None,
    retweet_column: Annotated[str | None, _option(help="The column that marks retweets.")] = None,
    format: Annotated[
        str | None, _option(help="csv, json, text, workbook, parquet or a plugin's format.")
    ] = None,
    encoding: Annotated[
        str | None, _option(help="Such as cp1252 or utf-16. Default: UTF-8.")
    ] = None,
    timezone: Annotated[
        str | None, _option(help="Of times that name none, such as Europe/Rome. Default: UTC.")
    ] = None,
    day_first: Annotated[
        bool | None, _option("--day-first/--month-first", help="How to read 03/04/2020.")
    ] = None,
    include_private: Annotated[
        bool, _option("--include-private", help="Also read posts that were not public.")
    ] = False,
) -> ReadOptions:
    columns = {
        "text": text_column,
        "id": id_column,
        "date": date_column,
        "author": author_column,
        "lang": lang_column,
        "source": source_column,
        "location": location_column,
        "country": country_column,
        "retweet": retweet_column,
    }
    given = {field: column for field, column in columns.items() if column is not None}
    return ReadOptions(given, format, encoding, timezone, day_first, include_private)


with_read_options = option_group("options", _read_options)


@with_read_options
def ingest(
    options: ReadOptions,
    inputs: Inputs = None,
    db: Annotated[
        Path | None,
        typer.Option(help=f"The SQLite file. Default: {DEFAULT_DB}, if it holds no other inputs."),
    ] = None,
    newer_wins: NewerWins = False,
    accept_partial: Annotated[
        bool, typer.Option("--accept-partial", help="Keep what an interrupted ingest read.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Read tweets from files into the database."""
    from tweetspacy.corpus import ingest as corpus
    from tweetspacy.store import open_store
    from tweetspacy.store.completeness import partly_read

    if accept_partial:
        with open_store(db or DEFAULT_DB, write=True, partial=True) as store:
            for name in corpus.accept_partial(store):
                note(f"Note: {name} stays partly read.")
        if not inputs:
            return
    if not inputs:
        raise InputError("Name the files or folders to read.")
    policy = corpus.Policy(newer_wins, mix=db is not None)
    with open_store(db or DEFAULT_DB, create=True) as store, progress("Reading") as advance:
        summary = corpus.ingest(store, inputs, options, advance, policy)
        unfinished, conflicts = partly_read(store), some_conflicts(store, summary)
    if as_json:
        print_notes(summary)
        print_json(asdict(summary))
    else:
        print_summary(summary, conflicts)
    for name in unfinished[:_FILES_SHOWN]:
        note(f"Note: {name} is still only partly read.")


def some_conflicts(store: "Store", summary: "IngestSummary") -> list[dict[str, Any]]:
    """The first few conflicts of an ingest, those of texts first."""
    files = orjson.dumps([file.path for file in summary.files if file.conflicts]).decode()
    return store.rows(
        "SELECT file, row, field, substr(kept, 1, ?) AS kept, substr(other, 1, ?) AS other "
        "FROM conflicts WHERE file IN (SELECT value FROM json_each(?)) "
        "ORDER BY field <> 'text', rowid LIMIT ?",
        [_CONFLICT_WIDTH, _CONFLICT_WIDTH, files, _CONFLICTS_SHOWN],
    )


def print_notes(summary: "IngestSummary") -> None:
    """Print, to standard error, what the user should know about the files."""
    notes = [line for file in summary.files for line in file.notes]
    for line in notes[:_FILES_SHOWN]:
        note(f"Note: {line}")
    if len(notes) > _FILES_SHOWN:
        note(f"The inputs table has {len(notes) - _FILES_SHOWN:,} more notes.")


def print_summary(summary: "IngestSummary", conflicts: list[dict[str, Any]]) -> None:
    """Print the notes, some conflicts, the counts for each file, and their totals."""
    print_notes(summary)
    if conflicts:
        print_table("The first conflicts", conflicts)
    files = [file for file in summary.files if file.format]
    if 1 < len(files) <= _FILES_SHOWN:
        counts = ("read", "added", "merged", "rejected", "skipped")
        print_table(
            "Files",
            ({"file": Path(f.path).name} | {c: getattr(f, c) for c in counts} for f in files),
        )
    say(
        f"Read {summary.read:,} tweets: {summary.added:,} added, {summary.merged:,} merged"
        + (f", {summary.conflicts:,} in conflict" if summary.conflicts else "")
        + f". Rejected {summary.rejected:,} records"
        + (" (see the rejects table)" if summary.rejected else "")
        + (f" and skipped {summary.skipped:,} {_SKIPPED}." if summary.skipped else ".")
    )
