"""`tweetspacy stats`."""

from typing import Annotated, Any

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, with_filters
from tweetspacy.cli.output import print_json, print_scores, print_table, say
from tweetspacy.cli.report import with_study_options
from tweetspacy.study import StudyOptions

_HELP = (
    "Any of: overview, collected, hashtags, words, phrases, sources, languages, countries, days, "
    "box, informative, emotions, emotions-by-period, emotions-by-country, emotions-by-region, "
    "drivers, cases, case-days. Default: a summary, or all of them with --json."
)
_SUMMARY = "overview collected hashtags words phrases sources languages countries box emotions"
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
_SHARES = ("share", "informative_share", "score", "low", "high")


@with_filters
@with_study_options
def stats(
    filters: Any,
    study_options: StudyOptions,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help=_HELP)] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Print the corpus's statistics."""
    from tweetspacy.plugins import registry
    from tweetspacy.store import open_store
    from tweetspacy.study import Study
    from tweetspacy.study.statistics import choose, why_empty

    known = registry().all("statistics")
    chosen = choose(names or ([] if as_json else _summary(study_options)))
    with open_store(db) as store:
        study = Study(store, filters, study_options)
        results = {name: known[name].rows(study) for name in chosen}
        if as_json:
            return print_json(results)
        for name, rows in results.items():
            title, shown = known[name].title, list(map(_readable, rows))
            if not rows:
                say(f"{title}: {why_empty(study, name)}")
                say("")
            elif name in ("overview", "box"):
                print_scores(title, shown[0], as_json=False)
            elif name in ("languages", "countries") and not names:
                print_table(title, shown[: study_options.top])
            else:
                print_table(title, shown)
    if not names:
        say("More by name: days, informative, emotions-by-period, emotions-by-country, drivers.")


def _summary(options: StudyOptions) -> list[str]:
    asked = {
        "emotions_by_period": options.period,
        "emotions_by_region": options.regions,
        "cases": options.cases,
    }
    return _SUMMARY.split() + [name for name, given in asked.items() if given]


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    """A row that fits a terminal."""
    if "pearson" in row:
        row = {short: row[key] for key, short in _CORRELATION.items()}
    shares = {key: f"{row[key]:7.2%}" for key in _SHARES if row.get(key) is not None}
    return row | shares | ({"tweets": "missing"} if row.get("tweets", 0) is None else {})
