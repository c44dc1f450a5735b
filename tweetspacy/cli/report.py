"""`tweetspacy report`, and the study options that `stats` and `run` share with it."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, in_panel, option_group, with_filters
from tweetspacy.cli.output import note, print_json, working
from tweetspacy.cli.privacy import with_pseudonyms
from tweetspacy.errors import InputError
from tweetspacy.study import Cases, StudyOptions

_option = in_panel("Study")
_cases = in_panel("Cases")


@with_pseudonyms
def _study_options(
    pseudonyms: Any,
    by: Annotated[
        list[str] | None, _option(help="Group by this field, such as airline or day. See `fields`.")
    ] = None,
    count_once: Annotated[
        bool, _option("--count-once", help="Keep only the first copy of each text.")
    ] = False,
    collected_by: Annotated[
        list[str] | None, _option(help="A hashtag that the corpus was collected by.")
    ] = None,
    region: Annotated[list[str] | None, _option(help='As in "North America=US+CA".')] = None,
    period: Annotated[
        str | None, _option(help="hour, day, week or month. Default: by the corpus's span.")
    ] = None,
    top: Annotated[int, _option(help="The length of each top list. Default: 20.")] = 20,
    title: Annotated[str | None, _option(help="The report's title.")] = None,
    no_examples: Annotated[bool, _option("--no-examples", help="Quote no tweet.")] = False,
    unmasked: Annotated[
        bool, _option("--unmasked", help="Leave handles and links in quoted tweets.")
    ] = False,
    cases: Annotated[Path | None, _cases(help="A table of cases to correlate with.")] = None,
    cases_country: Annotated[
        list[str] | None, _cases(help="Whose cases. Default: the country with the most tweets.")
    ] = None,
    cases_all_tweets: Annotated[
        bool, _cases("--cases-all-tweets", help="Use all the tweets, not only that country's.")
    ] = False,
    cases_measure: Annotated[
        str, _cases(help="tweets (the default), or an emotion such as fear.")
    ] = "tweets",
    max_lag: Annotated[int, _cases(help="The largest lag, in days. Default: 7.")] = 7,
    cases_column: Annotated[str | None, _cases(help="The column of counts.")] = None,
    cases_counts: Annotated[
        str | None, _cases(help="cumulative or daily, if the file does not show which.")
    ] = None,
    cases_dates: Annotated[
        Literal["day-first", "month-first"] | None, _cases(help="How to read 01/02/2020.")
    ] = None,
) -> StudyOptions:
    table = None
    if cases:
        from tweetspacy.readers.cases import country_codes, read_cases

        day_first = None if cases_dates is None else cases_dates == "day-first"
        read = read_cases(cases, column=cases_column, counts=cases_counts, day_first=day_first)
        table = Cases(
            read.new,
            country_codes(cases_country or ()),
            path=cases,
            cumulative=read.cumulative,
            all_tweets=cases_all_tweets,
            measure=cases_measure.lower(),
            max_lag=max_lag,
        )
    elif cases_country or cases_all_tweets or cases_column or cases_measure != "tweets":
        raise InputError("The --cases-... options need a table of cases: add --cases FILE.")
    regions = dict(map(_region, region or ()))
    return StudyOptions(
        title, collected_by or (), regions, period and period.lower(), top, not no_examples, table,
        by=by or (), count_once=count_once, masked=not unmasked, pseudonyms=pseudonyms,
    )  # fmt: skip


def _region(text: str) -> tuple[str, list[str]]:
    name, equals, codes = text.rpartition("=")
    if not (equals and name.strip()):
        raise InputError(f'{text!r} is not a region such as "North America=US+CA".')
    return name.strip(), re.findall(r"[^\s,;+]+", codes)


with_study_options = option_group("study_options", _study_options)


@with_filters
@with_study_options
def report(
    filters: Any,
    study_options: StudyOptions,
    db: Db = DEFAULT_DB,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", "--report", help="Default: the database's name, as .html."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write the study as one HTML file that opens offline."""
    from tweetspacy.corpus.report import default_report_path, write_report
    from tweetspacy.store import open_store

    with open_store(db) as store, working("Reporting"):
        path = output or default_report_path(db)
        problems = write_report(store, path, study_options, filters)
    for problem in problems:
        note(problem)
    if as_json:
        print_json({"report": path, "problems": problems})
    else:
        note(f"Wrote {path}.")
