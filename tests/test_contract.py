"""Every entry point keeps the contract that we ask of plugins."""

import gc
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc

import tweetspacy
from tweetspacy.bundled import MODELS
from tweetspacy.errors import ConfigError
from tweetspacy.testing import check_component
from tweetspacy.testing.components import TEXTS, spawning

FACTORIES = sorted(distribution("tweetspacy").entry_points.select(group="spacy_factories").names)
SETTINGS = {
    "tweet_classifier": {"config": {"model": str(MODELS / "informative")}},
    "tweet_lemmatizer": {"before": ["tweet_normalizer", "tweet_tagger"]},
    "tweet_phrases": {"before": ["tweet_tagger"]},
    "tweet_profile": {"lang": "ar"},
    "tweet_tagger": {"other_config": {"method": "hmm"}},
}


@pytest.mark.parametrize("factory", FACTORIES)
def test_contract(factory):
    # Processes are slow to start, so the English components share them in the next test.
    settings = SETTINGS.get(factory, {})
    check_component(factory, **settings, spawn="lang" in settings)


def test_a_blank_pipeline_of_them_all_is_saved_and_runs_in_new_processes(tmp_path):
    nlp = spacy.blank("en")
    for factory in tweetspacy.load().pipe_names:
        nlp.add_pipe(factory)
    nlp.add_pipe("tweet_classifier")
    nlp.to_disk(tmp_path)
    expected = tweetspacy.to_rows(nlp.pipe(TEXTS), nlp)
    with spawning():
        docs = list(spacy.load(tmp_path).pipe(TEXTS, n_process=2, batch_size=2))
    assert tweetspacy.to_rows(docs, nlp) == expected
    assert {"sentiment", "affect", "offensive", "entities", "sentences"} <= expected[0].keys()


@pytest.mark.parametrize("factory", FACTORIES)
def test_works_alone_on_given_words(factory):
    settings = SETTINGS.get(factory, {})
    nlp = spacy.blank(settings.get("lang", "en"))
    nlp.add_pipe(factory, config=settings.get("config", {}))
    assert nlp(Doc(nlp.vocab, words=["u", "love", "cats"])).text == "u love cats "


def test_the_contract_catches_a_component_that_depends_on_history():
    @Language.component("test_counter", assigns=["doc.cats"])
    def counter(doc, seen=[]):  # noqa: B006
        seen.append(doc)
        doc.cats["N"] = float(len(seen))
        return doc

    with pytest.raises(AssertionError, match="differs in a batch"):
        check_component("test_counter")


def test_spacy_finds_us_unimported_and_stays_light():
    script = """
import sys, spacy
nlp = spacy.blank("en")
heavy = {"numba", "sklearn", "enchant", "sqlite_utils"} & set(sys.modules)
assert not heavy, heavy
nlp.add_pipe("tweet_tagger")
print(nlp("I love cats")[1].pos_)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "VERB\n", done.stderr


def test_works_beside_a_stock_model():
    pytest.importorskip("en_core_web_sm")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("tweet_normalizer", first=True)
    for factory in ("tweet_phrases", "tweet_emotions", "tweet_informative"):
        nlp.add_pipe(factory)
    doc = nlp("u were terrified in London")
    assert (doc[0].norm_, doc.ents[0].text) == ("you", "London")
    assert doc._.emotions["fear"] > 0


def test_a_wrong_order_or_name_says_what_to_do(write_config):
    with pytest.raises(ConfigError, match="Move tweet_tagger before tweet_phrases"):
        tweetspacy.load(write_config("tweet_phrases", "tweet_tagger"))
    with pytest.raises(ConfigError, match=r"Unknown config 'drais'.*drias"):
        tweetspacy.load("drais")
    with pytest.raises(ConfigError, match="colour"):
        tweetspacy.load("default", {"components.tweet_tagger.colour": 1})


def test_a_batch_leaves_the_garbage_collector_as_it_was():
    def texts():
        yield "tea"
        raise RuntimeError("the stream broke")

    nlp, before = tweetspacy.load(), gc.get_threshold()
    assert [gc.get_threshold() for _ in nlp.pipe(["tea", "milk"])] == [before] * 2
    with pytest.raises(RuntimeError):
        list(nlp.pipe(texts()))
    assert gc.get_threshold() == before
