"""Findings and charts that compare a field's shares between groups, or over time."""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress

import numpy as np

from tweetspacy.report.caveats import fairer_language, loud_account, other_mix
from tweetspacy.report.wording import (
    having,
    listed,
    noun,
    percent,
    plural,
    quoted,
    sentences,
    span,
    titled,
    when,
)
from tweetspacy.study import shares
from tweetspacy.study.blocks import Block, Chart, Table, Text
from tweetspacy.study.columns import Column, chosen_period, read_as
from tweetspacy.study.emotions import Scores, scores
from tweetspacy.study.findings import MIN_TEXTS, Evidence, Finding
from tweetspacy.study.labels import SELDOM_DETECTED, is_corrected
from tweetspacy.study.names import language_name
from tweetspacy.study.periods import PERIODS
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.tally import Tally
from tweetspacy.study.timeline import is_stray, readable_periods
from tweetspacy.values.fields import Role

SHARES = ("share", "low", "high", "rest", "difference")
BOUNDS = ("low", "high")
SCORE = "weight_per_100_words"
MAX_SERIES = 4
MAX_VALUES = 12
COPIES_MATTER = 0.1
"""A finding also gives the figures for distinct texts where they differ by this part."""
MIN_HOLDERS = 5
"""Of a set's labels, those that fewer tweets have are not compared."""
_SURE = 3.0
"""Of two differences, the larger is the one that is so when both are cut by this many errors."""
_MENU = "tweets_in"
_VIEWS = 3
_MIN_VIEW_TWEETS = 100
_MIN_VIEW_SHARE = 0.05

Cell = tuple[int, int]
"""A group and a value, by their places in a tally."""


def table_of(study: Study, field: str | Column | Scores, by: str | Column) -> Tally:
    """A field's tally by groups. The lexicon's scores stand in for a field too."""
    if isinstance(field, Scores):
        return scores(study, shares.listed(study, by))
    return shares.tally(study, _compared(study, field), by)


@shared
def _compared(study: Study, field: str | Column) -> Column:
    found = shares.listed(study, field)
    if found.field.role == Role.PROBABILITY:
        found = found.only(["yes"])
    elif len(found.values) > MAX_VALUES:
        found = found.commonest(MAX_VALUES)
    elif found.field.role == Role.SET:
        weak = SELDOM_DETECTED.get(found.field.name, ())
        common = compress(found.values, found.counts() >= MIN_HOLDERS)
        found = found.only([value for value in common if value not in weak] or found.values)
    return found


def difference(study: Study, field: str | Column | Scores, by: str | Column) -> Finding:
    """The group and value that stand out most from the rest of the tweets."""
    table = table_of(study, field, by)
    question = f"whether {_subject(table)} differ by {noun(table.by.field.name)}"
    return _finding(table, _standing_out, question)


def change(study: Study, field: str | Column | Scores) -> Finding:
    """The clearer change: one period against the rest, or the later half against the earlier."""
    periods = table_of(study, field, chosen_period(study))
    question = f"whether {_subject(periods)} changed over time"
    if np.count_nonzero(periods.texts.bases) <= 2:
        return _finding(periods, _standing_out, question)
    halves = table_of(study, field, _halves(periods))
    found = [_finding(periods, _standing_out, question, 2), _finding(halves, _drift, question, 2)]
    return min(found, key=lambda one: (not one.evidence.holds, one.evidence.p_value))


def _uncorrected(table: Tally) -> str:
    name = table.column.field.name
    return "These are the model's own shares, not corrected." * is_corrected(table.study, name)


def _gaps(table: Tally) -> tuple[np.ndarray, np.ndarray]:
    """Each share less the rest's: of tweets, and of distinct texts."""
    each = table.tweets.shares - table.other_tweets.shares
    return each, table.texts.shares - table.other_texts.shares


def _best_cell(table: Tally) -> Cell:
    gap, once = _gaps(table)
    sure = np.minimum(np.abs(gap), np.abs(once)) * (
        1 - _SURE / np.maximum(np.abs(table.z), 1e-9)
    ) + 1e-9 * (gap > 0)
    cells = np.argsort(-sure, axis=None, kind="stable")
    ranked = [divmod(int(cell), table.shape[1]) for cell in cells]
    enough = [cell for cell in ranked if table.evidence(*cell).enough] or ranked
    return next((cell for cell in enough if table.evidence(*cell).holds), enough[0])


def _standing_out(table: Tally) -> tuple[Cell, str]:
    cell, name = _best_cell(table), table.by.field.name
    group = str(table.by.values[cell[0]])
    where = when(group, name) if name in PERIODS else f"for {noun(name)} {quoted(group)}"
    if table.by.field.role == Role.SET and name in table.study.fields:
        where = f"with {quoted(group)} among the {noun(name)}"
    field, value = table.column.field, table.column.values[cell[1]]
    own, rest = (_figure(table, side.shares[cell]) for side in (table.tweets, table.other_tweets))
    state = f"{own} of tweets {' '.join(having(field, value))}"
    if isinstance(table, Scores):
        state = f"{value} words weigh {own} per 100 words"
    return cell, f"{where}, {state}, against {rest} in the rest."


def _halves(periods: Tally) -> Column:
    names, period = periods.by.values, periods.by.field.name
    used = np.flatnonzero(periods.texts.bases)
    reached = periods.texts.bases[used].cumsum()
    middle = int(np.abs(reached[:-1] - reached[-1] / 2).argmin()) + 1
    early, late = (span(names[p[0]], names[p[-1]], period) for p in np.split(used, [middle]))
    halves = periods.by.mapped(lambda name: early if name < names[used[middle]] else late)
    return halves.only([early, late])


def _drift(halves: Tally) -> tuple[Cell, str]:
    cell = (1, _best_cell(halves)[1])
    (early, late), value = halves.by.values, halves.column.values[cell[1]]
    before, after = halves.other_tweets.shares[cell], halves.tweets.shares[cell]
    subject = f"the share of tweets that {' '.join(having(halves.column.field, value))}"
    if isinstance(halves, Scores):
        subject = f"the weight of {value} words, per 100 words,"
    return cell, (
        f"{subject} {'rose' if after > before else 'fell'} from {_figure(halves, before)} "
        f"({early}) to {_figure(halves, after)} ({late})."
    )


def _finding(
    table: Tally, pick: Callable[[Tally], tuple[Cell, str]], question: str, tries: int = 1
) -> Finding:
    """The claim that `pick` makes of a table. Languages' mix is never left to make the gap."""
    if not all(table.shape):
        return Finding("", base="", evidence=Evidence(0, 1.0), question=question)
    cell, claim = pick(table)
    if table.evidence(*cell).holds and (lang := fairer_language(table, cell)):
        table, among = _within(table, lang), f"tweets in {language_name(lang)}"
        cell, claim = pick(table)
        claim, question, tries = f"among {among}, {claim}", f"{question} among {among}", 2 * tries
    claim, evidence = claim[0].upper() + claim[1:], table.evidence(*cell)
    evidence = replace(evidence, comparisons=evidence.comparisons * tries)
    own, others = (round(side.bases[cell[0]]) for side in (table.tweets, table.other_tweets))
    if not evidence.holds:
        base = plural(own + others, "scored tweet")
        return Finding(claim, base=base, evidence=evidence, question=question)
    return Finding(
        claim, base=plural(own, "scored tweet"), against=f"{others:,} others", evidence=evidence,
        question=question, caveat=_caveats(table, cell),
    )  # fmt: skip


def _caveats(table: Tally, cell: Cell) -> str:
    gap, once_gap = (gaps[cell] for gaps in _gaps(table))
    moved = bool(abs(once_gap - gap) > COPIES_MATTER * abs(gap))
    once = [_figure(table, side.shares[cell]) for side in (table.texts, table.other_texts)]
    inside = table.by.holding(table.by.values[cell[0]]) & table.column.known
    return sentences(
        f"With each text counted once, the two are {listed(once)}." * moved,
        other_mix(table, cell, "per 100 words" if isinstance(table, Scores) else "points"),
        loud_account(table.study, inside) * (table.by.field.role != Role.PERSON),
        _uncorrected(table),
    )


def _subject(table: Tally) -> str:
    field = table.column.field
    if isinstance(table, Scores):
        return field.name
    return f"the shares of {noun(field.name)}" + " tweets" * (field.role == Role.PROBABILITY)


def _figure(table: Tally, value: float) -> str:
    return f"{100 * value:.2f}" if isinstance(table, Scores) else percent(value)


def _too_rare(table: Tally) -> str:
    field = table.column.field
    rare = [value for value in field.values if value not in table.column.values]
    if len(field.values) > MAX_VALUES and rare:
        return f"Of {len(field.values)} values, these are the commonest."
    return f"Too seldom detected to compare: {listed(rare)}." if rare else ""


def chart_rows(table: Tally) -> tuple[list[Row], str, tuple[str, ...]]:
    """A table's rows, the key of their figure, and the keys that are percentages."""
    rows = shares.contrast_rows(table)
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


def _views(table: Tally) -> dict[str, Tally]:
    """The table under "" or, if it is of mixed tweets, for them all and for each main language.

    The first is the one that a finding would be of.
    """
    languages = read_as(table.study).within(table.column.known & table.by.known).commonest(_VIEWS)
    least = max(_MIN_VIEW_TWEETS, _MIN_VIEW_SHARE * languages.known.sum())
    main = list(compress(languages.values, languages.counts() >= least))
    if len(main) < 2 or table.by.field.name == "lang" or not all(table.shape):
        return {"": table}
    fairer = fairer_language(table, _best_cell(table))
    order = dict.fromkeys([fairer, None, *main])
    return {
        language_name(lang) if lang else "All languages": _within(table, lang) if lang else table
        for lang in order
    }


def _within(table: Tally, lang: str) -> Tally:
    chosen = read_as(table.study).holding(lang)
    return type(table)(table.study, table.column.within(chosen), table.by)


def _viewed(rows: list[Row], view: str) -> list[Row]:
    return [{_MENU: view} | row for row in rows] if view else rows


def course(study: Study, field: str | Column | Scores, title: str = "") -> Block:
    """The shares over time: a line for each of a few values, or a panel for each of many."""
    table = table_of(study, field, readable_periods(study))
    period = table.by.field.name
    title = f"{title or titled(table.column.field.name)} by {period}"
    every, figure, percents = chart_rows(table)
    keys = (period, "value", figure, *BOUNDS, "of", "thin")
    if not table.tweets.hits.any() and table.tweets.sizes.any():
        return Text("It is zero throughout.", title=title, width="half")
    rows: list[Row] = []
    for view, own in _views(table).items():
        found = every if own is table else chart_rows(own)[0]
        seen = {row["value"] for row in found if row[figure]}
        found = [row for row in found if row["value"] in seen and not is_stray(study, row[period])]
        if len({row[period] for row in found if not row["thin"]}) > 1:
            rows += _viewed([{key: row[key] for key in keys} for row in found], view)
    if not rows:
        reason = f"This needs two {period}s with {MIN_TEXTS} distinct scored texts each."
        return Text(reason, title=title, width="half")
    note = sentences("Bands are 95% intervals.", _too_rare(table), _uncorrected(table))
    if any(row["thin"] for row in rows):
        note += f" A hollow point has under {MIN_TEXTS} distinct texts, and may be off the scale."
    few = table.shape[1] <= MAX_SERIES
    return Chart(
        title, rows, period, figure, kind="line", interval=BOUNDS, faint="thin", percent=percents,
        series="value" if few else None, facet=None if few else "value", note=note,
        width="half" if few else "full", menu=_MENU if _MENU in rows[0] else None,
    )  # fmt: skip


def by_group(study: Study, field: str | Column | Scores, by: Column) -> list[Block]:
    """A chart of the groups that have enough texts, and a table of them all."""
    table = table_of(study, field, by)
    key = shares.group_key(table.by.field.name)
    title = f"{titled(table.column.field.name)} by {noun(table.by.field.name)}"
    rows, figure, percents = chart_rows(table)
    drawn: list[Row] = []
    for view, own in _views(table).items():
        found = [r for r in (rows if own is table else chart_rows(own)[0]) if not r["thin"]]
        if len({row[key] for row in found}) >= (1 if by.field.role == Role.SET else 2):
            drawn += _viewed([row | {key: f"{row[key]} ({row['of']:,})"} for row in found], view)
    if not drawn:
        return []
    note = sentences(
        "The number of scored tweets is in brackets.",
        f"Groups of under {MIN_TEXTS} distinct texts are left out." * any(r["thin"] for r in rows),
        _too_rare(table),
        _uncorrected(table),
    )
    menu = _MENU if _MENU in drawn[0] else None
    if table.shape[1] <= MAX_SERIES:
        chart = Chart(
            title, drawn, key, figure, kind="dots", facet="value" if table.shape[1] > 1 else None,
            interval=BOUNDS, percent=percents, menu=menu, note=f"Lines are 95% intervals. {note}",
        )  # fmt: skip
    else:
        chart = Chart(
            title, drawn, "value", key, kind="heatmap", value=figure, colour="difference",
            highlight="clear", percent=percents, menu=menu,
            note=f"A cell is coloured where it clearly differs from the other tweets. {note}",
        )  # fmt: skip
    return [chart, Table(f"{title}, in figures", rows, percent=percents, folded=True)]
