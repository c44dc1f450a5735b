"""The stored topics within a slice: their shares, tone, terms and typical tweets."""

from collections import ChainMap
from itertools import chain, compress

import numpy as np

from tweetspacy.store import topics as stored
from tweetspacy.study import reasons
from tweetspacy.study.blocks import NoData
from tweetspacy.study.columns import Column, column, numbers, texts
from tweetspacy.study.labels import tone
from tweetspacy.study.shares import beside, shares
from tweetspacy.study.study import Row, Study, shared

TYPICAL = 3
TENTATIVE = "With so few texts, some of these topics may be chance."

_JOIN = f"JOIN {stored.TABLE} own ON own.tweet = t.n"


def topic_sizes(study: Study) -> list[Row]:
    """The topics that the slice has tweets of, in the order of their numbers."""
    sizes = dict(study.select("own.topic, count(*)", join=_JOIN, tail="GROUP BY 1"))
    return [
        {"topic": name, "lang": lang, "tweets": sizes[name], "terms": terms}
        for name, lang, terms in stored.all_topics(study.store)
        if name in sizes
    ]


def current_run(study: Study) -> stored.TopicRun:
    """How the topics were found. If there are none, it raises `NoData` with the reason."""
    run = stored.current_run(study.store)
    if run is None:
        advice = "Run `tweetspacy topics`, as after any change to the tweets or the pipeline."
        raise NoData(reasons.no_tweets(study) or f"None have been looked for. {advice}")
    if run.reason:
        raise NoData(run.reason)
    return run


@shared
def topic_columns(study: Study) -> dict[str | None, Column]:
    """For each language of which the slice has topics, the field with only those."""
    current_run(study)
    languages = {topic.name: topic.lang for topic in stored.all_topics(study.store)}
    found = column(study, stored.field_name(study.fields))
    own = found.mapped(languages.get)
    columns: dict[str | None, Column] = {}
    for lang in dict.fromkeys(languages.values()):
        part = found if lang is None else found.within(own.holding(lang))
        if names := list(compress(part.values, part.counts())):
            columns[lang] = part.only(names).commonest()
    if not columns:
        raise NoData(reasons.no_tweets(study) or "None of these tweets has a topic.")
    return columns


@shared
def topic_rows(study: Study) -> list[Row]:
    """Each topic's share of its language's tweets that have one, and how it divides by tone."""
    columns, label = topic_columns(study), tone(study)
    terms = {topic.name: topic.terms for topic in stored.all_topics(study.store)}
    typical = ChainMap(*(_typical(study, found) for found in columns.values()))
    return [
        {"topic": row["value"], "lang": lang, "terms": terms[row["value"]]}
        | {key: figure for key, figure in row.items() if key != "value"}
        | {"examples": typical[row["value"]]}
        for lang, found in columns.items()
        for row in (beside(study, found, label) if label else shares(study, found))
    ]


def _typical(study: Study, topics: Column) -> dict[str, list[str]]:
    """For each topic, different texts of the slice, the most typical first."""
    found = {}
    for name, places in zip(topics.values, topics.groups(), strict=True):
        ranked = places[np.argsort(-_typicality(study)[places], kind="stable")]
        firsts = np.sort(np.unique(texts(study)[ranked], return_index=True)[1])[:TYPICAL]
        found[name] = list(map(study.text, numbers(study)[ranked[firsts]].tolist()))
    return found


@shared
def _typicality(study: Study) -> np.ndarray:
    rows = study.select("coalesce(own.typicality, 0)", join=f"LEFT {_JOIN}", tail="ORDER BY t.n")
    return np.fromiter(chain.from_iterable(rows), float)
