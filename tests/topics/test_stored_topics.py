import json
import random
import shutil

import pytest

from tweetspacy.cli.topics import summarize
from tweetspacy.corpus.topics import find_store_topics
from tweetspacy.errors import InputError
from tweetspacy.store import Filter, open_store
from tweetspacy.store.fields import declare
from tweetspacy.study import Study
from tweetspacy.study.blocks import NoData
from tweetspacy.study.statistics import find
from tweetspacy.study.topics import topic_rows
from tweetspacy.values.fields import Field, Role

THEMES = {
    "food": ("en", "pasta sauce garlic oven recipe dinner cheese tomato onion kitchen bread soup"),
    "sport": ("en", "goal match striker referee league stadium penalty keeper coach trophy team"),
    "cocina": ("es", "arroz aceite horno receta cena queso tomate cebolla cocina sopa harina"),
    "lluvia": ("es", "lluvia tormenta viento nube granizo paraguas trueno niebla charco cielo"),
}
FILLERS = {"en": "the and with", "es": "de la que"}
TOPICS = "SELECT theme, topic, count(*) FROM tweet_fields GROUP BY 1, 2"


def rows(seed=0):
    rng = random.Random(seed)
    for n in range(320):
        theme = list(THEMES)[n % 4]
        lang, words = THEMES[theme]
        text = f"@zq{n % 3} {' '.join(rng.sample(words.split(), 4))} {FILLERS[lang]} #daily"
        text += " #DailyNews #daiily" * (n % 5 == 0)
        yield f"{text},{lang},{theme},2021-05-{1 + n % 9:02},user{n % 50}"
    yield from (f"llama yacht quartz #daily,en,viral,2021-05-02,fan{n}" for n in range(90))


def write(path, lines):
    path.write_text("\n".join(["text,lang,theme,date,author", *lines]), "utf-8")
    return path


@pytest.fixture(scope="module")
def finished(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("topics")
    done = command("run", write(folder / "t.csv", rows()), "--workers", 1, "--json", cwd=folder)
    return folder, json.loads(done.stdout)


@pytest.fixture
def db(finished, tmp_path):
    return shutil.copy(finished[0] / "t.db", tmp_path / "t.db")


def test_workers_find_the_same_topics_and_a_report_may_group_by_them(
    finished, command, query, tmp_path
):
    folder, _ = finished
    command("run", folder / "t.csv", "--workers", 2, "--by", "topic", cwd=tmp_path)
    sql = "SELECT * FROM tweet_topics"
    assert query(tmp_path / "t.db", sql) == query(folder / "t.db", sql)
    assert "By topic, in figures" in (tmp_path / "t.html").read_text("utf-8")


def test_run_finds_each_theme_in_any_language_and_none_in_copies(finished, query):
    folder, summary = finished
    found = {theme: topic for theme, topic, _ in query(folder / "t.db", TOPICS)}
    assert len(query(folder / "t.db", TOPICS)) == 5
    assert found.pop("viral") is None
    terms = {row["topic"]: row["terms"] for row in summary["topics"]["topics"]}
    assert set(found.values()) == set(terms)
    assert set(terms[found["lluvia"]]) <= set(THEMES["lluvia"][1].split())
    assert summary["topics"]["left_out"] == ["#daily"]
    page = (folder / "t.html").read_text("utf-8")
    assert all(name in page for name in terms)
    assert "Topics in English" in page and "Topics in Spanish" in page
    assert not [term for own in terms.values() for term in own if "dai" in term]


def test_shares_are_within_a_language_unless_a_number_of_topics_is_given(db):
    with open_store(db, write=True) as store:
        found = [(row["lang"], row["share"]) for row in topic_rows(Study(store))]
        assert found == [("en", 0.5), ("en", 0.5), ("es", 0.5), ("es", 0.5)]
        find_store_topics(Study(store), 3)
        assert [row["lang"] for row in topic_rows(Study(store))] == [None] * 3


def test_a_topic_goes_by_its_number_and_its_examples_come_from_the_slice(db):
    with open_store(db) as store:
        name = store.value("SELECT topic FROM tweet_fields WHERE theme = 'sport'")
        number = name.partition(":")[0]
        (row,) = topic_rows(Study(store, Filter(where=[f"topic={number}", "author=user1"])))
        own = {text for (text,) in store.db.execute("SELECT text FROM tweets WHERE author='user1'")}
    assert row["topic"] == name
    assert row["examples"] and set(row["examples"]) <= own


def test_topics_are_the_same_each_time(db, query):
    before = query(db, "SELECT * FROM tweet_topics")
    with open_store(db, write=True) as store:
        find_store_topics(Study(store))
    assert query(db, "SELECT * FROM tweet_topics") == before


def test_a_refusal_leaves_the_topics_as_they_were(db, query):
    before = query(db, TOPICS)
    with open_store(db, write=True) as store, pytest.raises(InputError, match="different texts"):
        find_store_topics(Study(store, Filter(where=["theme=viral"])))
    assert query(db, TOPICS) == before


def test_new_tweets_end_the_topics(db, command, query, tmp_path):
    command("ingest", write(tmp_path / "more.csv", ["new,en,food,2021-06-01,ann"]), "--db", db)
    assert query(db, "SELECT count(*) FROM tweet_topics") == [(0,)]
    with open_store(db) as store:
        assert "topic" not in Study(store).fields
        with pytest.raises(NoData, match="tweetspacy topics"):
            topic_rows(Study(store))
        with pytest.raises(InputError, match="tweetspacy topics"):
            Filter(where=["topic=1"]).condition(store)
        with pytest.raises(InputError, match="tweetspacy topics"):
            find(Study(store), "topic")


def test_a_component_may_own_the_name_topic(db):
    with open_store(db, write=True) as store:
        declare(store, "annotations", [Field("topic", str, Role.CATEGORY, owner="classifier")])
        assert len(topic_rows(Study(store))) == 4
        assert summarize(Study(store))["field"] == "result_topic"


def test_run_states_the_findings_of_the_report(finished):
    folder, summary = finished
    claims = [one["claim"] for one in summary["findings"] if one["section"].startswith("Topics")]
    page = (folder / "t.html").read_text("utf-8")
    assert len(claims) == 2 and all(claim in page for claim in claims)
