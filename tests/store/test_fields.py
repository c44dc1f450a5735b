import json

import pytest

from tweetspacy.corpus.annotate import annotate
from tweetspacy.errors import InputError, StoreError
from tweetspacy.store import Filter, catalogue, open_store
from tweetspacy.store.fields import INPUT_COLUMNS, TWEETS, declare
from tweetspacy.values.fields import Field, Role

HOSTILE = 'a"; DROP TABLE tweets; --'
COLUMNS = [
    Field("airline", str, Role.CATEGORY, owner="input"),
    Field("Seat Count", int, Role.NUMBER, owner="input"),
    Field("mood", str, Role.CATEGORY, owner="input"),
    Field(HOSTILE, str, Role.CATEGORY, owner="input"),
]
RESULTS = [
    Field("mood", str, Role.SET, values=("calm", "wry", "sour")),
    Field("odd", float, Role.PROBABILITY),
]


@pytest.fixture
def path(make_store, write_config):
    days = ["2020-03-01T10:15:00Z", "2020-03-02T23:59:59Z", "2020-04-05T00:00:00Z"]
    path = make_store({"text": "tea #Hot", "created_at": day, "author": "Ann"} for day in days)
    with open_store(path, write=True) as store:
        annotate(store, write_config())
        with store.db.atomic():
            declare(store, INPUT_COLUMNS, COLUMNS)
            declare(store, "moods", RESULTS)
            store.db.conn.executemany(
                f"INSERT INTO {INPUT_COLUMNS} VALUES (?, ?, ?, ?, ?)",
                [
                    (1, "North", 2, "up", "x' OR 1"),
                    (2, "South, East", 10, "", "y"),
                    (3, *[None] * 4),
                ],
            )
            store.db.conn.executemany(
                "INSERT INTO moods VALUES (?, ?, ?)", [(1, '["calm","wry"]', 0.5), (2, "[]", 0.1)]
            )
    return path


def chosen(path, *where, **named):
    with open_store(path) as store:
        sql, parameters = Filter(where=where, **named).condition(store)
        rows = store.rows(f"SELECT t.id FROM {TWEETS} WHERE {sql} ORDER BY n", parameters)
    return "".join(row["id"] for row in rows)


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        (["airline=North"], "1"),
        (["AIRLINE = north"], "1"),
        (["airline=South, East"], "2"),
        (["airline=North", "airline=south, east"], "12"),
        (["airline!=North"], "2"),
        (["airline="], "3"),
        (["airline!="], "12"),
        (["seat_count>=2", "Seat Count<10"], "1"),
        (["mood=sour,wry"], "1"),
        (["mood!=wry"], "2"),
        (["mood=sour"], ""),
        (["input_mood=up"], "1"),
        (["input_airline=North"], "1"),
        (["odd=yes"], "1"),
        (["odd<0.3"], "2"),
        (["author=@ann"], "123"),
        (["hashtags=hot"], "123"),
        (["is_retweet=no"], "123"),
        (["day=2020-03-02"], "2"),
        (["created_at<=2020-03-02"], "12"),
        (["created_at>2020-03"], "3"),
        (["hour=2020-03-01T12:00+02:00"], "1"),
        (["week=2020-03-30"], "3"),
        ([f"{HOSTILE}=x' OR 1"], "1"),
    ],
)
def test_any_field_filters(path, where, ids):
    assert chosen(path, *where) == ids


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("airlin=North", "Choose from: .*airline"),
        ("airline=Nort", "Its values: North, South, East"),
        ("airline>North", "holds words"),
        ("seat_count=many", "holds numbers"),
        ("seat_count>nan", "holds numbers"),
        ("odd=0.5", "is a probability"),
        ("day=03/04/2020", "not a date"),
        ("airline", "not a condition"),
    ],
)
def test_a_wrong_condition_says_what_exists(path, where, message):
    with pytest.raises(InputError, match=message):
        chosen(path, where)


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ({"lang": "english"}, "Choose from: en"),
        ({"emotion": "fear"}, "scores no emotions"),
        ({"informative": True}, "Unknown field"),
    ],
)
def test_a_filter_that_can_match_nothing_is_refused(path, named, message):
    with pytest.raises(InputError, match=message):
        chosen(path, **named)


@pytest.mark.parametrize("named", [{"hashtag": "hot"}, {"emotion": "fear"}, {"where": "odd=yes"}])
def test_results_do_not_filter_half_annotated_tweets(path, make_store, named):
    make_store(["more tea #hot"])
    with open_store(path) as store, pytest.raises(StoreError, match="tweetspacy annotate"):
        Filter(**named).condition(store)
    assert chosen(path, "airline=North") == "1"


def test_plain_sqlite_sees_every_field(path, query):
    sql = "SELECT airline, input_mood, mood, hashtags, week FROM tweet_fields WHERE id = '1'"
    assert query(path, sql) == [("North", "up", '["calm","wry"]', '["#hot"]', "2020-02-24")]


def test_declaring_again_drops_and_retypes_columns(path, query):
    with open_store(path, write=True) as store, store.db.atomic():
        declare(store, INPUT_COLUMNS, [Field("Seat Count", str, Role.CATEGORY, owner="input")])
        assert "airline" not in catalogue(store)
    assert query(path, f"SELECT * FROM {INPUT_COLUMNS}") == [(1, "2"), (2, "10"), (3, None)]


def test_the_command_lists_fields(path, command):
    listed = json.loads(command("fields", "--db", path, "--json").stdout)
    assert ("input_mood", "input") in [(row["name"], row["from"]) for row in listed]
