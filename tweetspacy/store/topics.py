"""Keep the topics and each tweet's. A trigger removes them when tweets or annotations change."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from tweetspacy.fields import Field, Role
from tweetspacy.store.database import Store
from tweetspacy.store.fields import declare

FIELD = "topic"
TABLE = "tweet_topics"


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
    reason: str = ""
    """Why there are no topics, if there are none."""


def save(
    store: Store,
    run: TopicRun,
    terms: Mapping[str, Sequence[str]],
    tweets: Iterable[tuple[int, str, float]],
) -> None:
    """Replace the topics. `terms` go by name, and a tweet is its `n`, topic and typicality."""
    db = store.db
    field = Field(FIELD, str, Role.CATEGORY, "What it is about", "topics", tuple(terms))
    with db.atomic():
        for table in ("topics", TABLE):
            db.execute(f"DELETE FROM {table}")
        rows = [(name, orjson.dumps(own).decode()) for name, own in terms.items()]
        db.conn.executemany("INSERT INTO topics (name, terms) VALUES (?, ?)", rows)
        db.conn.executemany(f"INSERT INTO {TABLE} VALUES (?, ?, ?)", tweets)
        declare(store, TABLE, [field] if terms else [])
        store.set_state("topics", orjson.dumps(run._asdict()).decode())
        # What was mined from one of the old topics is no longer of that slice.
        db.execute("UPDATE mining_runs SET revision = -1 WHERE filter LIKE ?", [f"%{FIELD}%"])


def current_run(store: Store) -> TopicRun | None:
    """The last search for topics, unless tweets or annotations have changed since."""
    stored = store.get_state("topics")
    return TopicRun(**orjson.loads(stored)) if stored else None


def terms_by_name(store: Store) -> dict[str, list[str]]:
    """Each topic's telling terms, in the order of the topics' numbers."""
    rows = store.db.execute("SELECT name, terms FROM topics ORDER BY number")
    return {name: orjson.loads(terms) for name, terms in rows}
