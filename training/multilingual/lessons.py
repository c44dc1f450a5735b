"""What the transformer is given to learn, and what it then teaches the default encoder."""

import random
from dataclasses import replace
from itertools import chain

import numpy as np

from training.examples import Example
from training.lessons import AFFECT, SENTIMENT, balanced, drawn, with_emotions, with_sentiment
from training.multilingual.data import LANGUAGES, Sets
from training.tone import toned
from tweetspacy.components.encoder.network.vocabulary import Vocabulary

MOST_OF_A_CLASS = 900
AFFECT_LESSONS = {"es": 4500, "ar": 3400, "pt": 800, "de": 400, "en": 2000}
IMPLIED_SHARE = 0.4
TONED = 400
EMOTION_PASSES, REHEARSED = {"es": 1.2, "ar": 1.2}, 2800

TAUGHT_WORDS = 15_000
TAUGHT_TEXTS = {"es": 4000, "pt": 3000, "fr": 4000, "it": 3500, "de": 2500, "ar": 4000}
TAUGHT_SPLICES = {"es": 2500, "pt": 3000, "fr": 2500, "it": 1000, "de": 1500, "ar": 2500}
TAUGHT_PASSES, SENTIMENT_PASSES, AFFECT_PASSES = 4, 2, 3
SENTIMENT_WEIGHT = 0.4
"""At full weight, sentiment leaves little room for the emotions."""
LEAST_SENTIMENTS = 3000
"""A language with fewer labelled tweets repeats them in each pass."""


def accurate_lessons(gold: dict[str, Sets], umsab: set[str]) -> list[Example]:
    """For each language, the tweets with a text in `umsab` and a sample by class; then emotions.

    A sentiment mostly implies which emotions are absent. So it stands in for them only in a
    language whose own sets show which are present.
    """
    rng, lessons = random.Random(0), toned(TONED)
    for lang in LANGUAGES:
        own = rng.sample(gold["sentiment"][lang], len(gold["sentiment"][lang]))
        own.sort(key=lambda example: example.text in umsab)
        chosen = [example for example in own if example.text in umsab]
        for label in range(3):
            chosen += [e for e in own if e.tweet[SENTIMENT][label]][:MOST_OF_A_CLASS]
        share = IMPLIED_SHARE if lang in gold["affect"] else 0
        lessons += [with_emotions(e) if rng.random() < share else e for e in balanced(chosen)]
    for lang, count in AFFECT_LESSONS.items():
        lessons += map(with_sentiment, drawn(gold["affect"][lang], count, rng))
    return lessons


def emotion_lessons(gold: dict[str, Sets], first: list[Example], tweets: set[str]) -> list[Example]:
    """The emotion sets' texts that are in `tweets`, among a sample of the first lessons."""
    rng = random.Random(1)
    lessons = rng.sample([e for e in first if e.text not in tweets], REHEARSED)
    for lang, passes in EMOTION_PASSES.items():
        own = [with_sentiment(e) for e in gold["affect"][lang] if e.text in tweets]
        lessons += drawn(own, round(passes * len(own)), rng)
    return list(map(_lightened, lessons))


def questions(gold: dict[str, Sets], pool: Sets, vocabulary: Vocabulary) -> Sets:
    """What the teacher labels: common words, unlabelled texts, and halves of two tweets joined."""
    rng = random.Random(0)
    words = [Example([piece]) for piece in vocabulary.pieces if piece.isalpha() and len(piece) > 2]
    texts = [example for lang, most in TAUGHT_TEXTS.items() for example in pool[lang][:most]]
    splices = []
    for lang, count in TAUGHT_SPLICES.items():
        own = gold["sentiment"][lang][:4000] + gold["affect"].get(lang, [])
        for first, second in zip(drawn(own, count, rng), rng.choices(own, k=count), strict=True):
            start = first.words[: rng.randint(1, len(first.words))]
            splices.append(Example(start + second.words[rng.randrange(len(second.words)) :]))
    return {"words": words[:TAUGHT_WORDS], "texts": texts, "splices": splices}


def default_lessons(gold: dict[str, Sets], taught: Sets) -> list[Example]:
    """Passes over the teacher's answers to `questions`, and over all of people's labels."""
    rng = random.Random(0)
    lessons = list(map(_trained_heads, chain(*taught.values()))) * TAUGHT_PASSES
    lessons += toned(TONED * TAUGHT_PASSES)
    for own in gold["sentiment"].values():
        lessons += drawn(balanced(own), max(len(own), LEAST_SENTIMENTS) * SENTIMENT_PASSES, rng)
    lessons += list(map(with_sentiment, chain(*gold["affect"].values()))) * AFFECT_PASSES
    return list(map(_lightened, lessons))


def _lightened(example: Example) -> Example:
    tweet = example.tweet.copy()
    tweet[SENTIMENT] *= SENTIMENT_WEIGHT
    return replace(example, tweet=tweet)


def _trained_heads(example: Example) -> Example:
    """The example without the teacher's guesses at heads that it never learned."""
    kept, columns = Example(example.words), np.r_[SENTIMENT, AFFECT]
    kept.tweet[columns] = example.tweet[columns]
    return kept
