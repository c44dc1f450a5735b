"""The sections that describe the corpus: its commonest terms, its languages and its apps."""

import numpy as np

from tweetspacy.report.wording import listed, percent, plural, quoted, sentences
from tweetspacy.study import describe, reasons
from tweetspacy.study.baskets import by_language, loaded
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table
from tweetspacy.study.columns import column
from tweetspacy.study.findings import Evidence, Finding
from tweetspacy.study.labels import viral_texts
from tweetspacy.study.names import language_name
from tweetspacy.study.study import Row, Study
from tweetspacy.study.terms import collection_hashtags, top_by_texts, word_languages

MAX_NAMED = 3
NEARLY_ALL = 0.95
"""A language is named in a title unless it has this share of the tweets."""
STRAYS = 0.01
"""So few tweets in other languages are mostly the detector's mistakes."""


def terms(study: Study) -> Section:
    """The words and phrases of each language, the hashtags of all, and the most copied texts."""
    wanted: list[tuple[str, str | None]] = [("word", lang) for lang in word_languages(study)]
    wanted += [("hashtag", None), *(("phrase", lang) for lang in word_languages(study))]
    tops = {key: rows for key in wanted if (rows := top_by_texts(study, *key))}
    collected = listed(quoted(row["hashtag"]) for row in collection_hashtags(study))
    blocks: list[Block] = []
    findings = []
    for (kind, lang), rows in tops.items():
        own = by_language(study)[lang] if lang else np.ones(len(loaded(study).tweets), bool)
        where = f" in {language_name(lang)}" if lang and own.mean() < NEARLY_ALL else ""
        base = plural(int(own.sum()), "tweet") + where
        left_out = f"Left out as collection hashtags: {collected}." * bool(collected and not lang)
        note = sentences(f"The distinct texts that hold each, among {base}.", left_out)
        width = {1: "full", 2: "half", 4: "half"}.get(len(tops), "third")
        blocks.append(Chart(f"{kind.title()}s{where}", rows, kind, "texts", note=note, width=width))
        if kind != "phrase":
            found = _leaders(rows, kind, where, base, left_out)
            is_main = lang in (None, *word_languages(study)[:1])
            findings += [found] if is_main or found.evidence.holds else []
    if viral := viral_texts(study):
        note = "Texts that differ only in links, mentions and numbers are copies."
        blocks.append(Table("The most copied texts", viral, percent=["share"], note=note))
    if not blocks:
        raise NoData(reasons.not_analysed(study, "No term is in two distinct texts."))
    return Section("Terms", blocks, findings)


def _leaders(rows: list[Row], kind: str, where: str, base: str, caveat: str) -> Finding:
    """The top few, or fewer where the next ones are tied or rare."""
    floor = rows[MAX_NAMED]["texts"] if len(rows) > MAX_NAMED else 0
    named = [row for row in rows if row["texts"] > floor and Evidence(row["texts"]).enough]
    parts = listed(f"{quoted(row[kind])} ({row['texts']:,} texts)" for row in named)
    return Finding(
        f"The commonest {kind}{f's{where} are' if len(named) > 1 else f'{where} is'} {parts}.",
        base=f"{base}, with each text counted once",
        evidence=Evidence(named[-1]["texts"] if named else 0),
        question=f"which {kind}s{where} are commonest",
        caveat=caveat,
    )


def origins(study: Study) -> Section:
    """The top languages and apps."""
    detected = column(study, "lang_source").holding("detected").mean()
    guessed = f"For {percent(detected)} it was detected from the text, which can err."
    sources, languages = _shared_apps(study), describe.languages(study)
    languages = languages if languages and languages[0]["share"] < 1 - STRAYS else []
    hidden = len(sources) < len(describe.sources(study))
    blocks = [
        Chart(
            title, rows[: study.options.top], label, "tweets", percent=["share"], width="half",
            note=sentences(
                f"It is known for {percent(column(study, field).known.mean())} of the tweets.", more
            ),
        )
        for title, rows, label, field, more in (
            ("Languages", languages, "name", "lang", guessed * bool(detected)),
            ("Sources", sources, "source", "source", "One account's own is left out." * hidden),
        )
        if len(rows) > 1
    ]  # fmt: skip
    if not blocks:
        raise NoData("There is no mix of languages or apps to show.")
    return Section("Origins", blocks)


def _shared_apps(study: Study) -> list[Row]:
    """An app that only one account uses may bear its name. With pseudonyms, any may."""
    if study.options.pseudonyms:
        return []
    apps, authors = column(study, "source"), column(study, "author")
    if len(authors.values) == 1 and study.options.examples:
        return describe.sources(study)
    return [
        row
        for row in describe.sources(study)
        if np.count_nonzero(authors.within(apps.holding(row["source"])).counts()) != 1
    ]
