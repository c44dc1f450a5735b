"""The identity rule, over files that are shuffled, repeated, overlapping, renumbered and edited."""

from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from itertools import permutations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tweetspacy.store import open_store
from tweetspacy.store.inputs import begin
from tweetspacy.store.tweets import TweetWriter
from tweetspacy.values.records import Tweet

quickly = settings(
    derandomize=True, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
NOON = 1_584_532_801
TEXTS = ["No.", "Nothing left in the shops", "@ann Thanks!", "@bob Thanks!", "🌧 https://t.co/a"]


def post(text, author="fern", second=0, serial=1):
    """A tweet whose id holds its time, as a real one does."""
    key = ((NOON + second) * 1000 - 1_288_834_974_657 << 22) + serial
    moment = datetime.fromtimestamp(NOON + second, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return Tweet(text, str(key), moment, author)


# Threads share an author and a second, and copies share a text.
POSTS = [
    post(text, author, second, 10 * number + len(author))
    for number, text in enumerate(TEXTS)
    for author in ("fern", "heath")
    for second in (0, 7)
]
NUMBERINGS = {
    "platform": lambda tweet, row: tweet.id,
    "none": lambda tweet, row: None,
    "rows": lambda tweet, row: str(row),
    "long rows": lambda tweet, row: f"survey_tweet_{row:06}",
    "rounded": lambda tweet, row: tweet.id[:6].ljust(19, "0"),
}


@st.composite
def files(draw):
    number = NUMBERINGS[draw(st.sampled_from(sorted(NUMBERINGS)))]
    tweets = draw(st.lists(st.sampled_from(POSTS), min_size=1, max_size=10))
    return [replace(tweet, id=number(tweet, row)) for row, tweet in enumerate(tweets, 1)]


class Corpus:
    """A store that reads lists of tweets as files."""

    def __init__(self, store):
        self.store = store

    def clear(self):
        self.store.remove_tweets([n for (n,) in self.rows("n")])
        self.store.db.execute("DELETE FROM inputs")
        self.store.set_state("digested", None)

    def read(self, name, tweets, batch=100, **policy):
        store, name = self.store, str(name)
        row = store.db.execute("INSERT INTO inputs (path, read) VALUES (?, 1)", [name]).lastrowid
        writer = TweetWriter(store, begin(store, row, name, name, "", name), **policy)
        tweets = [replace(deepcopy(tweet), row=row) for row, tweet in enumerate(tweets, 1)]
        outcomes = [writer.add(tweets[at : at + batch]) for at in range(0, len(tweets), batch)]
        return sum(o.added for o in outcomes), sum(o.conflicts for o in outcomes)

    def rows(self, columns, table="tweets"):
        return sorted(self.store.db.execute(f"SELECT {columns} FROM {table}"), key=repr)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "t.db"
    with open_store(path, create=True) as store, store.db.atomic():
        yield Corpus(store)


@pytest.fixture
def corpus(shared):
    shared.clear()
    return shared


def content(tweet):
    return tweet.author, tweet.created_at, tweet.text


@quickly
@given(st.lists(files(), min_size=1, max_size=4), st.integers(1, 9), st.randoms())
def test_nothing_is_lost_or_doubled_in_any_order(shared, given_files, batch, random):
    expected = sorted({content(tweet) for file in given_files for tweet in file}, key=repr)
    real_ids = {t.id for file in given_files for t in file} & {tweet.id for tweet in POSTS}
    for _ in range(2):
        shared.clear()
        for name, file in enumerate(given_files):
            shared.read(name, file, batch)
        assert shared.rows("author, created_at, text") == expected
        assert real_ids <= {key for (key,) in shared.rows("id")}
        rows = [
            (str(n), r, *content(t)) for n, f in enumerate(given_files) for r, t in enumerate(f, 1)
        ]
        joined = "file_rows r JOIN tweets ON n = tweet"
        assert shared.rows("file, r.row, author, created_at, text", joined) == sorted(
            rows, key=repr
        )
        before = shared.rows("*")
        assert not any(shared.read(name, file)[0] for name, file in enumerate(given_files))
        assert shared.rows("*") == before
        given_files = [
            random.sample(f, len(f)) for f in random.sample(given_files, len(given_files))
        ]


VAGUE = st.builds(
    Tweet,
    text=st.sampled_from(
        ["rain", "rain at the mill again", "rain at the mill…", "RT @a: rain", "🌧"]
    ),
    id=st.sampled_from([None, "1", "1240000000000000123"]),
    author=st.sampled_from([None, "fern", "moss", "77"]),
    created_at=st.sampled_from(
        [None, "2020-03-01T00:00:00Z", "2020-03-01T08:00:00Z", "2020-03-02T09:00:00Z"]
    ),
)


@quickly
@given(st.lists(VAGUE, min_size=1, max_size=20), st.integers(1, 9), st.integers(1, 20))
def test_batches_and_restarts_lose_no_vague_record(shared, tweets, batch, stop):
    shared.clear()
    shared.read("a", tweets)
    texts = shared.rows("text") + shared.rows("other", "conflicts")
    for tweet in tweets:
        whole = tweet.text.removeprefix("RT @a: ").removesuffix("…")
        assert any(whole in text for (text,) in texts)
    assert shared.read("a", tweets, batch)[0] == 0
    rows = shared.rows("id, text, author, created_at")
    shared.clear()
    shared.read("a", tweets[:stop], batch)
    shared.read("a", tweets, batch)
    shared.read("a", tweets, batch)
    assert shared.rows("id, text, author, created_at") == rows


@quickly
@given(st.lists(st.sampled_from(POSTS), min_size=1, max_size=8, unique_by=id), st.data())
def test_an_edited_file_changes_nothing_until_it_is_to_win(shared, tweets, data):
    edits = data.draw(st.sets(st.sampled_from([tweet.id for tweet in tweets]), min_size=1))
    edited = [replace(t, text=f"[removed {t.id}]") if t.id in edits else t for t in tweets]
    edited = data.draw(st.permutations(edited))
    shared.clear()
    shared.read("original", tweets)
    assert shared.read("edited", edited) == (0, len(edits))
    assert shared.rows("id, text") == sorted((t.id, t.text) for t in tweets)
    assert shared.rows("other", "conflicts") == sorted((f"[removed {key}]",) for key in edits)
    assert shared.read("edited", edited, newer_wins=True) == (0, len(edits))
    assert shared.read("original", tweets) == (0, len(edits))
    assert shared.rows("id, text") == sorted((t.id, t.text) for t in edited)


def test_an_edit_under_a_row_number_is_kept_apart_until_it_is_to_win(corpus):
    original = replace(post("Jane Doe has tested positive"), id="1")
    edited = replace(original, text="[name] has tested positive")
    corpus.read("original", [original])
    assert corpus.read("edited", [edited]) == (1, 1)
    assert corpus.read("edited", [edited], newer_wins=True) == (0, 1)
    assert corpus.rows("id, text") == [("1", edited.text)]
    assert corpus.rows("*", "conflicts") == []


@pytest.mark.parametrize("batch", [1, 9])
def test_an_edited_post_is_its_last_version(corpus, batch):
    texts = ["The fery is late", "The ferry is lat", "The ferry is late"]
    versions = [post(text, second=number * 60) for number, text in enumerate(texts)]
    for number, version in enumerate(versions):
        version.replaces = [earlier.id for earlier in versions[:number]]
    for order in permutations(versions):
        corpus.clear()
        corpus.read("a", order, batch)
        assert corpus.read("a", order, batch) == (0, 0)
        assert corpus.rows("id, text") == [(versions[-1].id, texts[-1])]
        assert corpus.rows("row", "file_rows") == [(1,), (2,), (3,)]


def test_a_record_can_show_that_two_stored_tweets_are_one(corpus):
    whole = post("the river is rising at the old mill")
    parts = [Tweet("the river is rising at…", whole.id), replace(whole, id=None), whole]
    for order in permutations(parts):
        corpus.clear()
        for name, tweet in enumerate(order):
            corpus.read(name, [tweet])
        assert corpus.rows("id, author, created_at, text") == [(whole.id, *content(whole))]
        assert corpus.rows("tweet_id", "file_rows") == [(whole.id,)] * 3


def test_two_platform_ids_are_two_tweets(corpus):
    assert corpus.read("a", [post("", serial=1), post("", serial=2)]) == (2, 0)


@pytest.mark.parametrize("order", [1, -1])
def test_a_value_gives_way_only_to_a_fuller_form(corpus, order):
    plain = replace(post("see https://t.co/a"), author="77", likes=3, links=["https://t.co/a"])
    fuller = replace(plain, author="fern", likes=9, links=["https://example.org/"], reply_to="5")
    assert corpus.read("a", [plain, fuller][::order]) == (1, 0)
    assert corpus.rows("author, likes, links, reply_to") == [
        ("fern", 9, '["https://example.org/"]', "5")
    ]


def test_a_pseudonymized_copy_changes_nothing(corpus):
    real = replace(post("Thanks @bob for the bread"), mentions=["bob"])
    masked = replace(real, text="Thanks @u_8f3 for the bread", author="u_1c9", mentions=["u_8f3"])
    assert corpus.read("a", [real, masked]) == (1, 1)
    assert corpus.rows("text, author, mentions") == [(real.text, "fern", '["bob"]')]


def test_an_id_that_went_through_a_float_is_the_same_tweet(corpus):
    real = post("rain", serial=77)
    rounded = [
        str(int(float(real.id))),
        f"{Decimal(repr(float(real.id))):f}",
        real.id[:15] + "0000",
    ]
    for order in permutations([real.id, *rounded]):
        corpus.clear()
        for key in order:
            corpus.read(key, [replace(real, id=key)])
        assert corpus.rows("id") == [(real.id,)]


def test_a_long_number_alone_makes_no_two_texts_one(corpus):
    thread = [replace(post(text), id=post("").id[:15] + "0000") for text in ("one", "two")]
    assert corpus.read("a", thread)[0] == 2
    for text in ("@ann Thanks!", "@bob thanks"):
        assert corpus.read(text, [Tweet(text, "100000000000000001")])[0] == 1


@pytest.mark.parametrize("order", [1, -1])
def test_of_edits_under_one_id_the_latest_is_kept(corpus, order):
    times = [None, "2020-03-19T00:00:00Z", "2020-03-20T00:00:00Z"]
    versions = [replace(post(f"version {n}"), edited_at=time) for n, time in enumerate(times)]
    assert corpus.read("a", versions[::order]) == (1, 0)
    assert corpus.rows("text, edited_at") == [("version 2", times[2])]
