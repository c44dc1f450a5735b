import csv
import json
import random
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from tweetspacy.errors import InputError, StoreError
from tweetspacy.store import Filter, open_store
from tweetspacy.study import NoData, Statistic, Study, StudyOptions
from tweetspacy.study.intervals import difference_z, two_sided
from tweetspacy.study.shares import contrasts, means, shares
from tweetspacy.study.statistics import statistic
from tweetspacy.text.pseudonyms import Pseudonyms

KEYS = ["value", "share", "low", "high", "tweets"]


@pytest.fixture(scope="module")
def tweets():
    draw = random.Random(0)
    return [
        {
            "text": f"{draw.choice(['panic', 'hope'])} w{n} #t{n % 3}",
            "day": f"03-{draw.randint(1, 9):02}",
            "airline": draw.choice(["United", "=Delta", None]),
            "value": draw.choice("ab"),
            "author": draw.choice(["Ann", "ann", "bob"]),
            "likes": int(draw.paretovariate(0.6)),
            "sentiment": draw.choice(["negative", "positive", None]),
            "affect": draw.choice([None, [], ["anger"], ["fear", "anger"]]),
            "entities": draw.sample(["Paris", "Rome", "Oslo"], draw.randint(0, 2)),
            "offensive": draw.random(),
        }
        for n in range(300)
    ]


@pytest.fixture(scope="module")
def store(annotated, tweets):
    return annotated(tweets)


def held(tweet, name):
    value = tweet[name]
    return value if isinstance(value, list) else [] if value is None else [value]


@pytest.mark.parametrize("field", ["sentiment", "affect", "entities"])
@pytest.mark.parametrize("by", ["airline", "entities"])
def test_shares_agree_with_plain_counting(store, tweets, field, by):
    known = [tweet for tweet in tweets if tweet[field] is not None]
    sizes = Counter(group for tweet in known for group in held(tweet, by))
    hits = Counter((g, v) for tweet in known for g in held(tweet, by) for v in held(tweet, field))
    rows = contrasts(Study(store), field, by)
    assert {(r[by], r["value"]): r["tweets"] for r in rows if r["tweets"]} == hits
    for row in rows:
        assert row["share"] == pytest.approx(row["tweets"] / sizes[row[by]])
        wilson = stats.binomtest(row["tweets"], row["of"]).proportion_ci(method="wilson")
        assert (row["low"], row["high"]) == pytest.approx(wilson)
        rest = [t for t in known if t[by] is not None and row[by] not in held(t, by)]
        assert row["rest"] == pytest.approx(np.mean([row["value"] in held(t, field) for t in rest]))


def test_every_field_has_the_same_shape(store):
    study = Study(store)
    for name in study.fields:
        for row in shares(study, name):
            assert list(row) == KEYS
            assert 0 <= row["low"] <= row["share"] <= row["high"] <= 1
        assert all("airline" in row for row in shares(study, name, "airline"))


def test_each_role_is_counted_in_its_own_way(store, tweets):
    def counted(name, **options):
        rows = shares(Study(store, options=StudyOptions(**options)), name)
        return {row["value"]: row["tweets"] for row in rows}

    assert list(counted("sentiment")) == ["negative", "neutral", "positive"]
    assert counted("offensive")["yes"] == sum(t["offensive"] >= 0.5 for t in tweets)
    assert counted("hashtags") == {"#t0": 100, "#t1": 100, "#t2": 100}
    assert list(counted("created_at", period="week")) == ["2020-02-24", "2020-03-02", "2020-03-09"]
    assert len(counted("author")) == 2 and len(counted("text", top=7)) == 7
    pseudonyms = Pseudonyms(b"12345678")
    assert list(counted("author", pseudonyms=pseudonyms)) == list(
        map(pseudonyms.of, ["ann", "bob"])
    )
    for name, count in counted("likes").items():
        ends = [int(end.replace(",", "")) for end in name.split(" to ")]
        assert count == sum(ends[0] <= t["likes"] <= ends[-1] for t in tweets)
    (mean,) = means(Study(store), "likes")
    assert mean["low"] < mean["mean"] == pytest.approx(np.mean([t["likes"] for t in tweets]))


def test_copies_count_in_a_share_but_widen_its_interval(annotated):
    texts = [{"text": f"w{n}", "sentiment": "positive"} for n in range(100)]
    store = annotated(texts + [{"text": "viral", "sentiment": "negative"}] * 100)
    negative = shares(Study(store), "sentiment")[0]
    assert negative["share"] == 0.5 and negative["low"] < 0.2
    once = shares(Study(store, options=StudyOptions(count_once=True)), "sentiment")[0]
    assert (once["tweets"], once["share"]) == (1, 1 / 101)


@pytest.mark.parametrize("table", [(9, 20, 2, 200), (60, 300, 100, 900), (0, 40, 30, 80)])
def test_the_test_is_close_to_fishers(table):
    hits, size, others, rest = table
    exact = stats.fisher_exact([[hits, size - hits], [others, rest - others]]).pvalue
    assert exact / 4 < two_sided(difference_z(*map(float, table))) < exact * 4


def test_any_statistic_is_grouped(store):
    study = Study(store, Filter(where=["likes>=2"]), StudyOptions(by=["airline"]))
    united = Study(store, Filter(where=["likes>=2", "airline=United"]))
    for name in ("emotions", "words", "sentiment", "means"):
        rows = [row for row in statistic(study, name) if row.pop("airline") == "United"]
        assert rows == [pytest.approx(row) for row in statistic(united, name)]
    nested = statistic(Study(store, options=StudyOptions(by=["airline", "value"])), "sentiment")
    assert list(nested[0]) == ["airline", "by_value", *KEYS]


def test_entities_come_with_their_tweets_sentiment(store, tweets):
    (rome,) = (row for row in statistic(Study(store), "entities") if row["value"] == "Rome")
    tones = [t["sentiment"] for t in tweets if "Rome" in t["entities"]]
    assert rome["tweets"] == len(tones)
    assert rome["sentiment_negative"] == tones.count("negative") / len(list(filter(None, tones)))


def test_results_of_half_annotated_tweets_are_refused(annotated, tweets):
    with open_store(annotated(tweets[:30]).path, write=True) as store:
        store.db.table("tweets").insert({"id": "new", "text": "not read yet"})
        for name in ("sentiment", "emotions", "words", "labels"):
            with pytest.raises(StoreError, match="annotate"):
                statistic(Study(store), name)
        assert statistic(Study(store), "airline")


def test_a_plugin_adds_a_statistic(store, add_hook):
    def size(study):
        return study.rows("count(*) AS tweets")

    add_hook("register_statistics", size=Statistic("Size", size))
    rows = statistic(Study(store, options=StudyOptions(by="value")), "size")
    assert sum(row["tweets"] for row in rows) == 300 and len(rows) == 2
    with pytest.raises(NoData, match="No tweet has a value of source"):
        statistic(Study(store), "source")
    with pytest.raises(InputError, match="airline"):
        statistic(Study(store, options=StudyOptions(by="airlines")), "size")


def test_the_command_prints_json_and_writes_safe_csv(store, command, tmp_path):
    shared = ("stats", "Sentiment", "--by", "airline", "--db", store.path)
    printed = json.loads(command(*shared, "--json").stdout)
    assert printed == {"sentiment": shares(Study(store), "sentiment", "airline")}
    command(*shared, "-o", tmp_path / "s.csv")
    with (tmp_path / "s.csv").open(encoding="utf-8-sig") as file:
        assert {row["airline"] for row in csv.DictReader(file)} == {"United", "'=Delta"}
