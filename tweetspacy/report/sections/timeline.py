"""The sections on time: the number of tweets with its bursts, and the terms that rose and fell."""

from tweetspacy.report.caveats import term_caveats
from tweetspacy.report.wording import (
    dates,
    listed,
    long_date,
    percent,
    plural,
    quoted,
    sentences,
    when,
)
from tweetspacy.store.annotations import count_pending
from tweetspacy.study import reasons, timeline
from tweetspacy.study.baskets import in_language
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table
from tweetspacy.study.columns import chosen_period, column, hours
from tweetspacy.study.findings import MIN_TEXTS, Finding
from tweetspacy.study.periods import PERIODS
from tweetspacy.study.study import Row, Study
from tweetspacy.study.telling import language_masks, typical_text
from tweetspacy.study.trends import BURST_RATIO, Burst, Trend, burst_rows, bursts, trend_rows
from tweetspacy.study.trends import trends as found_trends

MAX_COLUMNS = 1000
MAX_NAMED_DAYS = 8
MAX_NAMED_BURSTS = 3
MAX_PANELS = 12
PANEL_ROWS = 5
_CHANGES = ("share", "share_before", "change")


def cap_warning(study: Study) -> str:
    """A sentence on the collection's limit, if it seems to have one."""
    return "".join(
        f"{cap['capped']:,} of {plural(cap['of'], cap['period'])} have exactly "
        f"{plural(cap['tweets'], 'tweet')}{' from one file' * cap['in_one_file']}. The collection "
        "was probably capped, so counts over time do not show how much was posted."
        for cap in timeline.collection_caps(study)
    )


def volume(study: Study) -> Section:
    """Tweets in each period, the bursts among them, and the spread of tweets a day."""
    if not hours(study).values:
        raise NoData(reasons.NO_DATES)
    if len(column(study, timeline.fine_period(study)).values) < 2:
        raise NoData(f"The tweets all fall in one {timeline.fine_period(study)}.")
    found = [] if count_pending(study.store) else bursts(study)
    box = _box(study)
    blocks: list[Block] = [_columns(study, found)]
    if found:
        note = (
            f"A burst has {BURST_RATIO} times the distinct texts of the periods before and after "
            "it. One without terms of its own may come from how the tweets were collected."
        )
        blocks.append(Table("Bursts", burst_rows(study), note=note))
    explained = [_burst(study, burst) for burst in found if burst.terms]
    return Section("Volume", blocks + box, explained[:MAX_NAMED_BURSTS])


def _columns(study: Study, found: list[Burst]) -> Chart:
    high = {name for burst in found for name in burst.periods}
    for period in PERIODS[PERIODS.index(timeline.fine_period(study)) :]:
        counts = timeline.volume(study, period)
        drawn = {name: n for name, n in counts.items() if not timeline.is_stray(study, name)}
        if len(drawn) <= MAX_COLUMNS:
            break
    rows = [{period: name, "tweets": n, "burst": name in high} for name, n in drawn.items()]
    notes = ["Bursts are orange."] * any(row["burst"] for row in rows)
    first, *second = sorted(drawn, key=lambda name: -(drawn[name] or 0))[:2]
    if second and drawn[first] != drawn[second[0]]:
        notes.insert(0, f"The most were {when(first, period)}: {drawn[first]:,}.")
    if gaps := sum(n is None for n in drawn.values()):
        notes.append(f"Nothing seems to have been collected in {plural(gaps, period)}, in grey.")
    if strays := sum(n or 0 for name, n in counts.items() if name not in drawn):
        notes.append(f"Not drawn: {plural(strays, 'tweet')} from far outside these dates.")
    note = " ".join([*notes, cap_warning(study)]).strip()
    title = f"Tweets {'an' if period == 'hour' else 'a'} {period}"
    return Chart(title, rows, period, "tweets", kind="column", highlight="burst", note=note)


def _burst(study: Study, burst: Burst) -> Finding:
    period, first = timeline.fine_period(study), burst.periods[0]
    time = (
        when(first, period)
        if len(burst.periods) == 1
        else f"in {dates(first, burst.periods[-1], period)}"
    )
    terms = listed(quoted(term.term) for term in burst.terms[:3])
    top = burst.terms[0]
    caveats = term_caveats(study, top.term, top.lang, burst.inside, burst.around)
    capped = "The collection was probably capped." * bool(timeline.collection_caps(study))
    return Finding(
        f"There was a burst {time}, with {burst.texts / burst.usual:.1f} times the usual number "
        f"of distinct texts, and more of {terms}.",
        base=plural(burst.tweets, "tweet"),
        against=f"the {period}s around them",
        evidence=top.evidence,
        caveat=sentences(caveats, capped),
        example=burst.example,
    )


def _box(study: Study) -> list[Block]:
    boxes = [box for box in timeline.box_plot(study) if box["q3"] > box["q1"]]
    if not boxes:
        return []
    (box,) = boxes
    days = [row for row in timeline.tweets_a_day(study) if row["tweets"] is not None]
    days.sort(key=lambda row: -abs(row["tweets"] - box["median"]))
    outliers = [row for row in days if row["outlier"]]
    five = [box[key] for key in ("lower_whisker", "q1", "median", "q3", "upper_whisker")]
    which = "with or without tweets" if timeline.is_sparse(study) else "on which any were collected"
    note = f"The median is {box['median']:,.12g}, over the {plural(box['days'], 'day')} {which}. "
    return [
        Chart(
            "The spread of tweets a day", (outliers or days)[:MAX_COLUMNS], "day", "tweets",
            kind="box", box=five, highlight="outlier", note=note + _name_outliers(outliers, box),
        )
    ]  # fmt: skip


def _name_outliers(outliers: list[Row], box: Row) -> str:
    rule = "more than 1.5 interquartile ranges outside the box"
    if not outliers:
        return f"No day is {rule}."
    named = [
        f"{long_date(row['day'])} ({'high' if row['tweets'] > box['median'] else 'low'})"
        for row in sorted(outliers[:MAX_NAMED_DAYS], key=lambda row: row["day"])
    ]
    more = len(outliers) - len(named)
    return f"Outliers, {rule}: {listed(named + [f'{more:,} more'] * bool(more))}."


def trends(study: Study) -> Section:
    """The terms that rose and fell most clearly from one period to the next, by language."""
    period, found = chosen_period(study), found_trends(study)
    if not found:
        raise NoData(reasons.why_empty(study, "trends"))
    note = (
        f"Each {period} is compared with the last one before it that has {MIN_TEXTS} distinct "
        "texts. Shares are of distinct texts."
    )
    blocks: list[Block] = []
    findings = []
    for lang in language_masks(study):
        risers = [t for t in found if t.lang == lang and t.share > t.share_before]
        if risers := sorted(risers, key=lambda trend: trend.share_before - trend.share):
            blocks.append(_rises(risers, f"{in_language(study, lang)}, by {period}", note))
            findings.append(_rise(study, risers[0], period))
    title, rows = "The largest clear rises and falls", trend_rows(study)
    table = Table(title, rows, percent=_CHANGES, note=note, folded=bool(blocks))
    return Section("Trends", [*blocks, table], findings)


def _rises(risers: list[Trend], of: str, note: str) -> Chart:
    periods = list(dict.fromkeys(trend.period for trend in risers))
    if len(periods) > MAX_PANELS:
        note += f" Of {len(periods)} with a clear rise, these {MAX_PANELS} have the largest."
    rows = [
        {"periods": f"{t.period} against {t.before}".replace("T", " "), "term": t.term}
        | {"gain": t.share - t.share_before, "share": t.share, "share_before": t.share_before}
        for panel in sorted(periods[:MAX_PANELS])
        for t in [trend for trend in risers if trend.period == panel][:PANEL_ROWS]
    ]
    return Chart(
        f"The largest clear rises{of}", rows, "term", "gain", facet="periods",
        percent=(*_CHANGES, "gain"), note=f"The gain is in points of the share. {note}",
    )  # fmt: skip


def _rise(study: Study, top: Trend, period: str) -> Finding:
    own, earlier = map(column(study, period).holding, (top.period, top.before))
    return Finding(
        f"The largest clear rise{in_language(study, top.lang)} is {quoted(top.term)}, to "
        f"{percent(top.share)} of distinct texts {when(top.period, period)}, from "
        f"{percent(top.share_before)} {when(top.before, period)}.",
        base=plural(top.texts, "distinct text"),
        against=f"those of the earlier {period}",
        evidence=top.evidence,
        caveat=term_caveats(study, top.term, top.lang, own, earlier),
        example=typical_text(study, own & language_masks(study)[top.lang], [top.term]),
    )
