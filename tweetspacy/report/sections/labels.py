"""A section for each label that a model gives, and for each list of things that one finds."""

from tweetspacy.fields import Field, Role
from tweetspacy.report import comparing
from tweetspacy.report.comparing import BOUNDS, COPIES_MATTER, MAX_VALUES, SHARES
from tweetspacy.report.wording import listed, percent, plural, quoted, titled
from tweetspacy.store.annotations import require_annotated
from tweetspacy.study import reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table
from tweetspacy.study.columns import hours
from tweetspacy.study.findings import Evidence, Finding
from tweetspacy.study.labels import best_shares, open_lists, shown_labels, tone
from tweetspacy.study.shares import beside, shares, tally
from tweetspacy.study.study import Row, Study

UNCHECKED = "The 95% intervals leave out the model's error."
MAX_NAMED = 4


def labels(study: Study) -> list[Section]:
    """Each label's shares, and their course over time."""
    require_annotated(study.store)
    if not (fields := shown_labels(study)):
        raise NoData(
            reasons.not_analysed(study, "The pipeline has no classifier for these tweets.")
        )
    return [_label(study, stored.field) for stored in fields]


def _label(study: Study, field: Field) -> Section:
    rows, table = best_shares(study, field.name), tally(study, field.name)
    is_corrected, scored = rows[0]["corrected"], round(table.tweets.bases[0])
    once = dict(zip(table.column.values, table.texts.shares[0].tolist(), strict=True))
    if field.role == Role.SET or len(rows) > MAX_VALUES:
        rows = sorted(rows, key=lambda row: -row["share"])[: max(MAX_VALUES, study.options.top)]
    check = "Corrected by a coded random sample, with 95% intervals." if is_corrected else UNCHECKED
    about = f"{field.about[:1].upper()}{field.about[1:].rstrip('.')}. " if field.about else ""
    advice = "" if is_corrected else " A coded sample corrects for it: see `tweetspacy sample`."
    several = " A tweet may have several, or none." if field.role == Role.SET else ""
    blocks: list[Block] = [
        Chart(
            titled(field.name), rows, "value", "share", interval=BOUNDS, percent=SHARES,
            note=f"{about}Shares of {plural(scored, 'scored tweet')}."
            f"{several} {check}{advice}", width="half",
        )
    ]  # fmt: skip
    named = rows[:1] if field.role == Role.PROBABILITY else _largest(rows)
    if not is_corrected and any(
        abs(once[row["value"]] - row["share"]) > COPIES_MATTER * row["share"] for row in named
    ):
        figures = listed(percent(once[row["value"]]) for row in named)
        check = f"With each text counted once: {figures}. {check}"
    evidence = Evidence(round(table.texts.bases[0]))
    findings = [
        Finding(
            _headline(field, named), base=plural(scored, "scored tweet"), evidence=evidence,
            question=f"what the shares of {field.name} are", caveat=check,
        )
    ]  # fmt: skip
    if hours(study).values:
        blocks.append(comparing.course(study, field.name))
        findings.append(comparing.change(study, field.name))
    return Section(titled(field.name), blocks, findings)


def _largest(rows: list[Row]) -> list[Row]:
    """The largest few, or fewer where that would part a tie."""
    ranked = sorted(rows, key=lambda row: -row["share"])
    floor = ranked[MAX_NAMED]["share"] if len(ranked) > MAX_NAMED else -1
    return [row for row in ranked if row["share"] > floor] or ranked[:MAX_NAMED]


def _headline(field: Field, rows: list[Row]) -> str:
    def figures(row: Row) -> str:
        return f"{percent(row['share'])} ({percent(row['low'])} to {percent(row['high'])})"

    if field.role == Role.PROBABILITY:
        return f"{figures(rows[0])} of tweets are {field.name}."
    parts = (f"{quoted(str(row['value']))} in {figures(row)}" for row in rows)
    return f"The {field.name} is {listed(parts)} of tweets."


def lists(study: Study) -> list[Section]:
    """The commonest members of each open list, such as entities, beside their tweets' tone."""
    require_annotated(study.store)
    found = [section for stored in open_lists(study) if (section := _list(study, stored.name))]
    if not found:
        reason = (
            "None is in two distinct texts." if open_lists(study) else "The pipeline finds none."
        )
        raise NoData(reasons.not_analysed(study, reason))
    return found


def _list(study: Study, name: str) -> Section | None:
    label, table = tone(study), tally(study, name)
    texts = dict(zip(table.column.values, table.texts.hits[0].round().tolist(), strict=True))
    rows = beside(study, name, label) if label else shares(study, name)
    if not (rows := [row for row in rows if texts[row["value"]] > 1]):
        return None
    rows = [row | {"texts": int(texts[row["value"]])} for row in rows]
    percents = [key for key in rows[0] if key not in ("value", "tweets", "texts")]
    note = f"Of {plural(round(table.tweets.bases[0]), 'scored tweet')}, copies included."
    blocks: list[Block] = [
        Chart(f"Top {name}", rows, "value", "tweets", percent=percents, note=note),
        Table(f"Top {name}, in figures", rows, percent=percents, folded=True),
    ]
    if not label:
        return Section(titled(name), blocks)
    blocks[1:1] = comparing.by_group(study, label, table.column)[:1]
    return Section(titled(name), blocks, [comparing.difference(study, label, table.column)])
