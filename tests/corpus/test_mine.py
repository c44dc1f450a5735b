import json

import pytest

from tweetspacy.corpus.compare import compare_slices
from tweetspacy.corpus.executors import Executor
from tweetspacy.corpus.mine import mine_store
from tweetspacy.errors import ConfigError, MiningError, StoreError, WorkerError
from tweetspacy.store import Filter, open_store, patterns
from tweetspacy.values.items import phrased


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path / "tweets.db", create=True) as opened:
        yield opened


def add(store, times, items, template=None, in_language=1, **columns):
    """Annotated tweets with these items, and for each some that no other tweet has."""
    start = store.db.table("tweets").count + 1
    numbers = range(start, start + times)
    store.db.table("tweets").insert_all(
        {"n": n, "id": str(n), "text": f"tweet {n}", "lang": "en"} | columns for n in numbers
    )
    store.db.table("annotations").insert_all(
        {"tweet": n, "in_language": in_language, "template": template or n} for n in numbers
    )
    listed = [item.replace("_", " ") for item in items.split()]
    store.db.table("baskets").insert_all(
        {"tweet": n, "items": json.dumps([*listed, f"a{n}", f"b{n}", f"c{n}"])} for n in numbers
    )


def stored_patterns(store):
    rows = store.rows("SELECT items, count FROM patterns")
    return {" ".join(json.loads(row["items"])): row["count"] for row in rows}


def stored_rules(store):
    rows = store.db.execute("SELECT antecedent, consequent FROM rules")
    return {" -> ".join(" ".join(json.loads(side)) for side in row) for row in rows}


def test_results_reach_the_views_with_their_measures(store):
    add(store, 7, "wash hand")
    add(store, 3, "hand")
    add(store, 90, "")
    summary = mine_store(store, {"min_support": 0.07})
    assert stored_patterns(store) == {"hand": 10, "wash": 7, "hand wash": 7}
    assert store.rows("SELECT antecedent, count, support, confidence, lift FROM rules") == [
        {"antecedent": '["wash"]', "count": 7, "support": 0.07, "confidence": 1, "lift": 10},
        {"antecedent": '["hand"]', "count": 7, "support": 0.07, "confidence": 0.7, "lift": 10},
    ]
    assert summary["top_patterns"][0]["items"] == ["hand", "wash"]
    assert [rule["antecedent"] for rule in summary["top_rules"]] == [["wash"]]
    assert [rule["antecedent"] for rule in patterns.top_rules(store)] == [["wash"]]


def test_copies_count_once_and_the_summary_says_of_what(store):
    add(store, 50, "win prize", template=-1)
    add(store, 10, "wash hand")
    summary = mine_store(store, {"min_count": 1, "max_length": 1})
    assert (summary["tweets"], summary["baskets"], stored_patterns(store)["prize"]) == (60, 11, 1)
    summary = mine_store(store, {"distinct": False})
    assert (summary["baskets"], stored_patterns(store)["prize"]) == (60, 50)


def test_a_template_with_a_varying_slot_counts_once(store):
    petition = "sign petition urge council save local library branch closure plan today"
    add(store, 30, petition)
    add(store, 10, "wash hand")
    summary = mine_store(store)
    assert summary["baskets"] == 11
    assert stored_rules(store) == {"wash -> hand", "hand -> wash"}


def test_one_account_does_not_make_a_pattern(store):
    add(store, 30, "#deal #shop", author="bot")
    assert mine_store(store, {"collection_hashtags": True})["patterns"] == 3
    for number in range(40):
        add(store, 1, "wash hand" if number % 2 else "#shop", author=f"user{number}")
    add(store, 10, "wash hand", author="bot")
    add(store, 20, "stay home")
    mine_store(store)
    assert stored_patterns(store).keys() == {
        *["wash", "hand", "stay", "home"],
        "hand wash",
        "home stay",
    }
    assert stored_patterns(store)["hand wash"] == 30
    mine_store(store, {"distinct": False})
    assert stored_patterns(store)["#deal #shop"] == 30


def test_what_holds_by_construction_is_dropped(store):
    add(store, 20, "death toll phrase:death_toll emotion:fear emotion:sadness")
    add(store, 20, "queue emotion:anger")
    add(store, 60, "")
    implied = [("death", "emotion:fear"), ("death", "emotion:sadness")]
    store.db.conn.executemany("INSERT INTO implications (item, implied) VALUES (?, ?)", implied)
    settings = {"items": "word,phrase,emotion"}
    trivial = {
        "death -> emotion:fear",
        "toll -> emotion:fear",
        "emotion:fear -> emotion:sadness",
        "phrase:death toll -> toll",
        "phrase:death toll -> emotion:fear",
    }
    mine_store(store, settings)
    assert {"death -> toll", "queue -> emotion:anger"} <= stored_rules(store)
    assert not trivial & stored_rules(store)
    mine_store(store, settings | {"prune": False})
    assert trivial <= stored_rules(store)


def test_a_name_and_its_own_word_make_no_rule(store):
    add(store, 20, "york name:new_york")
    add(store, 20, "subway name:new_york")
    add(store, 60, "")
    mine_store(store)
    assert "subway -> name:new york" in stored_rules(store)
    assert "york -> name:new york" not in stored_rules(store)


def test_labels_and_collection_hashtags_do_not_drown_words(store):
    add(store, 10, "wash hand #virus emotion:trust")
    add(store, 40, "case #virus emotion:trust is:informative")
    add(store, 50, "#virus emotion:trust")
    summary = mine_store(store)
    assert summary["left_out"] == ["#virus"]
    assert patterns.top_patterns(store, 1)[0]["items"] == ["hand", "wash"]
    assert stored_rules(store) == {
        "wash -> hand",
        "hand -> wash",
        "case -> is:informative",
        "is:informative -> case",
    }
    assert [rule["labelled"] for rule in patterns.top_rules(store)] == [False, True]
    mine_store(store, {"collection_hashtags": True, "exclude": ["Wash", "emotion:*"]})
    assert {"#virus", "hand"} <= stored_patterns(store).keys()
    assert not {"wash", "emotion:trust"} & stored_patterns(store).keys()


def test_rules_can_end_in_several_emotions(store):
    add(store, 20, "storm emotion:fear emotion:sadness")
    add(store, 20, "wash hand")
    add(store, 40, "")
    mine_store(store, {"consequent": ["emotion:fear"]})
    assert stored_rules(store) == {"storm -> emotion:fear"}
    mine_store(store, {"consequent": ["emotion:*"], "min_consequent": 2})
    assert stored_rules(store) == {"storm -> emotion:fear emotion:sadness"}


def test_top_k_and_maximal_patterns(store):
    add(store, 9, "tea milk")
    add(store, 5, "tea")
    mine_store(store, {"top_k": 1})
    assert stored_patterns(store) == {"tea": 14}
    mine_store(store, {"keep": "maximal"})
    assert stored_patterns(store) == {"milk tea": 9}


def test_each_language_with_enough_tweets_is_mined_apart(store):
    store.set_state("routes", json.dumps({"largest": "en"}))
    add(store, 70, "stay home")
    add(store, 5, "home", lang="und")
    add(store, 50, "casa home", lang="it")
    add(store, 5, "maison", lang="fr")
    for _ in range(2):
        summary = mine_store(store, {"min_support": 0.02})
    assert stored_patterns(store) == {"home": 75, "stay": 70, "home stay": 70}
    assert [(run["lang"], run["baskets"]) for run in patterns.current_runs(store)] == [
        ("en", 75),
        ("it", 50),
    ]
    (italian,) = summary["other_languages"]
    assert italian["min_count"] == 2
    assert {row["count"] for row in patterns.top_patterns(store, lang="it")} == {50}
    mine_store(store, filters=Filter(lang=["fr"]))
    assert (stored_patterns(store), len(patterns.current_runs(store))) == ({"maison": 5}, 1)
    assert mine_store(store, filters=Filter(lang=["de"]))["tweets"] == 0


def write_tokens(store, times, text):
    """Give the last tweets these tokens."""
    store.db.execute("INSERT OR IGNORE INTO token_classes VALUES ('aa', 'word', NULL)")
    tokens = json.dumps([f"aa{word}" for word in text.split()])
    sql = "INSERT INTO token_lists SELECT n, ? FROM tweets ORDER BY n DESC LIMIT ?"
    store.db.execute(sql, [tokens, times])


def test_no_rule_cuts_a_name_or_a_fixed_phrase_in_two(store):
    for times, items, text in [
        (20, "new york mayor", "the mayor of New York"),
        (20, "world health name:organization", "World Health Organization"),
        (12, "wash hand", "wash a hand"),
        (8, "wash hand", "hand - wash"),
    ]:
        add(store, times, items)
        write_tokens(store, times, text)
    add(store, 60, "")
    summary = mine_store(store)
    assert stored_rules(store) == {
        *["wash -> hand", "hand -> wash"],
        *["mayor -> new", "mayor -> york", "new -> mayor", "york -> mayor"],
    }
    terms = [phrased(row["items"], summary["phrases"]) for row in summary["top_patterns"]]
    assert ["mayor", "new york"] in terms[:5] and ["new york"] not in terms[:5]
    mine_store(store, {"prune": False})
    assert "york -> new" in stored_rules(store)


def test_a_name_is_wording_and_models_labels_do_not_explain_each_other(store):
    add(store, 20, "name:paris strike sentiment:negative emotion:anger is:offensive mood:low")
    add(store, 80, "")
    summary = mine_store(store, {"max_length": 2})
    assert summary["top_rules"][0]["antecedent"] == ["name:paris"]
    assert "strike -> emotion:anger" in stored_rules(store)
    assert all("strike" in rule or "paris" in rule for rule in stored_rules(store))
    mine_store(store, {"antecedent": ["is:offensive"]})
    assert "is:offensive -> emotion:anger" in stored_rules(store)


def test_two_posts_make_no_rule_unless_the_threshold_is_given(store):
    add(store, 2, "otter raft")
    add(store, 40, "")
    assert mine_store(store)["rules"] == 0
    assert mine_store(store, {"min_count": 2})["rules"] == 2


def test_the_config_gives_defaults_that_settings_override(store):
    add(store, 5, "rain #wet")
    store.set_state("settings", json.dumps({"mining": {"items": ["word"], "min_support": 0.9}}))
    assert mine_store(store, {"min_count": 2})["min_count"] == 2
    assert stored_patterns(store) == {"rain": 5}
    with pytest.raises(ConfigError, match="min_count"):
        mine_store(store, {"min_cuont": 2})
    with pytest.raises(ConfigError, match="hashtag"):
        mine_store(store, {"items": "words"})


def test_runs_are_kept_and_stale_results_are_hidden(store):
    add(store, 5, "rain")
    for min_count in (2, 3, 3):
        mine_store(store, {"min_count": min_count})
    assert [run["settings"]["min_count"] for run in patterns.all_runs(store)] == [2, 3]
    assert patterns.current_run(store)["baskets"] == 5
    store.bump_revision()
    assert (patterns.current_run(store), stored_patterns(store)) == (None, {})
    assert store.value("SELECT count(*) FROM mined_patterns") == 2


@pytest.mark.parametrize(("limit", "message"), [(5, "patterns"), (20, "rules")])
def test_an_explosion_leaves_the_last_run_in_place(store, limit, message):
    add(store, 5, "rain wind hail fog")
    mine_store(store)
    before = stored_patterns(store)
    with pytest.raises(MiningError, match=f"more than {limit} {message}"):
        mine_store(store, {"min_count": 2, "max_results": limit, "prune": False})
    assert stored_patterns(store) == before


def test_tweets_that_await_annotation_stop_the_run(store):
    store.db.table("tweets").insert({"id": "1", "text": "new"})
    with pytest.raises(StoreError, match="annotate"):
        mine_store(store)


def test_a_remote_executor_gets_jobs_and_changes_nothing(store):
    class Remote(Executor):
        remote, jobs = True, 0

        def submit(self, function, task):
            self.jobs += 1
            return super().submit(function, task)

    add(store, 20, "wash hand soap")
    add(store, 30, "stay home hand")
    remote = Remote()
    assert mine_store(store, executor=remote) | {"run": 0} == mine_store(store) | {"run": 0}
    assert remote.jobs > 1
    remote.on_each_worker = lambda function, task: {"far": "0.0.1"}
    with pytest.raises(WorkerError, match="worker at far"):
        mine_store(store, executor=remote)


def test_patterns_rise_and_fall_between_weeks_and_slices(store):
    add(store, 30, "flight", created_at="2020-03-08T23:59:59Z", country="GB")
    add(store, 30, "social distancing", created_at="2020-03-09T00:00:00Z", country="US")
    add(store, 10, "flight", created_at="2020-03-15T12:00:00Z", country="US")
    add(store, 30, "undated")
    mine_store(store)
    rose, fell = patterns.weekly_changes(store)
    assert (rose["week"], rose["other_week"]) == ("2020-03-09", "2020-03-02")
    assert (rose["items"], rose["support"]) == (["distancing", "social"], 0.75)
    assert (fell["items"], fell["count"], fell["other_count"]) == (["flight"], 10, 30)
    found = compare_slices(store, Filter(country=["US"]), Filter(country=["GB"]))
    assert found["rising"][0].items() <= rose.items()
    assert found["falling"][0].items() <= fell.items()
    with pytest.raises(MiningError, match="FR"):
        compare_slices(store, Filter(country=["US"]), Filter(country=["FR"]))


def test_examples_hold_the_items_and_are_not_copies(store):
    add(store, 1, "wash")
    add(store, 3, "wash hand", template=-1)
    add(store, 3, "wash hand", country="GB")
    itemsets = [["wash", "hand"], ["wash"], ["soap"]]
    found = patterns.examples(store, itemsets, 2)
    assert [[tweet["id"] for tweet in tweets] for tweets in found] == [["2", "5"], ["1", "2"], []]
    assert patterns.examples(store, itemsets, 1, Filter(country=["GB"]))[0][0]["text"] == "tweet 5"
