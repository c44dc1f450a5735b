import json

import pytest
from spacy.language import Language

import tweetspacy
from tweetspacy.corpus import annotate as driver
from tweetspacy.corpus import worker
from tweetspacy.corpus.annotate import annotate
from tweetspacy.corpus.ingest import IngestSummary, ingest_steps
from tweetspacy.errors import ConfigError
from tweetspacy.plugins import registry
from tweetspacy.store import open_store
from tweetspacy.store.languages import corpus_languages

TEXTS = {
    "en": "The trains are late again #Rail",
    "it": "L'emergenza dei treni continua #Roma",
    "es": "Los trenes llegan tarde otra vez",
    "nl": "De treinen zijn weer te laat",
    "cy": "Mae'r trenau'n hwyr eto #Cymru",
    "ja": "電車がまた遅れてストレスです",
    "zh": "火车又晚点了 #火车",
}
QUICK = (
    '[nlp]\nlang = "{}"\npipeline = {}\n[nlp.tokenizer]\n@tokenizers = "tweetspacy.Tokenizer.v1"\n'
)


@Language.component("test_length")
def length(doc):
    return doc


class Lengths:
    @tweetspacy.hookimpl
    def register_contributions(self):
        def collect(docs):
            return tweetspacy.Rows({"length": [len(doc.text) for doc in docs]})

        own = tweetspacy.Contribution(collect, {"length": int}, any_language=True)
        return {"test_length": lambda component: own}


@pytest.fixture
def plug():
    yield lambda hooks: registry().add(hooks, "test-languages")
    registry().remove("test-languages")


@pytest.fixture
def mixed(make_store):
    return make_store([{"text": text, "lang": code} for code, text in TEXTS.items()])


@pytest.fixture
def config(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return str(tmp_path / name)

    return write


def quick(*components, languages="all"):
    settings = f"[tweetspacy]\nlanguages = {json.dumps(languages)}\n"
    return QUICK.format("en", json.dumps(["tweet_lemmatizer", *components])) + settings


def run(path, config=None, overrides=None):
    with open_store(path, write=True) as store:
        return annotate(store, config, overrides)


def words(query, path):
    rows = query(path, "SELECT lang, items FROM tweets JOIN baskets ON tweet = n")
    return {code: {own for own in json.loads(items) if ":" not in own} for code, items in rows}


def test_one_run_serves_every_language(mixed, query):
    summary = run(mixed)
    assert (summary.annotated, summary.other_language) == (5, 2)
    found = words(query, mixed)
    assert found["it"] >= {"emergenza", "#roma"} and not found["it"] & {"l'", "dei"}
    assert "treinen" in found["nl"] and not found["nl"] & {"de", "zijn"}
    assert found["ja"] == {"電車", "ストレス"}
    assert (found["cy"], found["zh"]) == ({"#cymru"}, {"#火车"})
    with open_store(mixed) as store:
        scored = {own.code: own.scored.keys() for own in corpus_languages(store)}
    assert scored["en"] >= {"sentiment", "affect", "fear", "offensive"}
    assert scored["es"] == scored["it"] >= {"sentiment", "affect"}
    assert not scored["it"] & {"fear", "offensive", "informative", "entities"}
    assert not (scored["nl"] or scored["cy"] or scored["zh"])
    (row,) = tweetspacy.to_rows(TEXTS["it"], lang="it")
    sql = "SELECT sentiment_negative FROM tweet_fields WHERE lang = 'it'"
    assert query(mixed, sql)[0][0] == pytest.approx(row["sentiment_negative"], abs=1e-3)


def test_a_released_config_still_studies_one_language(mixed, query):
    assert run(mixed, "drias").annotated == 1
    assert words(query, mixed)["it"] == {"#roma"}


def test_a_changed_route_is_redone_alone(mixed, config, query):
    main = config("main.cfg", quick("tweet_emotions"))
    run(mixed, main)
    implied = query(mixed, "SELECT * FROM implications")
    assert implied and run(mixed).redone == 0
    stems = config("es.cfg", QUICK.format("es", "[]") + '[tweetspacy]\nwords = "stem"')
    assert run(mixed, main, {"tweetspacy.routes.es": stems}).redone == 1
    assert "lleg" in words(query, mixed)["es"]
    assert query(mixed, "SELECT * FROM implications") == implied
    assert run(mixed, None, {"tweetspacy.drop": ["tweet_emotions"]}).redone == 1
    assert not query(mixed, "SELECT * FROM implications")


def test_a_wrong_route_loses_nothing(mixed, config, query):
    run(mixed, config("main.cfg", quick()))
    before = query(mixed, "SELECT * FROM baskets")
    english_model = config("es.cfg", QUICK.format("es", '["tweet_offensive"]'))
    for overrides in (
        {"tweetspacy.routes.es": english_model, "tweetspacy.words": "stem"},
        {"tweetspacy.routes.spanish": "es"},
        {"tweetspacy.languages": "spanish"},
    ):
        with pytest.raises(ConfigError, match=r"language|routes"):
            run(mixed, None, overrides)
    assert query(mixed, "SELECT * FROM baskets") == before


def test_only_the_languages_met_are_loaded(make_store, config, monkeypatch):
    monkeypatch.setattr(worker, "_loaded", {})
    path = make_store([{"text": TEXTS[code], "lang": code} for code in ("it", "es", "nl")])
    run(path, config("main.cfg", quick(languages=["it", "de"])))
    assert worker._loaded.keys() == {None, "it"}


def test_tweets_without_a_language_go_with_the_largest(tmp_path, config, query, monkeypatch):
    monkeypatch.setattr(driver, "BATCH_SIZE", 2)
    files = {"a.csv": "und,dei treni\nund,#مرحبا بكم\nen,late\n", "b.csv": "it,ciao\nit,treno\n"}
    paths = [config(name, "lang,text\n" + rows) for name, rows in files.items()]
    with open_store(tmp_path / "a.db", create=True) as store:
        steps = ingest_steps(store, paths, None, IngestSummary())
        next(steps)
        summary = annotate(store, config("main.cfg", quick()), reading=steps)
        assert corpus_languages(store)[0][:3] == ("it", 4, 3)
    assert (summary.annotated, summary.other_language, summary.redone) == (4, 1, 0)
    assert "dei" not in query(tmp_path / "a.db", "SELECT items FROM baskets WHERE tweet = 1")[0][0]
    assert run(tmp_path / "a.db").redone == 0


def test_a_component_for_any_language_runs_on_every_route(mixed, config, query, plug):
    plug(Lengths())
    run(mixed, config("main.cfg", quick("test_length")))
    assert query(mixed, "SELECT length FROM annotations") == [(len(t),) for t in TEXTS.values()]


def test_a_plugin_adds_a_language_with_data_and_a_config(mixed, config, query, plug, tmp_path):
    class Welsh:
        @tweetspacy.hookimpl
        def register_languages(self):
            return {"cy": tmp_path}

    main = config("main.cfg", quick())
    run(mixed, main)
    config("pipeline.cfg", QUICK.format("cy", '["tweet_lemmatizer"]'))
    config("rules.toml", "elision = 'mae|trenau'")
    config("stop_words.txt", "mae' eto")
    config("lemmas.tsv", "trên\ttrenau'\n")
    plug(Welsh())
    assert run(mixed).redone == 1
    assert words(query, mixed)["cy"] == {"trên", "hwyr", "#cymru"}
    assert tweetspacy.load(lang="cy")(TEXTS["cy"])[2].lemma_ == "trên"
    config("stop_words.txt", "mae' eto hwyr")
    assert run(mixed).redone == 1
