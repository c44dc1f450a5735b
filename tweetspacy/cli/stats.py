"""`tweetspacy stats`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, with_filters
from tweetspacy.cli.output import note, print_json, print_scores, print_table, say, working
from tweetspacy.cli.report import with_study_options
from tweetspacy.errors import InputError, StoreError
from tweetspacy.study import NoData, Statistic, Study, StudyOptions
from tweetspacy.study.study import Row

_HELP = (
    "Any field that `fields` lists, or: overview, labels, means, viral, collected, hashtags, "
    "words, phrases, sources, languages, countries, days, box, bursts, trends, informative, "
    "emotions, emotions-by-period, emotions-by-country, emotions-by-region, drivers, cases, "
    "case-days. Default: a summary, or every statistic with --json."
)
_SUMMARY = (
    "overview labels collected hashtags words phrases sources languages countries box emotions"
)
_CORRELATION = {
    "country": "cases",
    "tweets_from": "tweets",
    "lag": "lag",
    "days": "days",
    "pearson": "r",
    "pearson_p": "p of r",
    "spearman": "ρ",
    "pearson_of_changes": "r of changes",
}
_BOUNDS = ("low", "high")


@with_filters
@with_study_options
def stats(
    filters: Any,
    study_options: StudyOptions,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help=_HELP)] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A CSV file to write.")
    ] = None,
) -> None:
    """Print statistics, or the shares of any field's values."""
    from tweetspacy.plugins import registry
    from tweetspacy.store import open_store
    from tweetspacy.study.statistics import find

    if (as_csv or output) and (as_json or len(names or ()) != 1):
        raise InputError("A CSV file holds one table. Name one statistic or field, without --json.")
    if output and output.suffix.lower() not in ("", ".csv"):
        raise InputError(f"`stats` writes CSV, so {output} should end in .csv.")
    with open_store(db) as store:
        study = Study(store, filters, study_options)
        chosen = names or (registry().all("statistics") if as_json else _summary(study_options))
        found = {name: find(study, name) for name in chosen}
        with working("Counting"):
            results = {name: _rows(study, name, asked_for=bool(names)) for name in chosen}
        if as_json:
            print_json({found[name][0]: rows for name, (rows, _) in results.items()})
        elif as_csv or output:
            _write_csv(study, *results[next(iter(chosen))], output)
        else:
            for name, (rows, reason) in results.items():
                _print(study, *found[name], rows, reason, in_full=bool(names))
                _warn_of_missed(found[name][0], rows)
    if not (names or as_json):
        say("More by name: any field, days, bursts, trends, emotions-by-period, drivers, means.")


def _summary(options: StudyOptions) -> list[str]:
    if options.by:
        return ["labels", "emotions"]
    asked = {
        "emotions_by_period": options.period,
        "emotions_by_region": options.regions,
        "cases": options.cases,
    }
    return _SUMMARY.split() + [name for name, given in asked.items() if given]


def _rows(study: Study, name: str, asked_for: bool) -> tuple[list[Row], str]:
    """The rows, or why there are none. A summary goes on without what needs annotations."""
    from tweetspacy.study.statistics import statistic

    study.condition()
    try:
        return statistic(study, name), ""
    except NoData as reason:
        return [], str(reason)
    except StoreError as error:
        if asked_for:
            raise
        return [], str(error)


def _write_csv(study: Study, rows: list[Row], reason: str, output: Path | None) -> None:
    from tweetspacy.corpus.report import check_report_path
    from tweetspacy.export.tables import Table, write_csv
    from tweetspacy.store.outputs import replacing

    if not rows:
        raise InputError(f"There are no rows to write. {reason}")
    if output:
        check_report_path(output, study.store.path, study.options)
    keys = dict.fromkeys((key for row in rows for key in row), str)
    flat = ({key: _joined(row.get(key)) for key in keys} for row in rows)
    with replacing(study.store, output) if output else nullcontext(sys.stdout.buffer) as stream:
        write_csv(Table(keys, flat), stream)
    if output:
        note(f"Wrote {output}.")


def _joined(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value


def _print(
    study: Study, name: str, found: Statistic, rows: list[Row], reason: str, in_full: bool
) -> None:
    if not rows:
        say(f"{found.title}: {reason}")
        say("")
    elif name in ("overview", "box") and len(rows) == 1:
        hidden = () if in_full else ("classified", "informative", "informative_share")
        row = {key: value for key, value in readable(rows[0]).items() if key not in hidden}
        print_scores(found.title, row, as_json=False)
    else:
        is_cut = name in ("languages", "countries") and not in_full
        _print_rows(found.title, rows[: study.options.top] if is_cut else rows)


def _warn_of_missed(name: str, rows: list[Row]) -> None:
    from tweetspacy.report.wording import missed
    from tweetspacy.study.labels import SELDOM_DETECTED

    shown = {row.get("field", name) for row in rows if "value" in row and not row.get("corrected")}
    for field in shown & SELDOM_DETECTED.keys():
        note(missed(SELDOM_DETECTED[field]))


def _print_rows(title: str, rows: list[Row]) -> None:
    if all(row.get("corrected") is False for row in rows):
        title += ", which leave out the model's error"
        rows = [{key: value for key, value in row.items() if key != "corrected"} for row in rows]
    print_table(title, map(readable, rows))


def readable(row: Row) -> Row:
    """A row that fits a terminal, with shares as percentages and scores per 100 words."""
    if "pearson" in row:
        return {short: row[key] for key, short in _CORRELATION.items()}
    shown = {}
    for key, value in row.items():
        if key == "value" and "hashtag" in row:
            continue
        if isinstance(value, float) and "score" in row and key in ("score", *_BOUNDS):
            key, value = key.replace("score", "weight per 100 words"), f"{100 * value:6.2f}"
        elif isinstance(value, float) and "share" in row and key.startswith("sentiment_"):
            key, value = key.removeprefix("sentiment_")[:3], f"{value:4.0%}"
        elif isinstance(value, float) and key != "value" and ("share" in row or "share" in key):
            value = f"{value:7.2%}"
        shown[key] = "missing" if key == "tweets" and value is None else value
    return shown
