import json

import pytest
from spacy.language import Language

import tweetspacy
from tweetspacy.bundled import SAMPLE
from tweetspacy.corpus import annotate as driver
from tweetspacy.corpus import annotator, worker
from tweetspacy.corpus.annotate import annotate
from tweetspacy.corpus.executors import Executor
from tweetspacy.corpus.ingest import IngestSummary, ingest_steps
from tweetspacy.corpus.mine import mine_store
from tweetspacy.errors import ConfigError, StoreError
from tweetspacy.readers import read_texts
from tweetspacy.store import open_store
from tweetspacy.store.annotations import require_annotated
from tweetspacy.store.tokens import token_reader


@Language.component("test_allergic")
def allergic(doc):
    if "peanut" in doc.text:
        raise RuntimeError("no nuts")
    return doc


def run(path, config=None, overrides=None):
    with open_store(path, write=True) as store:
        return annotate(store, config, overrides)


def test_baskets_hold_content_lemmas_hashtags_and_emotions(make_store, query):
    path = make_store(["RT @fernvolt: I am terrified &amp; washing my hands #StayHome t.co/Ab1"])
    run(path)
    items = json.loads(query(path, "SELECT items FROM baskets")[0][0])
    assert {"wash", "hand", "#stayhome", "emotion:fear"} <= set(items)
    assert not {"rt", "amp", "my", "fernvolt", "@fernvolt", "t.co/ab1"} & set(items)


def test_the_token_view_equals_the_docs(make_store, query):
    texts = ['u r gonna LOVE École\'s cats\n\nhttps://t.co/Ab1Cd @Fern #Tea 😀 "so" \\ 3', "", "İ"]
    path = make_store(texts)
    run(path)
    columns = ("text", "kind", "norm", "lemma", "pos", "tag")
    expected = [tuple(map(row.get, columns)) for row in tweetspacy.to_rows(texts, per="token")]
    assert query(path, f"SELECT {', '.join(columns)} FROM tokens") == expected


@pytest.mark.parametrize("config", ["default", "drias", "narayanasamy"])
def test_exports_read_tokens_as_the_view_does(sample_db, query, config):
    # The bundled dictionary stands in for Enchant's, whose C library may be missing.
    overrides = {"components.tweet_normalizer.enchant": None} if config == "narayanasamy" else {}
    run(sample_db, config, overrides=overrides)
    with open_store(sample_db) as store:
        lists = map(token_reader(store), (row["tokens"] for row in store.db["token_lists"].rows))
        found = [token for own in lists for token in own]
    assert found == query(sample_db, "SELECT text, norm, lemma, pos, tag FROM tokens")


def test_other_languages_get_nulls_and_keep_their_hashtags(make_store, query):
    path = make_store(
        [{"text": "la pane e male #Casa", "lang": "it"}, {"text": "ok", "lang": None}]
    )
    summary = run(path, "default", {"tweetspacy.languages": []})
    assert (summary.annotated, summary.other_language) == (1, 1)
    assert query(path, "SELECT fear FROM emotions ORDER BY tweet_id") == [(None,), (0,)]
    assert query(path, "SELECT items FROM baskets WHERE tweet = 1") == [('["#casa"]',)]


def test_retweets_and_templates_share_a_template(make_store, write_config, query):
    path = make_store(["Sign up, 12 left https://t.co/a", "RT @b: sign up 13 left!", "sign off"])
    run(path, write_config())
    first, second, third = query(path, "SELECT template FROM annotations")
    assert first == second != third


def test_only_new_tweets_are_annotated_and_the_store_keeps_its_config(make_store, query):
    path = make_store(["washing hands"])
    run(path, "drias")
    make_store(["happy days"])
    with open_store(path) as store, pytest.raises(StoreError, match="1 tweets are not annotated"):
        require_annotated(store)
    summary = run(path)
    assert (summary.config, summary.annotated, summary.redone) == ("drias", 1, 0)
    assert "happi" in query(path, "SELECT items FROM baskets")[1][0]


def test_a_changed_pipeline_redoes_everything_and_hides_old_patterns(
    sample_db, write_config, query
):
    assert query(sample_db, "SELECT count(*) FROM patterns") > [(0,)]
    summary = run(sample_db, write_config())
    assert [(summary.redone,)] == query(sample_db, "SELECT count(*) FROM tweets")
    assert query(sample_db, "SELECT count(fear) FROM emotions") == [(0,)]
    assert (
        query(sample_db, "SELECT * FROM patterns") == query(sample_db, "SELECT * FROM rules") == []
    )


def test_a_changed_model_under_the_same_config_is_noticed(make_store, write_config, tmp_path):
    path, model = make_store(["tea"]), tmp_path / "model"
    config = write_config("tweet_tagger")
    for method, redone in (("hmm", 0), ("hmm", 0), (None, 1)):
        settings = {"components.tweet_tagger.method": method} if method else {}
        tweetspacy.load("default", settings).get_pipe("tweet_tagger").to_disk(model)
        assert run(path, config, {"components.tweet_tagger.model": str(model)}).redone == redone


def test_a_wrong_config_loses_nothing(sample_db, write_config, query):
    before = query(sample_db, "SELECT * FROM annotations")
    with pytest.raises(ConfigError, match="tweet_tagger"):
        run(sample_db, write_config("tweet_taggr"))
    assert query(sample_db, "SELECT * FROM annotations") == before


def test_a_tweet_that_breaks_a_component_is_recorded(make_store, write_config, query):
    path = make_store(["happy tea", "peanut", "happy milk", "more peanuts", "happy bread"])
    summary = run(path, write_config("test_allergic", "tweet_emotions"))
    assert (summary.annotated, summary.failed) == (3, 2)
    error = ("test_allergic", "RuntimeError: no nuts")
    assert query(path, "SELECT * FROM failures") == [(2, *error), (4, *error)]
    assert query(path, "SELECT tweet_id FROM emotions WHERE joy > 0") == [("1",), ("3",), ("5",)]
    assert run(path).failed == 0


def test_a_stock_component_reaches_the_store_by_config(make_store, write_config, query):
    sections = """
[components.entity_ruler]
factory = "entity_ruler"

[initialize]

[initialize.components]

[initialize.components.entity_ruler]
patterns = [{"label": "GPE", "pattern": "New York"}]
"""
    path = make_store(["snow in New York"] * 3)
    run(path, write_config("entity_ruler", sections=sections))
    assert query(path, "SELECT entities, entity_spans FROM annotations")[0] == (
        '["new york"]',
        '[[8,16,"GPE"]]',
    )
    assert query(path, "SELECT items FROM baskets")[0] == ('["name:new york","snow"]',)


def test_a_saved_pipelines_categories_reach_the_store(make_store, write_config, query, tmp_path):
    nlp = tweetspacy.load(write_config("textcat"))
    for label in ("A+", "A-"):
        nlp.get_pipe("textcat").add_label(label)
    nlp.initialize()
    nlp.to_disk(tmp_path / "saved")
    path = make_store(["tea"])
    run(path, tmp_path / "saved")
    assert query(path, "SELECT round(textcat_a_ + textcat_a__, 3) FROM annotations") == [(1,)]
    assert "textcat:A" in query(path, "SELECT items FROM baskets")[0][0]


def test_rebuilding_a_full_vocabulary_changes_no_result(sample_db, query, monkeypatch):
    everything = (
        "SELECT * FROM annotations JOIN baskets USING (tweet) JOIN token_lists USING (tweet)"
    )
    before = query(sample_db, everything)
    monkeypatch.setattr(worker, "MAX_STRINGS", 0)
    monkeypatch.setattr(driver, "BATCH_SIZE", 170)
    with open_store(sample_db, write=True) as store:
        with store.db.atomic():
            store.forget_annotations([row[0] for row in before])
        annotate(store)
        mine_store(store)
    assert query(sample_db, everything) == before


def test_the_store_agrees_with_the_library(sample_db, make_store, query):
    run(make_store(["u r gonna love the #SummerHolidays #MoreLies", "I cant, its 2 scary 4 me"]))
    columns = ["text", "fear", "joy", "negative", "informative"]
    sql = f"SELECT {', '.join(columns)} FROM tweets JOIN annotations ON tweet = n WHERE lang = 'en'"
    stored = query(sample_db, sql)
    for row, expected in zip(stored, tweetspacy.to_rows(row[0] for row in stored), strict=True):
        assert row == pytest.approx([expected[column] for column in columns])


class Lagging(Executor):
    """Holds every result back until the last task is out, as a busy pool may."""

    def map(self, function, tasks):
        return iter([function(task) for task in tasks])


def test_a_merge_during_annotation_leaves_no_stale_result(tmp_path, write_config, query):
    files = [tmp_path / "cut.csv", tmp_path / "whole.csv"]
    for path, ending in zip(files, ("so…", "so terrified"), strict=True):
        path.write_text(f"id,lang,text\n{10**18},en,the river is high and I am {ending}\n", "utf-8")
    with open_store(tmp_path / "a.db", create=True) as store:
        steps = ingest_steps(store, files, None, IngestSummary())
        summary = annotate(store, write_config("tweet_emotions"), None, Lagging(), None, steps)
    assert summary.annotated == 1
    assert query(tmp_path / "a.db", "SELECT fear > 0 FROM emotions") == [(1,)]


@Language.component("test_idle")
def idle(doc):
    return doc


@pytest.mark.parametrize("config", ["default", "drias", "ipsh"])
def test_a_run_without_docs_equals_one_with_them(config):
    texts = [*read_texts([SAMPLE]), "", " ", "a  b ", " £5\n", "so sad \ud83d", "let’s go\t"]
    tweets = [(n, text, "it" if n % 9 == 0 else "en") for n, text in enumerate(texts)]
    plain, extended = tweetspacy.load(config), tweetspacy.load(config)
    extended.add_pipe("test_idle")
    found = [annotator.Annotator(nlp).annotate(tweets) for nlp in (plain, extended)]
    for results in found:
        results.lookups = {table: set(rows) for table, rows in results.lookups.items()}
    assert found[0] == found[1]
    assert not found[0].failures
    assert config != "default" or len(plain.vocab) < 100 < len(extended.vocab)
