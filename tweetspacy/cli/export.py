"""`tweetspacy export`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, with_filters
from tweetspacy.cli.output import note, print_json
from tweetspacy.errors import InputError


@with_filters
def export(
    filters: Any,
    db: Db = DEFAULT_DB,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The file. Default: standard output.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(help="csv, jsonl, parquet, xlsx, conllu or spacy. Default: by file name."),
    ] = None,
    pseudonymize: Annotated[
        bool, typer.Option("--pseudonymize", help="Replace authors and mentions. Needs a key.")
    ] = False,
    key: Annotated[
        str | None, typer.Option(envvar="TWEETSPACY_KEY", help="The secret behind the pseudonyms.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write tweets and their annotations to a file."""
    from tweetspacy.export import export as export_store
    from tweetspacy.store import open_store

    if pseudonymize and not key:
        raise InputError("--pseudonymize needs a secret: set TWEETSPACY_KEY, or give --key.")
    # Someone who types a key wants pseudonyms, whether or not they also typed the switch.
    hide = pseudonymize or key not in (None, os.environ.get("TWEETSPACY_KEY"))
    if output is None and format is None and as_json:
        format = "jsonl"
    with open_store(db) as store:
        written = export_store(
            store,
            output or sys.stdout.buffer,
            filters,
            format=format,
            pseudonym_key=key.encode() if key is not None and hide else None,
        )
    if as_json and output:
        print_json({"tweets": written, "output": output})
    else:
        note(f"Wrote {written:,} tweets" + (f" to {output}." if output else "."))
