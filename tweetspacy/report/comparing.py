"""Findings and charts that compare a field's shares between groups, or over time."""

from dataclasses import replace

import numpy as np

from tweetspacy.fields import Role
from tweetspacy.report.wording import dates, percent, plural, quoted, when
from tweetspacy.study.blocks import Block, Chart, Table, Text
from tweetspacy.study.columns import Column, chosen_period
from tweetspacy.study.emotions import Scores
from tweetspacy.study.findings import MIN_TEXTS, Evidence, Finding
from tweetspacy.study.labels import groupings, is_corrected
from tweetspacy.study.periods import PERIODS
from tweetspacy.study.shares import contrast_rows, group_key, listed, tally
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.tally import Tally
from tweetspacy.study.timeline import is_stray, readable_periods

SHARES = ("share", "low", "high", "rest", "difference")
BOUNDS = ("low", "high")
SCORE = "per_100_words"
MAX_SERIES = 4
MAX_VALUES = 12
COPIES_MATTER = 0.1
"""A finding also gives the figures for distinct texts where they differ by this part."""
MIX_MATTERS = 0.15
"""How far a group's share of one period must be from its share of the others."""
_SURE = 3.0
"""Of two differences, the larger is the one that is so when both are cut by this many errors."""


def table_of(study: Study, field: "str | Column | Scores", by: str | Column) -> Tally:
    """A field's tally by groups. The lexicon's scores stand in for a field too."""
    if isinstance(field, Scores):
        return Scores(study, field.column, listed(study, by))
    found = listed(study, field)
    if found.field.role == Role.PROBABILITY:
        found = found.only(["yes"])
    elif len(found.values) > MAX_VALUES:
        found = found.commonest(MAX_VALUES)
    return tally(study, found, by)


def difference(study: Study, field: "str | Column | Scores", by: str | Column) -> Finding:
    """The group and value that stand out most from the rest of the tweets."""
    table = table_of(study, field, by)
    question = f"whether {_subject(table)} differs by {table.by.field.name}"
    return _standing_out(table, question)


def change(study: Study, field: "str | Column | Scores") -> Finding:
    """The clearer change: one period against the rest, or the later half against the earlier."""
    period = chosen_period(study)
    periods = table_of(study, field, period)
    question = f"whether {_subject(periods)} changed over time"
    found = [_standing_out(periods, question)]
    if np.count_nonzero(periods.texts.bases) > 2:
        found.append(_drift(table_of(study, field, _halves(periods)), question))
    best = min(found, key=lambda one: (not one.evidence.holds, one.evidence.p_value))
    evidence = replace(best.evidence, comparisons=best.evidence.comparisons * len(found))
    return replace(best, evidence=evidence, caveat=f"{best.caveat} {changing_mix(study)}".strip())


@shared
def changing_mix(study: Study) -> str:
    """A caveat for changes over time, if the files or the groups cover different times."""
    shifts = {}
    for name in dict.fromkeys(["file", *groupings(study)]):
        table = table_of(study, name, chosen_period(study))
        if table.column.field.role != Role.TIME and all(table.shape):
            cell = _best_cell(table)
            shifts[name] = abs(_gaps(table)[0][cell]) * table.evidence(*cell).holds
    if max(shifts.values(), default=0) < MIX_MATTERS:
        return ""
    name = max(shifts, key=shifts.__getitem__)
    return f"The mix of tweets by {name} also changes over time, and may explain this."


def _uncorrected(table: Tally) -> str:
    name = table.column.field.name
    return "These are the model's own shares, not corrected." * is_corrected(table.study, name)


def _gaps(table: Tally) -> tuple[np.ndarray, np.ndarray]:
    """Each share less the rest's: of tweets, and of distinct texts."""
    each = table.tweets.shares - table.other_tweets.shares
    return each, table.texts.shares - table.other_texts.shares


def _best_cell(table: Tally) -> tuple[int, int]:
    gap, once = _gaps(table)
    sure = np.minimum(np.abs(gap), np.abs(once)) * (
        1 - _SURE / np.maximum(np.abs(table.z), 1e-9)
    ) + 1e-9 * (gap > 0)
    cells = np.argsort(-sure, axis=None, kind="stable")
    ranked = [divmod(int(cell), table.shape[1]) for cell in cells]
    enough = [cell for cell in ranked if table.evidence(*cell).enough] or ranked
    return next((cell for cell in enough if table.evidence(*cell).holds), enough[0])


def _standing_out(table: Tally, question: str) -> Finding:
    if not all(table.shape):
        return Finding("", base="", evidence=Evidence(0, 1.0), question=question)
    cell, name = _best_cell(table), table.by.field.name
    group = str(table.by.values[cell[0]])
    where = when(group, name) if name in PERIODS else f"for {name} {quoted(group)}"
    if table.by.field.role == Role.SET and name in table.study.fields:
        where = f"with {quoted(group)} among the {name}"
    rest = _figure(table, table.other_tweets.shares[cell])
    claim = f"{where[0].upper()}{where[1:]}, {_state(table, cell)}, against {rest} in the rest."
    return _finding(table, cell, claim, question)


def _halves(periods: Tally) -> Column:
    names, period = periods.by.values, periods.by.field.name
    used = np.flatnonzero(periods.texts.bases)
    reached = periods.texts.bases[used].cumsum()
    middle = int(np.abs(reached[:-1] - reached[-1] / 2).argmin()) + 1
    early, late = (dates(names[p[0]], names[p[-1]], period) for p in np.split(used, [middle]))
    halves = periods.by.mapped(lambda name: early if name < names[used[middle]] else late)
    return halves.only([early, late])


def _drift(halves: Tally, question: str) -> Finding:
    cell = (1, _best_cell(halves)[1])
    early, late = halves.by.values
    before = _figure(halves, halves.other_tweets.shares[cell])
    claim = f"In {late}, {_state(halves, cell)}, against {before} in {early}."
    return _finding(halves, cell, claim, question)


def _finding(table: Tally, cell: tuple[int, int], claim: str, question: str) -> Finding:
    gap, once_gap = (gaps[cell] for gaps in _gaps(table))
    moved = bool(abs(once_gap - gap) > COPIES_MATTER * abs(gap))
    once = " against ".join(
        _figure(table, s.shares[cell]) for s in (table.texts, table.other_texts)
    )
    return Finding(
        claim,
        base=plural(round(table.tweets.bases[cell[0]]), "scored tweet"),
        against=f"{round(table.other_tweets.bases[cell[0]]):,} others",
        evidence=table.evidence(*cell),
        question=question,
        caveat=(
            f"With each text counted once, it is {once}. " * moved + _uncorrected(table)
        ).strip(),
    )


def _subject(table: Tally) -> str:
    name = table.column.field.name
    if isinstance(table, Scores):
        return f"the use of {name}"
    return f"the share of {name} tweets" if table.column.field.role == Role.PROBABILITY else name


def _figure(table: Tally, value: float) -> str:
    return f"{100 * value:.2f}" if isinstance(table, Scores) else percent(value)


def _state(table: Tally, cell: tuple[int, int]) -> str:
    field, value = table.column.field, str(table.column.values[cell[1]])
    figure = _figure(table, table.tweets.shares[cell])
    if isinstance(table, Scores):
        return f"{value} words weigh {figure} per 100 words"
    if field.role == Role.PROBABILITY:
        return f"{figure} of tweets are {field.name}"
    return f"{figure} of tweets have the {field.name} {quoted(value)}"


def chart_rows(table: Tally) -> tuple[list[Row], str, tuple[str, ...]]:
    """A table's rows, the key of their figure, and the keys that are percentages."""
    rows = contrast_rows(table)
    for row in rows:
        del row["p_value"], row["tweets"]
        if table.column.field.role == Role.PROBABILITY:
            row["value"] = table.column.field.name
    if not isinstance(table, Scores):
        return rows, "share", SHARES
    return [per_100_words(row, "share", SHARES) for row in rows], SCORE, ()


def per_100_words(row: Row, figure: str, scaled: tuple[str, ...]) -> Row:
    """A row of the lexicon's scores in the unit that the report uses."""
    return {
        SCORE if key == figure else key: 100 * value if key in scaled and value else value
        for key, value in row.items()
    }


def course(study: Study, field: "str | Column | Scores", title: str = "") -> Block:
    """The shares over time: a line for each of a few values, or a panel for each of many."""
    table = table_of(study, field, readable_periods(study))
    period = table.by.field.name
    title = f"{title or table.column.field.name.replace('_', ' ').capitalize()} by {period}"
    rows, figure, percents = chart_rows(table)
    keys = (period, "value", figure, *BOUNDS, "of", "thin")
    seen = {row["value"] for row in rows if row[figure]}
    rows = [row for row in rows if row["value"] in seen and not is_stray(study, row[period])]
    rows = [{key: row[key] for key in keys} for row in rows]
    if not seen and table.tweets.sizes.any():
        return Text("It is zero throughout.", title=title, width="half")
    if len({row[period] for row in rows if not row["thin"]}) < 2:
        reason = f"This needs two {period}s with {MIN_TEXTS} distinct scored texts each."
        return Text(reason, title=title, width="half")
    note = f"Bands are 95% intervals. {_uncorrected(table)}".strip()
    if any(row["thin"] for row in rows):
        note += f" A hollow point has under {MIN_TEXTS} distinct texts, and may be off the scale."
    few = table.shape[1] <= MAX_SERIES
    return Chart(
        title, rows, period, figure, kind="line", interval=BOUNDS, faint="thin", percent=percents,
        series="value" if few else None, facet=None if few else "value", note=note,
        width="half" if few else "full",
    )  # fmt: skip


def by_group(study: Study, field: "str | Column | Scores", by: Column) -> list[Block]:
    """A chart of the groups that have enough texts, and a table of them all."""
    table = table_of(study, field, by)
    key = group_key(table.by.field.name)
    title = f"{table.column.field.name.capitalize()} by {table.by.field.name}".replace("_", " ")
    rows, figure, percents = chart_rows(table)
    drawn = [row | {key: f"{row[key]} ({row['of']:,})"} for row in rows if not row["thin"]]
    note = f"The number of scored tweets is in brackets. {_uncorrected(table)}".strip()
    if left_out := len({row[key] for row in rows if row["thin"]}):
        note += f" Left out, with under {MIN_TEXTS} distinct texts: {plural(left_out, 'group')}."
    if len({row[key] for row in drawn}) < (1 if by.field.role == Role.SET else 2):
        return []
    if table.shape[1] <= MAX_SERIES:
        chart = Chart(
            title, drawn, key, figure, kind="dots", facet="value", interval=BOUNDS,
            percent=percents, note=f"Lines are 95% intervals. {note}",
        )  # fmt: skip
    else:
        chart = Chart(
            title, drawn, "value", key, kind="heatmap", value=figure, colour="difference",
            highlight="clear", percent=percents,
            note=f"A cell is coloured where it clearly differs from the other tweets. {note}",
        )  # fmt: skip
    return [chart, Table(f"{title}, in figures", rows, percent=percents, folded=True)]
