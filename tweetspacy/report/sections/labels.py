"""A section for each label that a model gives, and for each list of things that one finds."""

from tweetspacy.report import comparing
from tweetspacy.report.comparing import BOUNDS, COPIES_MATTER, MAX_VALUES, SHARES
from tweetspacy.report.wording import (
    having,
    listed,
    missed,
    noun,
    percent,
    plural,
    sentences,
    titled,
)
from tweetspacy.study import reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table
from tweetspacy.study.columns import Column, hours, read_as
from tweetspacy.study.findings import Evidence, Finding
from tweetspacy.study.labels import (
    SELDOM_DETECTED,
    best_shares,
    coded_tweets,
    is_corrected,
    open_lists,
    shown_labels,
    tone,
)
from tweetspacy.study.names import language_name
from tweetspacy.study.shares import beside, shares, tally
from tweetspacy.study.study import Row, Study
from tweetspacy.values.fields import Field, Role

MAX_NAMED = 4
MIN_NAMED_SHARE = 0.02
"""Of many labels, a sentence names none that is rarer."""
MIXED = 0.01
"""The share of tweets outside the commonest language that makes a corpus a mixed one."""

_UNCHECKED = (
    "The 95% intervals leave out the model's error. To correct for it, code a sample: see "
    "`tweetspacy sample`."
)
_CHECKED = "They are corrected by that sample, and the 95% intervals include the model's error."
_ACROSS = "A model errs differently in each language, so a gap between languages may be its own."


def labels(study: Study) -> list[Section]:
    """Each label's shares: in all, by language and over time. Corrected ones come first."""
    study.require_annotated()
    if not (fields := [stored.field for stored in shown_labels(study)]):
        raise NoData(
            reasons.not_analysed(study, "The pipeline has no classifier for these tweets.")
        )
    fields.sort(key=lambda field: not is_corrected(study, field.name))
    return [_label(study, field) for field in fields]


def _label(study: Study, field: Field) -> Section:
    rows, table = best_shares(study, field.name), tally(study, field.name)
    languages = read_as(study).within(table.column.known).commonest().mapped(language_name)
    base = plural(round(table.tweets.bases[0]), "scored tweet") + _only_in(study, languages)
    evidence, corrected = Evidence(round(table.texts.bases[0])), rows[0]["corrected"]
    if corrected:
        base += f", with a coded sample of {coded_tweets(study, field.name):,}"
    if field.role == Role.SET or len(rows) > MAX_VALUES:
        rows = sorted(rows, key=lambda row: -row["share"])[: max(MAX_VALUES, study.options.top)]
    weak = () if corrected else SELDOM_DETECTED.get(field.name, ())
    sound = [row for row in rows if row["value"] not in weak] or rows
    named = rows[:1] if field.role == Role.PROBABILITY else _largest(sound)
    note = sentences(
        f"Shares of {base}, in the field `{field.name}`.",
        f"Yes: {field.about.rstrip('.')}." * bool(field.about and field.role == Role.PROBABILITY),
        "A tweet may have several, or none." * (field.role == Role.SET),
        missed(weak),
        _CHECKED if corrected else _UNCHECKED,
    )
    blocks: list[Block] = [
        Chart(
            titled(field.name), rows, "value", "share", interval=BOUNDS, percent=SHARES, note=note,
            width="half", lead=evidence.enough and (corrected or field.role != Role.PROBABILITY),
        )
    ]  # fmt: skip
    findings = [
        Finding(
            _headline(field, named), base=base, evidence=evidence,
            question=f"what the shares of {noun(field.name)} are",
            caveat=_reliability(study, field, named),
        )
    ]  # fmt: skip
    if hours(study).values:
        findings.append(comparing.change(study, field.name))
        blocks += [b for b in [comparing.course(study, field.name)] if isinstance(b, Chart)]
    if apart := comparing.by_group(study, field.name, languages):
        blocks += apart
        value = sound[0]["value"]  # Of a few labels the first, and of many the commonest.
        findings.insert(1, _by_language(study, field, languages, value))
    return Section(titled(field.name), blocks, findings)


def _only_in(study: Study, scored: Column) -> str:
    """The words that say so, where a model read only one of the corpus's languages."""
    every, own = read_as(study).counts(), scored.counts()
    is_mixed = len(own) and every.max() < (1 - MIXED) * every.sum()
    if not (is_mixed and own.any() and own[0] >= (1 - MIXED) * own.sum()):
        return ""
    return f", {'nearly ' * bool(own[1:].any())}all in {scored.values[0]}"


def _largest(rows: list[Row]) -> list[Row]:
    """The largest few, or fewer where that would part a tie."""
    ranked = sorted(rows, key=lambda row: -row["share"])
    if len(ranked) <= MAX_NAMED:
        return ranked
    floor = max(ranked[MAX_NAMED]["share"], MIN_NAMED_SHARE)
    return [row for row in ranked if row["share"] > floor] or ranked[:MAX_NAMED]


def _headline(field: Field, rows: list[Row]) -> str:
    first, *others = ((percent(row["share"]), *having(field, row["value"])) for row in rows)
    parts = [f"{first[0]} of the scored tweets {first[1]} {first[2]}"]
    claim = listed(parts + [f"{share} {label}" for share, _, label in others])
    return f"Corrected by a coded sample, {claim}." if rows[0]["corrected"] else f"{claim}."


def _reliability(study: Study, field: Field, named: list[Row]) -> str:
    """The intervals, what they cover, and the figures that another way of counting gives."""
    table = tally(study, field.name)
    places = [table.column.values.index(row["value"]) for row in named]
    own, once = table.tweets.shares[0, places], table.texts.shares[0, places]
    bounds = listed(f"{percent(row['low'])} to {percent(row['high'])}" for row in named)
    intervals = f"95% interval{'s' * (len(named) > 1)}"
    if named[0]["corrected"]:
        alone = listed(map(percent, own))
        return f"{intervals}, with the model's error: {bounds}. The model alone gives {alone}."
    moved = bool((abs(once - own) > COPIES_MATTER * own).any())
    return sentences(
        f"{intervals}, which leave{'s' * (len(named) == 1)} out the model's error: {bounds}.",
        f"With each text counted once: {listed(map(percent, once))}." * moved,
    )


def _by_language(study: Study, field: Field, languages: Column, value: str) -> Finding:
    table = tally(study, field.name, languages)
    at, texts = table.column.values.index(value), table.texts.bases.round().astype(int).tolist()
    named = [n for n, size in enumerate(texts) if Evidence(size).enough][: 2 * MAX_NAMED]
    parts = (f"{percent(table.tweets.shares[n, at])} in {languages.values[n]}" for n in named)
    bases = (f"{table.tweets.bases[n]:,.0f} in {languages.values[n]}" for n in named)
    return Finding(
        f"The share that {' '.join(having(field, value))} is {listed(parts)}.",
        base=f"scored tweets, {listed(bases)}",
        evidence=Evidence(min(texts[n] for n in named)),
        caveat=sentences(_ACROSS, "These are not corrected." * is_corrected(study, field.name)),
    )


def lists(study: Study) -> list[Section]:
    """The commonest members of each open list, such as entities, beside their tweets' tone."""
    study.require_annotated()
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
