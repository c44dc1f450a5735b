"""The sections that describe the corpus: its commonest terms, its languages and its apps."""

from tweetspacy.report.wording import listed, percent, plural, quoted
from tweetspacy.study import describe, reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table
from tweetspacy.study.columns import column
from tweetspacy.study.findings import Evidence, Finding
from tweetspacy.study.labels import viral_texts
from tweetspacy.study.study import Row, Study
from tweetspacy.study.terms import collection_hashtags, top_by_texts

MAX_NAMED = 3


def terms(study: Study) -> Section:
    """The hashtags, words and phrases of the most distinct texts, and the most copied texts."""
    tops = {kind: top_by_texts(study, kind) for kind in ("hashtag", "word", "phrase")}
    tops = {kind: rows for kind, rows in tops.items() if rows}
    collected = listed(quoted(row["hashtag"]) for row in collection_hashtags(study))
    blocks: list[Block] = []
    for kind, rows in tops.items():
        note = "The number of distinct texts that hold each."
        if kind == "hashtag" and collected:
            note += f" Left out as collection hashtags: {collected}."
        width = ("full", "half", "third")[len(tops) - 1]
        blocks.append(Chart(f"{kind.title()}s", rows, kind, "texts", note=note, width=width))
    if viral := viral_texts(study):
        note = "Texts that differ only in links, mentions and numbers are copies."
        blocks.append(Table("The most copied texts", viral, percent=["share"], note=note))
    if not blocks:
        raise NoData(reasons.not_analysed(study, "No term is in two distinct texts."))
    findings = [_leaders(study, kind, tops[kind]) for kind in ("word", "hashtag") if kind in tops]
    return Section("Terms", blocks, findings)


def _leaders(study: Study, kind: str, rows: list[Row]) -> Finding:
    """The top few, or fewer where the next ones are tied or rare."""
    floor = rows[MAX_NAMED]["texts"] if len(rows) > MAX_NAMED else 0
    named = [row for row in rows if row["texts"] > floor and Evidence(row["texts"]).enough]
    parts = listed(f"{quoted(row[kind])} ({row['texts']:,} texts)" for row in named)
    tweets = describe.analysed(study) if kind == "word" else describe.overview(study)[0]["tweets"]
    besides = kind == "hashtag" and collection_hashtags(study)
    return Finding(
        f"The commonest {kind}{'s are' if len(named) > 1 else ' is'} {parts}.",
        base=f"{plural(tweets, 'tweet')}, with each text counted once",
        evidence=Evidence(named[-1]["texts"] if named else 0),
        question=f"which {kind}s are commonest",
        caveat="The hashtags that the corpus was collected by are left out." if besides else "",
    )


def origins(study: Study) -> Section:
    """The top languages and apps. Pseudonyms hide apps, since one may bear its user's name."""
    sources = [] if study.options.pseudonyms else describe.sources(study)
    blocks = [
        Chart(
            title, rows[: study.options.top], label, "tweets", percent=["share"], width="half",
            note=f"It is known for {percent(column(study, field).known.mean())} of the tweets.",
        )
        for title, rows, label, field in (
            ("Languages", describe.languages(study), "name", "lang"),
            ("Sources", sources, "source", "source"),
        )
        if len(rows) > 1
    ]  # fmt: skip
    if not blocks:
        raise NoData("There are no different languages or apps to show.")
    return Section("Origins", blocks)
