"""The section that sets the tweets beside case counts."""

from tweetspacy.report.sections.timeline import cap_warning
from tweetspacy.report.wording import dates, plural
from tweetspacy.study import describe, reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table, Text
from tweetspacy.study.cases import MIN_DAYS, Comparison, change_evidence, comparisons
from tweetspacy.study.findings import Evidence, Finding
from tweetspacy.study.names import country_name
from tweetspacy.study.study import Row, Study

_CAUTION = (
    "Days are not independent, and any two series that both grow will correlate, so the p-values "
    "are too small, and the best of many lags is flattered. The correlation of day-to-day changes "
    "is the harder test. None of this shows a cause."
)
_LINKED = "Their day-to-day changes are related beyond chance, but that shows no cause."
_UNLINKED = "Their day-to-day changes show no clear link: this may be only a shared trend."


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
        title, days = f"New cases{place} and {subject}", comparison.days(measure)
        same_day = comparison.correlations(measure)[comparison.max_lag]
        if same_day["pearson"] is None:
            both = plural(len(days), "day")
            reason = f"A correlation needs {MIN_DAYS} days on which both vary. They share {both}."
            blocks.append(Text(reason, title=title))
            continue
        origin = "known to be from there" if comparison.tweets_from else "from anywhere"
        used = plural(comparison.base(measure), "tweet" if measure == "tweets" else "scored tweet")
        base = (
            f"{used} {origin}, on {len(days):,} of {dates(days[0]['day'], days[-1]['day'], 'day')}"
        )
        capped = cap_warning(study) if measure == "tweets" else ""
        linked = change_evidence(comparison, measure, len(comparisons(study))).holds
        p_value = max(same_day["pearson_p"], same_day["spearman_p"])
        findings.append(
            Finding(
                f"{title}: {_figures(same_day)}.",
                base=base,
                evidence=Evidence(len(days), p_value, len(comparisons(study))),
                question=f"whether new cases{place} go with {subject}",
                caveat=f"{_LINKED if linked else _UNLINKED} {capped}".strip(),
            )
        )
        if not findings[-1].evidence.holds:
            blocks.append(Text(f"{title}: {_figures(same_day)}. {capped}"))
        blocks += _charts(comparison, measure, title, place)
    return Section("Cases", [*blocks, Text(_CAUTION)] if findings else blocks, findings)


def _figures(row: Row) -> str:
    levels = f"r = {row['pearson']:.2f} and Spearman's ρ = {row['spearman']:.2f}"
    changes = row["pearson_of_changes"]
    return levels if changes is None else f"{levels}; for day-to-day changes, r = {changes:.2f}"


def _charts(comparison: Comparison, measure: str, title: str, place: str) -> list[Block]:
    every = [row for name in comparison.measures for row in comparison.correlations(name)]
    curves = [
        {"lag": row["lag"], "method": method.title(), "correlation": row[method]}
        for method in ("pearson", "spearman")
        for row in comparison.correlations(measure)
    ]
    return [
        Chart(
            title, comparison.days(measure), measure, "new_cases", kind="scatter", width="half",
            note="A point is a day, and the line is the least-squares fit. A day without tweets "
            "collected, or without a count of cases, is left out.",
        ),
        Chart(
            f"The correlation at each lag, in days{place}", curves, "lag", "correlation",
            kind="line", series="method", width="half",
            note="At a positive lag, the tweets come that many days before the cases.",
        ),
        Chart(
            f"Every measure against new cases{place}", every, "lag", "measure", kind="heatmap",
            value="pearson", note="Pearson's r at each lag, in days.",
        ),
        Table(f"All the correlations{place}", every, folded=True),
    ]  # fmt: skip
