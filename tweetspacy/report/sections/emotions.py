"""The sections on emotions: overall and over time, then by country and region."""

from collections.abc import Iterator

from tweetspacy.records import EMOTIONS
from tweetspacy.report.wording import listed, long_date, percent, plural, quoted
from tweetspacy.study import describe, reasons, timeline
from tweetspacy.study import emotions as scores
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table, Text
from tweetspacy.study.study import Row, Study

SENTIMENTS = ("negative", "positive")
MAX_COUNTRIES = 12
MIN_TWEETS = 30
"""No finding is drawn from a smaller group."""

_SHARES = ("score", "low", "high", "share", "against_all")
_BOUNDS = ("low", "high")


def _overall(study: Study) -> dict[str, Row]:
    rows = scores.overall_emotions(study)
    if not rows:
        raise NoData(reasons.no_emotions(study))
    return {row["emotion"]: row for row in sorted(rows, key=lambda row: -row["score"])}


def _gap(a: Row, b: Row) -> float:
    """How far apart two groups' intervals are, or 0 if they overlap or a group is small."""
    if min(a["tweets"], b["tweets"]) < MIN_TWEETS or None in (a["low"], b["low"]):
        return 0.0
    return max(a["low"] - b["high"], b["low"] - a["high"], 0.0)


def emotions(study: Study) -> Section:
    """The ten scores, the words behind them, and their course over time."""
    overall, drivers = _overall(study), scores.emotion_drivers(study)
    period, course = timeline.chosen_period(study), scores.emotions_by_period(study)
    size = overall["fear"]
    blocks: list[Block] = [
        Chart(
            "The ten scores", list(overall.values()), "emotion", "score", interval=_BOUNDS,
            percent=_SHARES, width="half",
            note=f"The share of {plural(size['words'], 'word')}, in "
            f"{plural(size['tweets'], 'tweet')}, that carry each emotion, with 95% intervals.",
        )
    ]  # fmt: skip
    bands = f"Bands are 95% intervals, wide where a {period} has few tweets, or a viral one."
    if len(course) > len(EMOTIONS):
        for title, chosen, split in (
            (f"Sentiment by {period}", SENTIMENTS, {"series": "emotion", "width": "half"}),
            (f"Emotions by {period}", EMOTIONS[:8], {"facet": "emotion"}),
        ):
            rows = [row for row in course if row["emotion"] in chosen]
            settings: Row = {"kind": "line", "interval": _BOUNDS, "percent": _SHARES, **split}
            blocks.append(Chart(title, rows, period, "score", note=bands, **settings))
        blocks.append(Table(f"Scores and sizes by {period}", course, percent=_SHARES, folded=True))
    else:
        reason = f"The scored tweets all fall in one {period}." if course else reasons.NO_DATES
        blocks.append(Text(reason, title="Over time", width="half"))
    title = "The words behind each score"
    note = (
        "Each word's share of the score. A lexicon cannot see context, so check here whether a "
        "score rests on a word that has another sense in this corpus."
    )
    blocks.append(
        Chart(title, drivers, "word", "share", facet="emotion", percent=_SHARES, note=note)
        if drivers
        else Text("No word matched the lexicon, or the pipeline stored none.", title=title)
    )
    return Section("Emotions", blocks, [*_tone(overall, drivers), *_trend(course, period)])


def _tone(overall: dict[str, Row], drivers: list[Row]) -> Iterator[str]:
    more, less = (row for name, row in overall.items() if name in SENTIMENTS)
    figures = f"{percent(more['score'])} of words against {percent(less['score'])}"
    if _gap(more, less):
        yield f"The tone is more {more['emotion']} than {less['emotion']}: {figures}."
    elif more["score"]:
        yield f"Neither {more['emotion']} nor {less['emotion']} clearly leads: {figures}."
    first, second, *_, seventh, last = (r for n, r in overall.items() if n not in SENTIMENTS)
    if not second["score"] or first["tweets"] < MIN_TWEETS:
        return
    lowest = "" if seventh["score"] == 0 else f"; {seventh['emotion']} and {last['emotion']} trail"
    sentence = (
        f"{first['emotion'].title()} ({percent(first['score'])}) and {second['emotion']} "
        f"({percent(second['score'])}) score highest of the eight emotions{lowest}."
    )
    if words := [row for row in drivers if row["emotion"] == first["emotion"]][:3]:
        sentence += (
            f" {percent(sum(row['share'] for row in words))} of the {first['emotion']} comes from "
            f"{listed(quoted(row['word']) for row in words)}."
        )
    yield sentence


def _trend(course: list[Row], period: str) -> Iterator[str]:
    """The clearest change between the first and the last period of a fair size."""
    floor = max([MIN_TWEETS, *(row["tweets"] / 100 for row in course)])
    rows = [row for row in course if row["tweets"] >= floor]
    ends = zip(rows[: len(EMOTIONS)], rows[-len(EMOTIONS) :], strict=True)
    clear = [pair for pair in ends if _gap(*pair)]
    if clear:
        first, last = max(clear, key=lambda pair: _gap(*pair))
        when = "on" if period == "day" else f"in the {period} of"
        yield (
            f"The {first['emotion']} score {'rose' if last['score'] > first['score'] else 'fell'} "
            f"from {percent(first['score'])} {when} {long_date(first[period])} to "
            f"{percent(last['score'])} {when} {long_date(last[period])}."
        )


def _clear_difference(row: Row, whole: float) -> float:
    """A group's score relative to the whole's, or 0 if the whole's is within its interval."""
    clear = whole and row["low"] is not None and not row["low"] <= whole <= row["high"]
    return row["score"] / whole - 1 if clear else 0.0


def places(study: Study) -> Section:
    """The scores of the user's regions and of the largest countries."""
    overall = _overall(study)
    by_region, by_country = scores.emotions_by_region(study), scores.emotions_by_country(study)
    if not by_country:
        located = describe.countries(study)
        raise NoData("No scored tweet has a country." if located else reasons.NO_COUNTRIES)
    rows = [
        {"place": f"{row.get('region') or row['name']} ({row['tweets']:,})"}
        | {key: row[key] for key in ("emotion", "score", "low", "high", "tweets")}
        | {"against_all": _clear_difference(row, overall[row["emotion"]]["score"])}
        for row in by_region + by_country[: MAX_COUNTRIES * len(EMOTIONS)]
    ]
    headline = [row for row in rows if row["emotion"] in (*SENTIMENTS, "fear")]
    blocks: list[Block] = [
        Chart(
            "Fear and sentiment by place", headline, "place", "score", kind="dots", facet="emotion",
            interval=_BOUNDS, percent=_SHARES,
            note="Scores with 95% intervals. The number of scored tweets is in brackets.",
        ),
        Chart(
            "All ten scores by place", rows, "emotion", "place", kind="heatmap", value="score",
            colour="against_all", percent=_SHARES,
            note="Orange is above the score of all the tweets, and blue is below it. A cell is "
            "coloured only if its 95% interval leaves that score out.",
        ),
    ]  # fmt: skip
    scored = {row["region"] for row in by_region}
    for region, codes in study.options.regions.items():
        empty = "" if region in scored else ", which has no scored tweet"
        blocks.append(Text(f"{quoted(region)} is {' + '.join(codes)}{empty}."))
    for kind, table in (("region", by_region), ("country", by_country)):
        if table:
            blocks.append(Table(f"Scores and sizes by {kind}", table, percent=_SHARES, folded=True))
    return Section("Emotions by place", blocks)
