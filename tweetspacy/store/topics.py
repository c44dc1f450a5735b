"""Keep the topics and each tweet's. A trigger removes them when tweets or annotations change."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from tweetspacy.store.annotations import count_pending
from tweetspacy.store.database import Store
from tweetspacy.store.fields import Catalogue, declare
from tweetspacy.values.fields import Field, Role

FIELD = "topic"
TABLE = "tweet_topics"

_OWNER = "topics"


class Topic(NamedTuple):
    name: str
    """Its number from 1, and its first terms."""
    lang: str | None
    """None if the languages share the topics."""
    terms: Sequence[str]


class TopicRun(NamedTuple):
    """How the stored topics were found."""

    filter: Mapping[str, Any]
    """The settings of the `Filter` that chose the tweets."""
    k: int | None
    tweets: int
    fitted: int = 0
    """How many distinct texts the topics were fitted on."""
    left_out: Sequence[str] = ()
    """The collection hashtags."""
    tentative: bool = False
    """Whether the texts were too few to tell the topics from chance."""
    reason: str = ""
    """Why there are no topics, if there are none."""


def save(
    store: Store,
    run: TopicRun,
    topics: Sequence[Topic],
    tweets: Iterable[tuple[int, str, float]],
) -> None:
    """Replace the topics. A tweet is its `n`, topic and typicality."""
    db = store.db
    names = tuple(topic.name for topic in topics)
    field = Field(FIELD, str, Role.CATEGORY, "What it is about", _OWNER, names)
    with db.atomic():
        for table in ("topics", TABLE):
            db.execute(f"DELETE FROM {table}")
        rows = [(name, lang, orjson.dumps(terms).decode()) for name, lang, terms in topics]
        db.conn.executemany("INSERT INTO topics (name, lang, terms) VALUES (?, ?, ?)", rows)
        db.conn.executemany(f"INSERT INTO {TABLE} VALUES (?, ?, ?)", tweets)
        declare(store, TABLE, [field] if topics else [])
        store.set_state("topics", orjson.dumps(run._asdict()).decode())
        # What was mined from one of the old topics is no longer of that slice.
        db.execute("UPDATE mining_runs SET revision = -1 WHERE filter LIKE ?", [f"%{FIELD}%"])


def current_run(store: Store) -> TopicRun | None:
    """The last search for topics, unless tweets or annotations have changed since."""
    stored = store.get_state("topics")
    return TopicRun(**orjson.loads(stored)) if stored else None


def all_topics(store: Store) -> list[Topic]:
    """The topics, in the order of their numbers."""
    rows = store.db.execute("SELECT name, lang, terms FROM topics ORDER BY number")
    return [Topic(name, lang, orjson.loads(terms)) for name, lang, terms in rows]


def field_name(fields: Catalogue) -> str:
    """It is `result_topic` where a component of the pipeline already has a field `topic`."""
    return next((name for name, own in fields.items() if own.field.owner == _OWNER), FIELD)


def why_none(store: Store) -> str:
    """Why there is no field `topic`, and what to run."""
    if (run := current_run(store)) and run.reason:
        return f"There are no topics. {run.reason}"
    commands = ["annotate", "topics"] if count_pending(store) else ["topics"]
    steps = " and then ".join(f"`tweetspacy {name} --db {store.path}`" for name in commands)
    return f"No topics have been found since the tweets or the pipeline last changed. Run {steps}."
