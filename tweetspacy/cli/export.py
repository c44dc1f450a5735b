"""`tweetspacy export`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, in_panel, with_filters
from tweetspacy.cli.output import note, print_json, progress
from tweetspacy.cli.privacy import with_pseudonyms


@with_pseudonyms
@with_filters
def export(
    filters: Any,
    pseudonyms: Any,
    db: Db = DEFAULT_DB,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The file. Default: standard output.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(help="csv, jsonl, parquet, xlsx, conllu or spacy. Default: by file name."),
    ] = None,
    keep: Annotated[
        list[str] | None,
        in_panel("Privacy")(help="A field to write though pseudonyms would leave it out."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write tweets and all their fields to a file."""
    from tweetspacy.export import export as export_store
    from tweetspacy.store import open_store

    if output is None and format is None and as_json:
        format = "jsonl"
    # A bar would be drawn over the rows that go to the same terminal.
    bar = progress("Exporting", stays=False) if output else nullcontext()
    with open_store(db) as store, bar as moved:
        written = export_store(
            store,
            output or sys.stdout.buffer,
            filters,
            format=format,
            pseudonym_key=pseudonyms.key if pseudonyms else None,
            keep=keep or (),
            warn=note,
            on_progress=moved,
        )
    if as_json and output:
        print_json({"tweets": written, "output": output})
    else:
        note(f"Wrote {written:,} tweets" + (f" to {output}." if output else "."))
