"""The sections that describe the corpus: what it is about, when it was posted, and from where."""

from tweetspacy.report.wording import listed, long_date, percent, plural, quoted
from tweetspacy.study import describe, reasons, terms, timeline
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Text
from tweetspacy.study.study import Row, Study

MAX_COLUMNS = 1000
MAX_NAMED_DAYS = 8


def _top(title: str, rows: list[Row], label: str, reason: str, note: str) -> Block:
    if not rows:
        return Text(reason, title=title, width="third")
    return Chart(title, rows, label, "tweets", percent=["share"], note=note, width="third")


def topics(study: Study) -> Section:
    """Top hashtags, words and phrases."""
    tags, words = terms.top_hashtags(study), terms.top_words(study)
    collected = [quoted(row["hashtag"]) for row in terms.collection_hashtags(study)]
    counted = "The number of tweets that hold each, copies included."
    left_out = f" Left out as collection hashtags: {listed(collected)}." if collected else ""
    unannotated = not describe.tally(study, "in_language").keys() - {None}
    if unannotated:
        raise NoData(reasons.not_analysed(study, ""))
    no_words = reasons.not_analysed(study, "The tweets have no content words.")
    no_phrases = reasons.not_analysed(study, "The pipeline lacks tweet_phrases, or found none.")
    blocks = [
        _top("Hashtags", tags, "hashtag", "No hashtags to show." + left_out, counted + left_out),
        _top("Words", words, "word", no_words, counted),
        _top("Phrases", terms.top_phrases(study), "phrase", no_phrases, counted),
    ]
    leaders = [
        f"the top {kind}{'s are' if len(rows) > 1 else ' is'} "
        + listed(quoted(row[kind]) for row in rows[:3])
        for kind, rows in (("word", words), ("hashtag", tags))
        if rows
    ]
    sentence = "; ".join(leaders)
    return Section("Terms", blocks, [f"T{sentence[1:]}."] if sentence else [])


def volume(study: Study) -> Section:
    """Tweets a day, their box plot, and the informative share."""
    days = timeline.tweets_a_day(study)
    if not days:
        raise NoData(reasons.NO_DATES)
    counted = [row for row in days if row["tweets"] is not None]
    gaps = len(days) - len(counted)
    note = "Days are in UTC." + " Outliers are orange." * any(row["outlier"] for row in days)
    if gaps:
        note += f" Nothing was collected on {plural(gaps, 'day')}, which are missing and not zero."
    blocks: list[Block] = [_tweets_over_time(days, note)]
    peak = max(counted, key=lambda row: row["tweets"])
    finding = f"The busiest day is {long_date(peak['day'])}, with {plural(peak['tweets'], 'tweet')}"
    title = "The spread of tweets a day"
    for box in timeline.box_plot(study):
        finding += f" against a median of {box['median']:,.12g}"
        five = [box[key] for key in ("lower_whisker", "q1", "median", "q3", "upper_whisker")]
        extremes = sorted(counted, key=lambda row: -abs(row["tweets"] - box["median"]))
        outliers = [row for row in extremes if row["outlier"]]
        blocks.append(
            Chart(
                title, (outliers or extremes)[:MAX_COLUMNS], "day", "tweets", kind="box", box=five,
                highlight="outlier", note=_name_outliers(outliers, box), width="half",
            )
        )  # fmt: skip
    if len(blocks) == 1:
        reason = f"A box plot needs at least {timeline.MIN_BOX_DAYS} days."
        blocks.append(Text(reason, title=title, width="half"))
    blocks.append(_informative(study))
    return Section("Volume", blocks, [finding + "."] if len(counted) > 1 else [])


def _tweets_over_time(days: list[Row], note: str) -> Chart:
    if len(days) <= MAX_COLUMNS:
        return Chart(
            "Tweets a day", days, "day", "tweets", kind="column", highlight="outlier", note=note
        )
    months: dict[str, int | None] = {}
    for row in days:
        before = months.setdefault(month := row["day"][:7], None)
        if row["tweets"] is not None:
            months[month] = (before or 0) + row["tweets"]
    rows = [{"month": month, "tweets": count} for month, count in months.items()]
    note = "The span is too long to draw each day. `tweetspacy stats days` lists them."
    return Chart("Tweets a month", rows, "month", "tweets", kind="column", note=note)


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


def _informative(study: Study) -> Block:
    title, rows = "Informative tweets", timeline.informative_by_period(study)
    if not rows:
        reason = reasons.not_analysed(study, "The pipeline lacks tweet_informative.")
        return Text(reason, title=title, width="half")
    period, (totals,) = timeline.chosen_period(study), describe.overview(study)
    note = (
        f"{percent(totals['informative_share'])} of {plural(totals['classified'], 'tweet')}, by "
        f"{period}. For the shipped model, informative means that a tweet reports COVID-19 cases, "
        "deaths or recoveries."
    )
    return Chart(
        title, rows, period, "share", kind="line", percent=["share"], note=note, width="half"
    )


def origins(study: Study) -> Section:
    """The world map, and the top countries, languages and clients."""
    places, top = describe.countries(study), study.options.top
    (totals,) = describe.overview(study)

    def known(field: str, what: str) -> str:
        share = 1 - describe.tally(study, field)[None] / totals["tweets"]
        return f"The number of tweets. The {what} is known for {percent(share)} of them."

    blocks: list[Block] = []
    if places:
        note = known("country", "country") + " The colour scale is logarithmic."
        blocks.append(
            Chart(
                "Tweets by country", places, "country", "tweets", kind="map", percent=["share"],
                note=note,
            )
        )  # fmt: skip
    for title, rows, label, field, what in (
        ("Countries", places, "name", "country", "country"),
        ("Languages", describe.languages(study), "name", "lang", "language"),
        ("Sources", describe.sources(study), "source", "source", "client app"),
    ):
        blocks.append(_top(title, rows[:top], label, f"No tweet has a {what}.", known(field, what)))
    return Section("Origins", blocks)
