import numpy as np
import pytest
from spacy.tokens import Doc

import tweetspacy
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.classifier.ipsh import Reading, Views
from tweetspacy.errors import ConfigError
from tweetspacy.testing import check_component


def food(topics):
    return {"INFORMATIVE": float("food" in topics)}


@pytest.fixture(scope="module")
def shipped():
    return tweetspacy.load("ipsh")


def test_the_papers_preprocessing_and_statistics(blank):
    words = ["Why", "were", "12", "Nurses", "ill", "#flu", "#ward", "@fernvolt_x9", "HTTPURL"]
    tags = ["ADV", "AUX", "NUM", "NOUN", "ADJ", "X", "X", "PROPN", "X"]
    reading = Reading.of(Batch([Doc(blank().vocab, words=words, pos=tags)]))
    assert reading.words == [["nurses"]]
    assert reading.statistics.tolist() == [[1, 2, 1, 1, 1]]
    assert sorted(reading.tags[reading.tags > 0]) == [1, 1, 1, 1, 1, 1, 3]


def test_informative_words_come_from_the_informative_tweets():
    words = [["cases", "today"], ["cases"], ["bread", "today"], ["bread"], ["bread"]]
    views = Views.fit(Reading(words, np.zeros((5, 1)), np.zeros((5, 1))), np.array([1, 1, 0, 0, 0]))
    assert views.informative[0] == "cases"
    assert views.frequent[0] == "bread"


def test_the_config_runs_as_it_is(shipped):
    report, chatter = shipped.pipe(
        [
            "Fernvale county confirmed 14 new cases and 2 deaths, bringing the total to 120",
            "why is everyone baking bread, honestly what do you people want from me",
        ]
    )
    assert report.cats["INFORMATIVE"] > 0.5 > chatter.cats["INFORMATIVE"]


def test_real_links_and_handles_score_as_placeholders(shipped):
    real = shipped("@fernvolt_x9 two people tested positive https://t.co/Qw7Zk2LmXa")
    assert real.cats == shipped("@USER two people tested positive HTTPURL").cats


@pytest.mark.parametrize(
    ("base", "top"), [("svm", "bagging"), (["bagging", "svm", "svm", "tree"], "adaboost")]
)
def test_classifiers_are_chosen_in_the_config(invent, base, top):
    section = "initialize.components.tweet_informative"
    nlp = tweetspacy.load("ipsh", {f"{section}.base": base, f"{section}.top": top})
    nlp.initialize(lambda: invent(nlp, food))
    assert nlp.evaluate(invent(nlp, food, seed=1))["informative_f"] > 0.9
    assert len(nlp.get_pipe("tweet_informative").trained.stack.top.roots) <= 10


def test_it_keeps_the_component_contract():
    check_component("tweet_informative", {"method": "ipsh"}, before=["tweet_tagger"], spawn=False)


def test_mistakes_are_named(blank):
    nlp = blank()
    nlp.add_pipe("tweet_informative", config={"method": "ipsh"})
    with pytest.raises(ConfigError, match="tweet_tagger"):
        nlp("two new cases")
    with pytest.raises(ConfigError, match=r"'boost'.*adaboost"):
        tweetspacy.load("ipsh", {"initialize.components.tweet_informative.top": "boost"})
