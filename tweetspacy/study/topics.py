"""The stored topics within a slice: their shares, tone, terms and typical tweets."""

from tweetspacy.store import topics as stored
from tweetspacy.store.baskets import TEMPLATE
from tweetspacy.study import reasons
from tweetspacy.study.blocks import NoData
from tweetspacy.study.labels import tone
from tweetspacy.study.shares import beside, shares
from tweetspacy.study.study import Row, Study, shared

TYPICAL = 3

_JOIN = f"JOIN {stored.TABLE} own ON own.tweet = t.n"


def topic_sizes(study: Study) -> list[Row]:
    """The topics that the slice has tweets of, in the order of their numbers."""
    sizes = dict(study.select("own.topic, count(*)", join=_JOIN, tail="GROUP BY 1"))
    terms = stored.terms_by_name(study.store)
    return [{"topic": n, "tweets": sizes[n], "terms": terms[n]} for n in terms if n in sizes]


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
def topic_rows(study: Study) -> list[Row]:
    """Each topic's share of the tweets that have a topic, and how its tweets divide by tone."""
    current_run(study)
    label = tone(study)
    found = beside(study, stored.FIELD, label) if label else shares(study, stored.FIELD)
    terms, typical = stored.terms_by_name(study.store), _typical(study)
    rows = [
        {"topic": row["value"], "terms": terms[row["value"]]}
        | {key: figure for key, figure in row.items() if key != "value"}
        | {"examples": typical[row["value"]]}
        for row in found
        if row["tweets"]
    ]
    if not rows:
        raise NoData(reasons.no_tweets(study) or "None of these tweets has a topic.")
    return rows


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
