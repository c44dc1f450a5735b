from copy import deepcopy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tweetspacy.records import Tweet
from tweetspacy.store import open_store
from tweetspacy.store.tweets import TweetWriter

TWEETS = st.builds(
    Tweet,
    text=st.sampled_from(["rain", "rain again", "rain ag…", "RT @a: rain", "rain at six", "🌧"]),
    id=st.sampled_from([None, "1", "1240000000000000123"]),
    author=st.sampled_from([None, "fern", "moss", "77"]),
    created_at=st.sampled_from(
        [None, "2020-03-01T00:00:00Z", "2020-03-01T08:00:00Z", "2020-03-02T09:00:00Z"]
    ),
)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("store") / "t.db", create=True) as store:
        store.db.table("inputs").insert({"path": "a"})
        yield store


def write(store, tweets, batch):
    writer, tweets = TweetWriter(store, 1), deepcopy(tweets)
    added = sum(writer.add(tweets[at : at + batch]) for at in range(0, len(tweets), batch))
    return added, store.rows("SELECT * FROM tweets ORDER BY n")


@settings(
    derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
@given(st.lists(TWEETS, min_size=1, max_size=20), st.integers(1, 9), st.integers(0, 20))
def test_repeats_batches_and_restarts_change_nothing(store, tweets, batch, stop):
    with store.db.atomic():
        store.db.execute("DELETE FROM tweets")
        added, rows = write(store, tweets, len(tweets))
        assert added == len(rows)
        assert write(store, tweets, batch) == (0, rows)
        store.db.execute("DELETE FROM tweets")
        write(store, tweets[:stop], batch)
        assert write(store, tweets, batch)[1] == rows
