"""Each shipped model has a floor on a few cases, high enough that a damaged copy falls below it."""

import tomllib
from pathlib import Path
from statistics import fmean

import pytest
import spacy
from spacy.tokens import Doc

from tweetspacy.bundled import MODELS
from tweetspacy.components.hashtags import Segmenter
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.readers.countries import country_of_profile

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))
TOKENIZER = {"nlp": {"tokenizer": {"@tokenizers": "tweetspacy.Tokenizer.v1"}}}


def pipeline(factory, folder, before=(), lang="en"):
    nlp = spacy.blank(lang, config=TOKENIZER)
    for name in before:
        nlp.add_pipe(name)
    nlp.add_pipe(factory, config={"model": str(folder)})
    return nlp


def pairs(section):
    return [(text, label) for label, texts in CASES[section].items() for text in texts]


def normalizer(folder):
    nlp = pipeline("tweet_normalizer", folder)
    return fmean(nlp(text)._.normalized == norm for text, norm in CASES["normalized"])


def tagger(folder):
    nlp, right = pipeline("tweet_tagger", folder), []
    for line in CASES["tagged"]:
        words, tags = zip(*(pair.split("/") for pair in line.split()), strict=True)
        doc = nlp(Doc(nlp.vocab, list(words)))
        right += [token.pos_ == tag for token, tag in zip(doc, tags, strict=True)]
    return fmean(right)


def hashtags(folder):
    split = Segmenter.load(folder).split
    return fmean(" ".join(split(tag.replace(" ", ""))) == tag for tag in CASES["hashtags"])


def informative(folder):
    """The mean probability of the right answer, which weaker weights lower."""
    nlp = pipeline("tweet_informative", folder, before=["tweet_tagger"])
    chances = [(nlp(text).cats["INFORMATIVE"], label) for text, label in pairs("informative")]
    return fmean(chance if label == "yes" else 1 - chance for chance, label in chances)


def emotions(folder):
    nlp = pipeline("tweet_emotions", folder)
    return fmean(nlp(text)._.top_emotions == [label] for text, label in pairs("emotions"))


def profile(folder):
    nlp = pipeline("tweet_profile", folder, lang="ar")
    return fmean(nlp(text)._.profile["variety"][label] for text, label in pairs("variety"))


def halve(*prefixes):
    """Damage: every other row of some arrays becomes 0."""

    def damage(model):
        for name, array in model.arrays.items():
            if name.startswith(prefixes):
                array[::2] = 0

    return damage


def empty(key):
    """Damage: a learned table loses its entries."""
    return lambda model: model.data[key].clear()


def flatten_votes(model):
    for name, array in model.arrays.items():
        if name.endswith("votes"):
            array[::2] = 0.5


# Folder -> the model's kind, its score, the floor, and damage that the floor must catch.
FLOORS = {
    "normalizer": ("normalizer", normalizer, 0.92, [empty("seen"), empty("ranked"), halve("pair")]),
    "tagger": ("tagger", tagger, 0.95, [halve("vectors")]),
    "tagger-hmm": ("tagger", tagger, 0.9, [halve("vectors")]),
    "hashtags": ("hashtags", hashtags, 0.85, [halve("table")]),
    "informative": ("classifier", informative, 0.92, [halve("ngrams.weights")]),
    "informative-ipsh": ("classifier", informative, 0.75, [flatten_votes]),
    "emotions": ("emotions", emotions, 0.9, [empty("entries")]),
    "profile": ("profile", profile, 0.95, [halve("view")]),
    "profile-abbassi": ("profile", profile, 0.92, [halve("idf")]),
}


@pytest.mark.parametrize("name", FLOORS)
def test_the_shipped_model_reaches_its_floor_and_a_damaged_one_does_not(name, tmp_path):
    kind, score, floor, damages = FLOORS[name]
    assert score(MODELS / name) >= floor
    for damage in damages:
        model = ModelFile.load(MODELS / name, kind)
        damage(model)
        model.save(tmp_path)
        assert score(tmp_path) < floor


def test_the_gazetteer_knows_its_places():
    assert {place: country_of_profile(place) for place in CASES["places"]} == CASES["places"]
