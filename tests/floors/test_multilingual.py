"""Each language has a floor for each head, which a copy with damaged weights falls below."""

import pickle
import tomllib
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest
import spacy

import tweetspacy
from tweetspacy.components.encoder.network.interface import Words
from tweetspacy.components.encoder.network.recurrent import RecurrentEncoder
from tweetspacy.errors import ConfigError

CASES = tomllib.loads(Path(__file__).with_name("multilingual.toml").read_text("utf-8"))
SENTIMENTS = {"joy": "positive", "neutral": "neutral"}
"""The other emotions are negative."""
FLOORS = {"sentiment": 0.7, "affect": 0.73}
"""The mean probability of the right answer, in each language and tier."""
SUBJECTS = {
    "es": ("fútbol", "gol", "hospital", "médico"),
    "pt": ("futebol", "gol", "hospital", "médico"),
    "fr": ("football", "match", "maladie", "médecin"),
    "it": ("calcio", "gol", "ospedale", "medico"),
    "de": ("Fußball", "Bundesliga", "Krankenhaus", "Arzt"),
    "ar": ("مباراة", "الدوري", "مستشفى", "طبيب"),
}


def chances(encoder, texts, head):
    return encoder.encode(Words.of(list(map(tweetspacy.tokenize, texts)))).probabilities[head]


def score(encoder, lang, head):
    right = []
    for case, texts in CASES[lang].items():
        label = SENTIMENTS.get(case, "negative") if head == "sentiment" else case
        if label in encoder.labels[head]:
            right += list(chances(encoder, texts, head)[:, encoder.labels[head].index(label)])
    return fmean(right)


@pytest.fixture(scope="module", params=["default", "accurate"])
def encoder(request):
    if request.param == "default":
        return RecurrentEncoder.for_language("es")
    return pytest.importorskip("tweetspacy_accurate.encoder").TransformerEncoder.for_language("es")


@pytest.fixture(scope="module")
def damaged():
    encoder = RecurrentEncoder(RecurrentEncoder.for_language("es").folder)
    encoder.model.arrays["pieces"][:, 32:] = 0
    return encoder


@pytest.mark.parametrize("lang", CASES)
@pytest.mark.parametrize("head", FLOORS)
def test_each_language_reaches_the_floor_and_a_damaged_copy_does_not(encoder, damaged, head, lang):
    assert score(encoder, lang, head) >= FLOORS[head] > score(damaged, lang, head)


@pytest.mark.parametrize("lang", CASES)
def test_plain_notices_have_no_emotion(encoder, lang):
    assert chances(encoder, CASES[lang]["neutral"], "affect").max() < 0.5


def test_every_shipped_language_has_cases_and_only_the_trained_heads_answer(encoder):
    assert encoder.heads == {head: list(CASES) for head in FLOORS}
    found = encoder.encode(Words.of([["hola"]]))
    assert (list(found.probabilities), found.scores) == (list(FLOORS), {})
    assert pickle.loads(pickle.dumps(encoder)) is encoder


@pytest.mark.parametrize("lang", SUBJECTS)
def test_words_on_one_subject_are_nearest(lang):
    vectors = RecurrentEncoder.for_language(lang).vocabulary.subjects(SUBJECTS[lang])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert (vectors @ vectors.T).argsort()[:, -2].tolist() == [1, 0, 3, 2]


def test_a_component_takes_its_languages_encoder_or_refuses():
    nlp = spacy.blank("es")
    nlp.add_pipe("tweet_sentiment")
    assert nlp(CASES["es"]["joy"][1])._.sentiment["positive"] > 0.5
    with pytest.raises(ConfigError, match="for en, and this pipeline's language is es"):
        nlp.add_pipe("tweet_offensive")(nlp.make_doc("hola"))
