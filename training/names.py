"""Changes to examples that teach about names: those of diseases, and those written as hashtags.

The labelled sets are older than COVID-19. Left alone, a model takes it for a person or a place,
and takes any tweet that names it for a negative one.
"""

import random
import re
from dataclasses import replace

import numpy as np

from training.examples import Example
from tweetspacy.components.encoder.network.heads import TOKEN_COLUMNS, TOKEN_HEADS, TOKEN_WIDTH

DISEASE_TAGS = ("#coronavirus", "#COVID19", "#Covid19", "#Coronavirus", "#lockdown", "#pandemic")

_DISEASE = re.compile(
    r"(?i)#?(?:covid|corona|ncov|sars|2019.?ncov|ebola|zika|virus|pandemic|lockdown|quarantine)"
    r"(?:[\W_\dー]|virus|cov|outbreak|pandemic|updates?)*"
).fullmatch
_BEFORE_NOUNS = """a about after against amid and by during for from has have in of on over the this
to with""".split()  # noqa: SIM905


def with_diseases(example: Example) -> Example:
    """The example with each disease's name labelled as outside any entity."""
    places = [at for at, word in enumerate(example.words) if _DISEASE(word)]
    if not places:
        return example
    tokens = np.zeros((len(example.words), TOKEN_WIDTH), np.float16)
    if example.tokens is not None:
        tokens[:] = example.tokens
    entities = TOKEN_COLUMNS["entities"]
    tokens[places, entities] = 0
    tokens[places, entities.start] = 1
    return replace(example, tokens=tokens)


def without_disease_tags(example: Example) -> Example:
    """The example with a plain hashtag for each disease's that is no part of a sentence."""
    words, padded = list(example.words), ["", *example.words, ""]
    for at, (before, word, after) in enumerate(zip(padded, padded[1:], padded[2:], strict=False)):
        in_sentence = after.isalpha() or before.lower() in _BEFORE_NOUNS
        if word[0] == "#" and _DISEASE(word) and not in_sentence:
            words[at] = "#today"
    return replace(example, words=words)


def on_a_disease(example: Example, rng: random.Random) -> Example:
    """A tweet without token labels, with the hashtags of a disease and an unchanged tone."""
    first, *rest = rng.sample(DISEASE_TAGS, rng.choice((1, 2)))
    ends = ([first], rest) if rng.random() < 0.3 else ([], [first, *rest])
    return with_diseases(replace(example, words=[*ends[0], *example.words, *ends[1]]))


def with_hashtag(example: Example, rng: random.Random) -> Example:
    """The example with one of its one-word names, if it has any, written as a hashtag."""
    if example.tokens is None:
        return example
    best = example.tokens[:, TOKEN_COLUMNS["entities"]].argmax(axis=1)
    marks = [TOKEN_HEADS["entities"][tag][0] for tag in best] + ["O"]
    words = list(example.words)
    if places := [
        at
        for at, w in enumerate(words)
        if marks[at] == "B" and marks[at + 1] != "I" and w.isalpha()
    ]:
        at = rng.choice(places)
        words[at] = "#" + words[at]
    return replace(example, words=words)
