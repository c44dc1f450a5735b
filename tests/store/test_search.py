import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tweetspacy.corpus.annotate import annotate
from tweetspacy.errors import InputError
from tweetspacy.store import Filter, open_store
from tweetspacy.store.filters import TWEETS
from tweetspacy.store.indexing import indexing
from tweetspacy.store.search import contexts, search

TEXTS = [
    "the flood is rising",
    "#Flood on the ring road",
    "#flood_watch tonight @quillmoss_77",
    "ask quillmoss 77 about it",
    "see you tmrw🥺",
    "I don’t wash my hands, I wash hands ❤",
    'she said "near" OR far',
    "明日は雨です",
    "Café at nine 👩🏽‍🔬",
    "#भारतीय टीम की कमी",
    "पानी कम है",
    "مَرْحَبًا بكم",
]


def found(path, text):
    with open_store(path) as store:
        return sorted(int(row["id"]) for row in search(store, text)[1])


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("flood", [1, 2, 3]),
        ("#flood", [2]),
        ("@quillmoss_77", [3]),
        ("@quillmoss", []),
        ("🥺", [5]),
        ("tmrw", [5]),
        ("❤️", [6]),
        ("don't", [6]),
        ('"wash hands"', [6]),
        ('"hands wash"', []),
        ('near" OR', [7]),
        ("flood OR far", [1, 2, 3, 7]),
        ("flood or far", []),
        ('near "OR" far', [7]),
        ("flood NOT #flood", [1, 3]),
        ("flood AND ring OR rising", [1, 2]),
        ("flood NOT ring NOT @quillmoss_77", [1]),
        ("#भारत", []),
        ("कम", [11]),
        ("#भारतीय", [10]),
        ("مرحبا", [12]),
        ("مَرْحَبًا", [12]),
        ("مرح", []),
        ("flood*", []),
        ("雨", [8]),
        ("CAFÉ 👩🏽‍🔬", [9]),
    ],
)
def test_every_character_means_itself(make_store, text, ids):
    assert found(make_store(TEXTS), text) == ids


def test_words_are_found_after_elisions_and_arabic_particles(make_store):
    texts = ["dell’emergenza", "وبالمدرسة", "للمدرسه أحمد", "مدرسة الحي", "والله", "له", "كتب"]
    path = make_store(texts)
    assert found(path, "emergenza") == found(path, "dell'emergenza") == [1]
    assert found(path, "مدرسة") == found(path, "المدرسة") == [2, 3, 4]
    assert (found(path, "احمد"), found(path, "الله"), found(path, "تب")) == ([3], [5], [])


def test_finds_normalized_forms(make_store, write_config):
    path = make_store(TEXTS)
    with open_store(path, write=True) as store:
        annotate(store, write_config("tweet_normalizer"))
    assert found(path, "tomorrow") == [5]
    with open_store(path, write=True) as store:
        annotate(store, write_config())
    assert found(path, "tomorrow") == []


def test_contexts_show_each_match_as_it_was_found(make_store, write_config):
    with open_store(make_store(["Café or\ncafe", "see you tmrw"]), write=True) as store:
        annotate(store, write_config("tweet_normalizer"))
        query = "cafe OR tomorrow NOT tea"
        assert list(contexts(store, query, search(store, query)[1])) == [
            ("2", "see you ", "tomorrow", ""),
            ("1", "", "Café", " or cafe"),
            ("1", "Café or ", "cafe", ""),
        ]


def test_finds_tweets_that_are_changed_or_not_yet_indexed(make_store):
    path = make_store(["river"])
    with open_store(path, write=True) as store:
        store.db.table("tweets").update(1, {"text": "bridge"})
        store.db.table("tweets").insert({"id": "2", "text": "old bridge"})
        assert (found(path, "bridge"), found(path, "river")) == ([1, 2], [])
    assert found(path, "bridge") == [1, 2]


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text("ab#@\"'*()^:-_ é🥺", min_size=1, max_size=8).filter(lambda s: s.strip(' "')))
def test_any_text_finds_itself(make_store, text):
    path = make_store([text])
    with open_store(path) as store:
        assert text in [row["text"] for row in search(store, text, limit=1000)[1]]


@pytest.mark.parametrize(
    ("conditions", "ids"),
    [
        ({"since": "2020-03-02"}, "23"),
        ({"until": "2020-03-02"}, "12"),
        ({"until": "2020-03-02T01:00:00+02:00"}, "1"),
        ({"lang": "IT,fr"}, "3"),
        ({"country": ["gb", "us"]}, "12"),
        ({"hashtag": "StayHome"}, "13"),
        ({"retweets": False}, "13"),
        ({"emotion": "fear"}, "2"),
        ({"search": "tea", "country": "GB"}, "1"),
    ],
)
def test_filters(make_store, write_config, conditions, ids):
    path = make_store(
        [
            {"text": "tea #stayhome", "created_at": "2020-03-01T10:00:00Z", "country": "GB"},
            {"text": "terrified #stayhome2", "created_at": "2020-03-02T23:59:59Z"}
            | {"country": "US", "is_retweet": 1},
            {"text": "tea #STAYHOME", "created_at": "2020-03-03T00:00:00Z", "lang": "it"},
        ]
    )
    with open_store(path, write=True) as store:
        annotate(store, write_config("tweet_emotions"))
        where, parameters = Filter(**conditions).condition(store)
        rows = store.rows(f"SELECT id FROM {TWEETS} WHERE {where} ORDER BY n", parameters)
    assert "".join(row["id"] for row in rows) == ids


@pytest.mark.parametrize(
    "conditions", [{"since": "03/04/2020"}, {"emotion": "rage"}, {"country": "UK"}, {"search": " "}]
)
def test_a_wrong_filter_is_refused(conditions):
    with pytest.raises(InputError):
        Filter(**conditions)


def test_indexing_beside_a_reader_misses_no_tweet(make_store, query, monkeypatch):
    monkeypatch.setattr("tweetspacy.store.database._INDEX_STEP", 7)
    path = make_store(["tea"])
    with open_store(path, write=True) as store:
        store.db.table("tweets").insert_all({"id": f"n{n}", "text": "tea"} for n in range(99))
        with indexing(store):
            deadline = time.monotonic() + 30
            while store.get_state("indexed") < 20:
                assert search(store, "tea")[0] == 100
                assert time.monotonic() < deadline
    assert query(path, "SELECT count(*) FROM tweets_fts WHERE tweets_fts MATCH 'tea'") == [(100,)]
