"""The section that sets the tweets beside case counts."""

from tweetspacy.report.wording import plural
from tweetspacy.study import describe, reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table, Text
from tweetspacy.study.cases import MIN_DAYS, Comparison, comparisons
from tweetspacy.study.names import country_name
from tweetspacy.study.study import Study

_CAUTION = (
    "Days are not independent, and any two series that both grow will correlate, so the p-values "
    "are too small, and the best of many lags is flattered. The correlation of day-to-day changes "
    "is the harder test. None of this shows a cause."
)


def cases(study: Study) -> Section:
    """For each chosen country, the scatter plot and the correlations at each lag."""
    given = study.options.cases
    if given is None:
        raise NoData(reasons.NO_CASES)
    if not describe.overview(study)[0]["days"]:
        raise NoData(reasons.NO_DATES)
    measure, findings = given.measure, []
    subject = "tweets a day" if measure == "tweets" else f"the daily {measure} score"
    blocks: list[Block] = []
    for comparison in comparisons(study):
        place = f" ({country_name(comparison.country)})" if comparison.country else ""
        blocks.append(Text(f"New cases{place} are set beside {_whose(study, comparison)}"))
        lags = comparison.correlations(measure)
        same_day = lags[comparison.max_lag]
        if same_day["pearson"] is None:
            both = plural(same_day["days"], "day")
            reason = f"A correlation needs {MIN_DAYS} days on which both vary. They share {both}."
            blocks.append(Text(reason, title=f"New cases{place} and {subject}"))
            continue
        figures = (
            f"r = {same_day['pearson']:.2f} and Spearman's ρ = {same_day['spearman']:.2f} over "
            f"{plural(same_day['days'], 'day')}"
        )
        if same_day["pearson_of_changes"] is not None:
            figures += f"; for day-to-day changes, r = {same_day['pearson_of_changes']:.2f}"
        origin = " from there" if comparison.tweets_from else ""
        findings.append(f"Between new cases{place} and {subject}{origin}, {figures}.")
        every = [row for name in comparison.measures for row in comparison.correlations(name)]
        curves = [
            {"lag": row["lag"], "method": method.title(), "correlation": row[method]}
            for method in ("pearson", "spearman")
            for row in lags
        ]
        blocks += [
            Chart(
                f"New cases{place} and {subject}", comparison.days(measure), measure, "new_cases",
                kind="scatter", percent=[] if measure == "tweets" else [measure], width="half",
                note=f"A point is a day, and the line is the least-squares fit: {figures}.",
            ),
            Chart(
                "The correlation at each lag, in days", curves, "lag", "correlation", kind="line",
                series="method", width="half",
                note="At a positive lag, the tweets come that many days before the cases.",
            ),
            Chart(
                f"Every measure against new cases{place}", every, "lag", "measure", kind="heatmap",
                value="pearson", note="Pearson's r at each lag. Orange is positive.",
            ),
            Table(f"All the correlations{place}", every, folded=True),
        ]  # fmt: skip
    return Section("Cases", [*blocks, Text(_CAUTION)] if findings else blocks, findings)


def _whose(study: Study, comparison: Comparison) -> str:
    (totals,) = describe.overview(study)
    missing = " A day without tweets collected, or without a count of cases, is left out."
    if comparison.tweets_from is None:
        return f"all {plural(totals['tweets'], 'tweet')}, wherever they are from." + missing
    own = describe.tally(study, "country")[comparison.tweets_from]
    sentence = f"the {plural(own, 'tweet')} known to be from there."
    if unplaced := totals["without_country"]:
        sentence += f" Tweets without a country ({unplaced:,}) count only with --cases-all-tweets."
    return sentence + missing
