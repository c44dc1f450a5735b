"""Each head of the English encoders has a floor, which a copy with damaged weights falls below."""

import shutil
import tomllib
from itertools import accumulate
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

import tweetspacy
from tweetspacy.components.encoder.network.interface import Words
from tweetspacy.components.encoder.network.recurrent import RecurrentEncoder
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.learning.linear import softmax

CASES = tomllib.loads(Path(__file__).with_name("encoder.toml").read_text("utf-8"))
OTHERS = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))
CASES |= {"informative": OTHERS["informative"], "pos": OTHERS["tagged"]}

# The mean probability of the right answer: of the default tier, and of the accurate one.
FLOORS = {
    "sentiment": (0.79, 0.83),
    "affect": (0.93, 0.92),
    "offensive": (0.89, 0.87),
    "informative": (0.89, 0.89),
    "entities": (0.87, 0.9),
    "sentences": (0.74, 0.71),
    "pos": (0.88, 0.9),
}


def tweet_score(encoder, head):
    right = []
    for label, texts in CASES[head].items():
        words = Words.of(list(map(tweetspacy.tokenize, texts)))
        column = 0 if label in ("yes", "no") else encoder.labels[head].index(label)
        chances = encoder.encode(words).probabilities[head][:, column]
        right += list(1 - chances if label == "no" else chances)
    return fmean(right)


def tagged(line, head):
    """A case's words and their labels. The first word's sentence start is not counted."""
    if head == "sentences":
        words = line.replace("|", "").split()
        starts = set(accumulate(len(part.split()) for part in line.split("|")))
        return words, ["", *("start" if at in starts else "inside" for at in range(1, len(words)))]
    words, _, tags = zip(*(token.partition("/") for token in line.split()), strict=True)
    return words, [tag or "O" for tag in tags]


def token_score(encoder, head):
    """Each label counts the same, however many words have it."""
    tweets, tags = zip(*(tagged(line, head) for line in CASES[head]), strict=True)
    chances = softmax(encoder.encode(Words.of(tweets)).scores[head])
    truth = np.concatenate(tags)
    names = np.array([label.rpartition("-")[2] for label in encoder.labels[head]])
    return fmean(chances[truth == tag][:, names == tag].sum(1).mean() for tag in set(truth) - {""})


def score(encoder, head):
    return (token_score if head in ("entities", "sentences", "pos") else tweet_score)(encoder, head)


@pytest.fixture(scope="module")
def damaged(tmp_path_factory):
    """A copy of the default encoder in which every other row of two arrays is 0."""
    folder = shutil.copytree(RecurrentEncoder.shipped, tmp_path_factory.mktemp("encoder") / "copy")
    model = ModelFile.load(folder, RecurrentEncoder.kind)
    for name in ("pieces", "inputs"):
        model.arrays[name][::2] = 0
    model.save(folder)
    return RecurrentEncoder(folder)


@pytest.mark.parametrize("head", FLOORS)
def test_the_default_encoder_reaches_its_floor_and_a_damaged_one_does_not(head, damaged):
    assert score(RecurrentEncoder.load(), head) >= FLOORS[head][0] > score(damaged, head)


@pytest.mark.parametrize("head", FLOORS)
def test_the_accurate_encoder_reaches_its_floor(head):
    encoder = pytest.importorskip("tweetspacy_accurate.encoder").TransformerEncoder.load()
    assert score(encoder, head) >= FLOORS[head][1]
