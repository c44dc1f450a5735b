"""`tweetspacy ingest`, and the options that say how to read a file."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, in_panel, option_group
from tweetspacy.cli.output import note, print_json, print_table, progress, say
from tweetspacy.readers import ReadOptions

if TYPE_CHECKING:
    from tweetspacy.corpus.ingest import IngestSummary

Inputs = Annotated[list[Path], typer.Argument(help="Files, folders, or - for standard input.")]
_FILES_SHOWN = 30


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
    inputs: Inputs, options: ReadOptions, db: Db = DEFAULT_DB, as_json: Json = False
) -> None:
    """Read tweets from files into the database."""
    from tweetspacy.corpus.ingest import ingest as ingest_files
    from tweetspacy.store import open_store

    with open_store(db, create=True) as store, progress("Reading") as advance:
        summary = ingest_files(store, inputs, options, advance)
    if as_json:
        print_notes(summary)
        print_json(asdict(summary))
    else:
        print_summary(summary)


def print_notes(summary: "IngestSummary") -> None:
    """Print, to standard error, what the user should know about the files."""
    notes = [line for file in summary.files for line in file.notes]
    for line in notes[:_FILES_SHOWN]:
        note(f"Note: {line}")
    if len(notes) > _FILES_SHOWN:
        note(f"The inputs table has {len(notes) - _FILES_SHOWN:,} more notes.")


def print_summary(summary: "IngestSummary") -> None:
    """Print the notes, the counts for each file, and their totals."""
    print_notes(summary)
    files = [file for file in summary.files if file.format]
    if 1 < len(files) <= _FILES_SHOWN:
        counts = ("read", "added", "merged", "rejected", "skipped")
        print_table(
            "Files",
            ({"file": Path(f.path).name} | {c: getattr(f, c) for c in counts} for f in files),
        )
    say(
        f"Read {summary.read:,} tweets: {summary.added:,} added, {summary.merged:,} merged. "
        f"Rejected {summary.rejected:,} records"
        + (" (see the rejects table)" if summary.rejected else "")
        + (f" and skipped {summary.skipped:,} that are not tweets." if summary.skipped else ".")
    )
