"""The section on topics: their shares, terms, typical tweets, tone and course over time."""

from dataclasses import replace

from tweetspacy.report import comparing
from tweetspacy.report.comparing import BOUNDS, COPIES_MATTER, MAX_VALUES, SHARES
from tweetspacy.report.wording import listed, percent, plural, quoted
from tweetspacy.store import Filter
from tweetspacy.store.topics import TopicRun
from tweetspacy.study.baskets import by_language, in_language, is_minor
from tweetspacy.study.blocks import Block, Chart, Section, Table
from tweetspacy.study.columns import Column, hours, numbers
from tweetspacy.study.findings import Evidence, Finding
from tweetspacy.study.labels import tone
from tweetspacy.study.shares import tally
from tweetspacy.study.study import Row, Study
from tweetspacy.study.topics import TENTATIVE, current_run, topic_columns, topic_rows

MAX_NAMED = 3
MAX_DRAWN = 20


def topics(study: Study) -> Section | list[Section]:
    """The stored topics, as they fall in this study's tweets: a section for each language."""
    columns = topic_columns(study)
    sections = [
        _section(study, lang, found, in_full=not place)
        for place, (lang, found) in enumerate(columns.items())
    ]
    return sections if len(sections) > 1 else sections[0]


def _section(study: Study, lang: str | None, found: Column, in_full: bool) -> Section:
    """Only the largest language's topics are also drawn by tone and over time."""
    rows = [_without(row, "lang") for row in topic_rows(study) if row["lang"] == lang]
    run, where = current_run(study), in_language(study, lang) if lang else ""
    total = int(by_language(study)[lang].sum()) if where and lang else len(numbers(study))
    base = f"{sum(row['tweets'] for row in rows):,} of {plural(total, 'tweet')}{where}"
    drawn = [{key: row[key] for key in ("topic", "share", *BOUNDS, "tweets")} for row in rows]
    title = "Topics" if len(rows) <= MAX_DRAWN else f"The largest {MAX_DRAWN} of {len(rows)} topics"
    percents = [key for key in rows[0] if key not in ("topic", "terms", "tweets", "examples")]
    unfold = " Select a row to read its most typical tweets." if study.options.examples else ""
    blocks: list[Block] = [
        Chart(
            title + where, drawn[:MAX_DRAWN], "topic", "share", interval=BOUNDS, percent=SHARES,
            note=_basis(study, run, base), lead=in_full and not run.tentative,
        ),
        Table(
            "Terms and typical tweets", [_without(row, *BOUNDS) for row in rows], percent=percents,
            note=f"A topic is named by the terms that most set it apart.{unfold}",
        ),
    ]  # fmt: skip
    findings = [_largest(study, found, rows, where, base)]
    if in_full and (label := tone(study)):
        blocks += comparing.by_group(study, label, found.commonest(MAX_DRAWN))[:1]
        differs = comparing.difference(study, label, found.commonest(MAX_VALUES))
        shared_words = f"Topics and {label} are read from the same words."
        findings.append(replace(differs, caveat=f"{differs.caveat} {shared_words}".strip()))
    if in_full and hours(study).values:
        title = "Topics" if len(rows) <= MAX_VALUES else f"The largest {MAX_VALUES} topics"
        blocks.append(comparing.course(study, found, title + where))
        findings.append(comparing.change(study, found))
    return Section(f"Topics{where}", blocks, findings, is_minor(study, lang))


def _without(row: Row, *keys: str) -> Row:
    return {key: value for key, value in row.items() if key not in keys}


def _basis(study: Study, run: TopicRun, base: str) -> str:
    basis = (
        f"Shares of the {base} that have a topic. The "
        f"topics were fitted on {plural(run.fitted, 'distinct text')}{_slice(study, run)}. The 95% "
        "intervals leave out that another fit would draw the topics' borders elsewhere."
    )
    basis += f" {TENTATIVE}" * run.tentative
    return basis + (f" Left out: {listed(map(quoted, run.left_out))}." if run.left_out else "")


def _slice(study: Study, run: TopicRun) -> str:
    if Filter(**run.filter) == study.filters:
        return ""
    return " of other filters than this report's" if run.filter else " of the whole corpus"


def _largest(study: Study, found: Column, rows: list[Row], where: str, base: str) -> Finding:
    floor = rows[MAX_NAMED]["tweets"] if len(rows) > MAX_NAMED else 0
    named = [row for row in rows if row["tweets"] > floor]
    table, run = tally(study, found), current_run(study)
    once = dict(zip(table.column.values, table.texts.shares[0].tolist(), strict=True))
    claim = f"The tweets{where} fall into {plural(len(rows), 'topic')}"
    if named:
        parts = listed(f"{quoted(row['topic'])} ({percent(row['share'])})" for row in named)
        claim += f", led by {parts}" if len(named) < len(rows) else f": {parts}"
    caveats = [f"The number of topics was set to {run.k}."] if run.k else []
    if run.filter and Filter(**run.filter) != study.filters:
        caveats.append("Only the tweets that `tweetspacy topics` was filtered to have a topic.")
    if any(abs(once[row["topic"]] - row["share"]) > COPIES_MATTER * row["share"] for row in named):
        figures = listed(percent(once[row["topic"]]) for row in named)
        caveats.append(f"With each text counted once: {figures}.")
    return Finding(
        f"{claim}.", base=f"the {base} that have a topic", question=f"what the topics{where} are",
        evidence=Evidence(round(table.texts.bases[0]), 1.0 if run.tentative else None),
        caveat=" ".join(caveats), example=rows[0]["examples"][0] if named else "",
    )  # fmt: skip
