"""The stored topics within a slice: their shares, tone, terms and typical tweets."""

from itertools import compress

from tweetspacy.store import topics as stored
from tweetspacy.store.baskets import TEMPLATE
from tweetspacy.study import reasons
from tweetspacy.study.blocks import NoData
from tweetspacy.study.columns import Column, column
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
    typical = _typical(study)
    return [
        {"topic": row["value"], "lang": lang, "terms": terms[row["value"]]}
        | {key: figure for key, figure in row.items() if key != "value"}
        | {"examples": typical[row["value"]]}
        for lang, found in columns.items()
        for row in (beside(study, found, label) if label else shares(study, found))
    ]


def _typical(study: Study) -> dict[str, list[str]]:
    """Different texts of the slice, the most typical first."""
    columns = "own.topic AS topic, t.n AS n, max(own.typicality) AS best"
    texts, parameters = study.query(columns, join=_JOIN, tail=f"GROUP BY {TEMPLATE}")
    place = "row_number() OVER (PARTITION BY topic ORDER BY best DESC, n) AS place"
    sql = f"SELECT topic, n FROM (SELECT *, {place} FROM ({texts})) WHERE place <= {TYPICAL}"
    found: dict[str, list[str]] = {}
    for topic, tweet in study.store.db.execute(f"{sql} ORDER BY place", parameters).fetchall():
        found.setdefault(topic, []).append(study.text(tweet))
    return found
