import pickle

import numpy as np
import pytest
import spacy
from tweetspacy_accurate.encoder import TransformerEncoder

import tweetspacy
from tweetspacy.components.encoder.network.interface import Words

TEXTS = [
    "Maria Lopez flew to Portugal. She loved every minute 😍",
    "",
    "three hours on hold\n\nand nobody answers, thanks for nothing",
    "shut up you stupid idiot",
    "Health officials confirm 12 new coronavirus cases in Ohio, bringing the total to 87",
]


@pytest.fixture(scope="module")
def nlp():
    return tweetspacy.load("accurate")


@pytest.fixture(scope="module")
def encoder():
    return TransformerEncoder.load()


def likeliest(scores):
    return max(scores, key=scores.get)


def test_the_config_fills_the_default_pipelines_attributes(nlp):
    trip, empty, complaint, insult, news = docs = list(nlp.pipe(TEXTS))
    sentiments = [likeliest(doc._.sentiment) for doc in (trip, empty, complaint)]
    assert sentiments == ["positive", "neutral", "negative"]
    assert (likeliest(trip._.affect), trip._.affect["anger"] < 0.1) == ("joy", True)
    assert [doc for doc in docs if doc.cats["OFFENSIVE"] >= 0.5] == [insult]
    assert [doc for doc in docs if doc.cats["INFORMATIVE"] >= 0.5] == [news]
    assert [(e.text, e.label_) for e in trip.ents] == [("Maria Lopez", "PER"), ("Portugal", "LOC")]
    assert [sentence[0].text for sentence in trip.sents] == ["Maria", "She"]


def test_the_config_uses_this_encoder_also_once_saved(nlp, encoder, tmp_path):
    wanted = encoder.encode(Words.of([["not", "bad"]])).probabilities["sentiment"][0]
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        assert list(pipeline("not bad")._.sentiment.values()) == pytest.approx(wanted, abs=1e-3)


def test_a_result_does_not_depend_on_the_batch(encoder):
    tweets = [text.split(" ") for text in TEXTS]
    results = [encoder.encode(Words.of(batch), states=True) for batch in (tweets, *zip(tweets))]
    arrays = [[*r.probabilities.values(), *r.scores.values(), r.vectors, r.states] for r in results]
    for together, *alone in zip(*arrays, strict=True):
        np.testing.assert_array_equal(together, np.concatenate(alone))


def test_a_long_text_is_read_to_its_end(nlp):
    doc = nlp("We walked along the river and talked. " * 150 + "Then we met Maria Lopez.")
    assert [entity.text for entity in doc.ents] == ["Maria Lopez"]
    assert sum(doc._.sentiment.values()) == pytest.approx(1, abs=1e-3)


def test_a_pickled_encoder_is_the_processes_own(encoder):
    assert pickle.loads(pickle.dumps(encoder)) is encoder
