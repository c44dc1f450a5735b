"""The sections that compare groups: those of a field, and countries and regions."""

from dataclasses import replace

from tweetspacy.report import comparing
from tweetspacy.report.comparing import BOUNDS, SHARES
from tweetspacy.report.wording import listed as in_words
from tweetspacy.report.wording import noun, percent, plural, quoted
from tweetspacy.store.annotations import count_pending
from tweetspacy.study import describe, reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table, Text
from tweetspacy.study.columns import Column, column
from tweetspacy.study.emotions import Scores, overall_emotions, scores
from tweetspacy.study.findings import Evidence, Finding
from tweetspacy.study.labels import groupings, mirrored, shown_labels, tone
from tweetspacy.study.names import country_name
from tweetspacy.study.shares import listed, regions, shares, tally
from tweetspacy.study.study import Row, Study
from tweetspacy.study.telling import telling_terms

MAX_GROUPS = 60
MAX_COUNTRIES = 12

_FIGURES = (
    "Each share is `of` so many scored tweets, beside that of the `rest`. A difference is `clear` "
    "if it passes the rule for findings, and a group is `thin` if it has too few texts for any."
)


def _measures(study: Study) -> list[str | Scores]:
    """The labels, and the lexicon's scores where no model gives the tone."""
    if count_pending(study.store):
        return []
    names: list[str | Scores] = [stored.name for stored in shown_labels(study)]
    return names if tone(study) or not overall_emotions(study) else [*names, scores(study)]


def _compared(study: Study, by: Column) -> tuple[list[Block], list[Finding]]:
    """A chart and a finding for each measure, and one table of the labels' figures."""
    measures = [measure for measure in _measures(study) if measure != by.field.name]
    blocks = [block for measure in measures for block in comparing.by_group(study, measure, by)]
    tables = [block for block in blocks if isinstance(block, Table) and block.percent]
    blocks = [block for block in blocks if block not in tables]
    if rows := [row for table in tables for row in table.rows]:
        title = f"By {noun(by.field.name)}, in figures"
        blocks.append(Table(title, rows, percent=SHARES, note=_FIGURES, folded=True))
    return blocks, [comparing.difference(study, measure, by) for measure in measures]


def groups(study: Study) -> list[Section]:
    """For each grouping: its groups' sizes, their telling terms, and their shares of each label."""
    if not (names := groupings(study)):
        raise NoData("No column of the input has a few values. Name a field with --by.")
    return [_grouping(study, name) for name in names]


def _grouping(study: Study, name: str) -> Section:
    every, by = column(study, name), listed(study, name)
    if len(by.values) > MAX_GROUPS:
        largest = set(by.commonest(MAX_GROUPS).values)
        by = by.only([value for value in by.values if value in largest])
    note = f"It is known for {percent(by.known.mean())} of the tweets."
    if len(by.values) < len(every.values):
        note += f" These are the largest {len(by.values)} of {len(every.values):,} groups."
    sizes = Chart(
        f"Tweets by {noun(name)}", shares(study, by), "value", "tweets", percent=SHARES, note=note,
        width="half",
    )  # fmt: skip
    if label := mirrored(study, name):
        blocks, findings = comparing.by_group(study, label, by), [_agreement(study, by, label)]
    else:
        blocks, findings = _compared(study, by)
    return Section(f"By {noun(name)}", [sizes, *_telling(study, by), *blocks], findings)


def _agreement(study: Study, by: Column, label: str) -> Finding:
    """How a model's label fares beside a column that has the same values."""
    table = tally(study, label, by)
    own, total = table.tweets.bases, max(table.tweets.bases.sum(), 1)
    places = {str(value).casefold(): at for at, value in enumerate(table.column.values)}
    same = sum(table.tweets.hits[at, places[str(v).casefold()]] for at, v in enumerate(by.values))
    given = in_words(f"{percent(n / total)} {v}" for v, n in zip(by.values, own, strict=True))
    return Finding(
        f"The file's own column {quoted(by.field.name)} has {given}. The model's {noun(label)} "
        f"agrees with it on {percent(same / total)} of tweets.",
        base=f"{plural(round(own.sum()), 'tweet')} that have both",
        evidence=Evidence(round(table.texts.bases.sum())),
    )


def _telling(study: Study, by: Column) -> list[Block]:
    rows: list[Row] = []
    for value in () if count_pending(study.store) else by.values:
        own = by.holding(value)
        terms = telling_terms(study, own, by.known & ~own, tries=len(by.values))
        if clear := [term.term for term in terms if term.evidence.holds]:
            rows.append({"group": value, "terms": clear})
    note = "The terms that are most clearly commoner in a group than in the others."
    return [Table("Telling terms", rows, note=note, width="half")] if rows else []


def places(study: Study) -> Section:
    """The map of any measure, the regions and the largest countries, and any two side by side."""
    if not (counted := describe.countries(study)):
        raise NoData(reasons.NO_COUNTRIES)
    every = column(study, "country")
    known = f"The country is known for {percent(every.known.mean())} of the tweets."
    rows = [
        {"country": row["country"], "name": row["name"], "measure": "tweets"}
        | {"value": row["tweets"], "low": None, "high": None, "of": row["tweets"]}
        for row in counted
    ]
    measured, percents = _by_country(study, every)
    blocks: list[Block] = [
        Chart(
            "World map", rows + measured, "country", "value", kind="map", menu="measure",
            percent=percents, note=f"{known} A grey country has no tweets, or too few to measure.",
        )
    ]  # fmt: skip
    findings: list[Finding] = []
    named = every.mapped(country_name).commonest(MAX_COUNTRIES)
    for by in [regions(study)] * bool(study.options.regions) + [named] * (len(counted) > 1):
        more, found = _compared(study, by)
        blocks += more
        findings += [replace(one, caveat=f"{one.caveat} {known}".strip()) for one in found]
    for region, codes in study.options.regions.items():
        blocks.append(Text(f"{quoted(region)} is {' + '.join(codes)}."))
    alike = [row for row in measured if (row["measure"] in percents) == bool(tone(study))]
    if len({row["country"] for row in alike}) > 1:
        blocks.append(
            Chart(
                "Two countries side by side", alike, "measure", "value", kind="dots", menu="name",
                series="name", interval=BOUNDS, percent=("value", *BOUNDS) if tone(study) else (),
                note="Lines are 95% intervals. All the scored languages are counted together.",
            )
        )  # fmt: skip
    note = f"Shares of the {plural(len(every.codes), 'tweet')} whose country is known."
    blocks.append(Table("Tweets by country", counted, percent=SHARES, note=note, folded=True))
    return Section("Places", blocks, findings)


def _by_country(study: Study, every: Column) -> tuple[list[Row], list[str]]:
    """Each measure for each country with enough texts, and the measures that are shares."""
    rows, percents = [], []
    for measure in _measures(study):
        found, figure, is_share = comparing.chart_rows(comparing.table_of(study, measure, every))
        for row in found:
            name = f"{row['value']} words, weight per 100"
            if isinstance(measure, str):
                name = ": ".join(dict.fromkeys([noun(measure), noun(str(row["value"]))]))
            if not row["thin"]:
                place = {"country": row["country"], "name": country_name(row["country"])}
                figures = {"measure": name, "value": row[figure]}
                rows.append(place | figures | {key: row[key] for key in (*BOUNDS, "of")})
                percents += [name] if is_share else []
    return rows, list(dict.fromkeys(percents))
