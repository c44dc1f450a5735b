import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

import tweetspacy
from tweetspacy.components.normalizer import spellers
from tweetspacy.components.normalizer.paper import closest
from tweetspacy.errors import ConfigError

EXAMPLES = {
    "c u agn": "see you again",
    "u r goooood, thx": "you are good, thanks",
    "speed and speech": "speed and speech",
    "we cometogether": "we come together",
    "met Thorley tomorow": "met thorley tomorrow",
}


@pytest.fixture(scope="module")
def paper():
    try:
        spellers.Enchant("en_US")
    except ConfigError as error:
        pytest.skip(str(error))
    return tweetspacy.load("narayanasamy")


@pytest.fixture
def clusters(write):
    return write("01\tbride\t9\n01\tbrige\t2\n10\tbridge\t9\n", "paths")


def test_the_papers_examples_with_the_bundled_dictionary(make, clusters):
    nlp = make(method="paper", clusters=clusters)
    assert {text: nlp(text)._.normalized for text in EXAMPLES} == EXAMPLES


def test_an_abbreviation_is_no_misspelling(make, clusters):
    assert make(method="paper", clusters=clusters)("lol idk")._.normalized == "lol idk"


def test_the_config(paper):
    assert {text: paper(text)._.normalized for text in EXAMPLES} == EXAMPLES
    doc = paper("idk abt the old house!!! :)")
    assert doc._.normalized == "i don't know about the old house! smile"
    assert "old house" in [span.text for span in doc.spans["phrases"]]


def test_a_cluster_comes_before_the_suggestions(make, clusters):
    assert make(method="paper", clusters=clusters)("london brige")._.normalized == "london bride"


def test_the_words_on_both_sides_choose(make, clusters):
    nlp = make(method="paper", clusters=clusters)
    assert nlp("wash your hant")[2].norm_ == "hand"
    assert nlp("take vitamin c daily")[2].norm_ == "c"
    assert nlp("nice to c you")[2].norm_ == "see"


def test_sound_breaks_a_tie_in_spelling():
    assert closest("kold", ["bold", "cold", "kilns"]) == ["cold"]


def test_threads_share_one_enchant_dictionary(paper):
    speller = spellers.Enchant("en_US")
    with ThreadPoolExecutor(4) as pool:
        typos = ["tomorow", "tommorrow", "tomorrw", "tomrrow"] * 3
        assert all("tomorrow" in found for found in pool.map(speller.suggest, typos))


def test_enchant_pickles_and_other_languages_get_no_english_slang(paper):
    nlp = spacy.blank("nl")
    nlp.add_pipe("tweet_normalizer", config={"method": "paper", "enchant": "en_US"})
    nlp("warm")
    assert pickle.loads(pickle.dumps(nlp))("u goooood")._.normalized == "u good"


def test_an_unknown_enchant_dictionary_lists_those_installed(paper, make):
    with pytest.raises(ConfigError, match=r"Installed: .*en_US"):
        make(method="paper", enchant="zz_ZZ")


def test_without_enchant_only_its_config_fails(make, monkeypatch):
    monkeypatch.setitem(sys.modules, "enchant", None)
    spellers._open.cache_clear()
    with pytest.raises(ConfigError, match="brew install enchant"):
        tweetspacy.load("narayanasamy")
    assert make()("a stone brige")._.normalized == "a stone bridge"
