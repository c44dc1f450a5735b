"""`tweetspacy chart`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, with_filters
from tweetspacy.cli.output import note, print_table
from tweetspacy.cli.report import with_study_options
from tweetspacy.errors import InputError
from tweetspacy.study import Study, StudyOptions


@with_filters
@with_study_options
def chart(
    filters: Any,
    study_options: StudyOptions,
    name: Annotated[
        str | None, typer.Argument(help="A chart's name or title. Leave it out to list them.")
    ] = None,
    db: Db = DEFAULT_DB,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="An .svg or .pdf. Default: NAME.svg.")
    ] = None,
    pick: Annotated[
        list[str] | None, typer.Option(help="A value of the chart's menu, such as a map's measure.")
    ] = None,
    width: Annotated[int | None, typer.Option(min=300, max=3000, help="In pixels.")] = None,
) -> None:
    """Save one of the report's charts as SVG or PDF."""
    from tweetspacy.corpus.report import list_charts, write_chart
    from tweetspacy.store import open_store

    if output and not name:
        raise InputError("Name the chart to save. `tweetspacy chart` alone lists them.")
    with open_store(db) as store:
        study = Study(store, filters, study_options)
        if name:
            note(f"Wrote {write_chart(study, name, output, pick or (), width)}.")
        else:
            listed = list_charts(study).items()
            print_table("Charts", ({"name": key, "title": one.title} for key, one in listed))
