"""What each network is given to learn: people's labels, what they imply, and invented tweets."""

import random
from dataclasses import replace

import numpy as np

from training.examples import Example
from training.harmless import harmless
from training.names import on_a_disease, with_diseases, with_hashtag
from training.tone import NEGATIVE, POSITIVE, delighted, toned
from tweetspacy.components.encoder.network.heads import TOKEN_COLUMNS, TWEET_COLUMNS, TWEET_HEADS

Sets = dict[str, list[Example]]

SENTIMENT, AFFECT = TWEET_COLUMNS["sentiment"], TWEET_COLUMNS["affect"]
FIRST_SENTIMENTS = (10_500, 13_500, 11_500)
"""How many negative, neutral and positive tweets the accurate encoder first reads."""
FIRST_PASSES = {
    "affect": 2.3,
    "offensive": 1.2,
    "informative": 1.3,
    "tweebank": 5,
    "btc": 1.5,
    "wnut17": 1,
}
TEACHER_SENTIMENTS = (4200, 5300, 4000)
TEACHER_PASSES = {"affect": 2, "informative": 1, "tweebank": 3, "btc": 0.3}
"""The teacher leaves out offence, on which the accurate encoder is as good as it."""
TEACHERS_SHARES = {"sentiment": 0.6, "affect": 0.65, "offensive": 0, "informative": 0.75}
TEACHERS_TOKEN_SHARE = 0.55
"""The weights of the teacher's view of a tweet, beside that of the accurate encoder's draft."""
FINAL_PASSES = {"affect": 0.8, "offensive": 0.4, "tweebank": 3, "btc": 0.6, "wnut17": 0.5}
"""What the accurate encoder reads again among the teacher's labels."""
DEFAULT_PASSES = 4
DEFAULT_REPEATS = {"affect": 2, "offensive": 1.5, "informative": 2, "tweebank": 4, "btc": 1.5}
"""How often the default encoder reads a set in each pass, if more than once."""
PEOPLES_SHARE = 0.5
"""The weight of people's label for a tweet, beside a model's."""
LOWERED, SHOUTED, HASHTAGGED = 0.1, 0.04, 0.05

IMPLIED_SHARE, IMPLIED_WEIGHT = 0.35, 0.4
IMPLIED_EMOTIONS = (
    {"joy": 0.04, "trust": 0.01},
    dict.fromkeys(TWEET_HEADS["affect"], 0.03) | {"anticipation": 0.15, "joy": 0.08},
    dict.fromkeys(("anger", "disgust", "fear", "sadness"), 0.02) | {"joy": 0.8},
)
"""For each sentiment, the chances of the emotions that it settles."""
UNPLEASANT = [TWEET_HEADS["affect"].index(name) for name in ("anger", "disgust", "fear", "sadness")]
UNSETTLED = [TWEET_HEADS["affect"].index(name) for name in ("anticipation", "surprise", "trust")]
JOY = TWEET_HEADS["affect"].index("joy")


def first_lessons(gold: Sets) -> list[Example]:
    """One pass, in which small sets are repeated and the largest is sampled by class."""
    rng = random.Random(0)
    sets = _with_implied(gold | {"sentiment": _by_class(gold, FIRST_SENTIMENTS, rng)}, rng)
    examples = sets["sentiment"] + harmless(900) + toned(1100) + _passes(sets, FIRST_PASSES, rng)
    return _recased(examples, rng)


def teacher_lessons(gold: Sets) -> list[Example]:
    """A shorter pass, in which a sentiment implies nothing of the three rare emotions."""
    rng = random.Random(0)
    sets = _with_implied(gold | {"sentiment": _by_class(gold, TEACHER_SENTIMENTS, rng)}, rng)
    for example in sets["sentiment"]:
        example.tweet[AFFECT][UNSETTLED] = np.nan
    examples = sets["sentiment"] + toned(400) + delighted(60) + _passes(sets, TEACHER_PASSES, rng)
    return list(map(with_diseases, examples))


def _by_class(gold: Sets, counts: tuple[int, ...], rng: random.Random) -> list[Example]:
    """So many tweets of each sentiment."""
    examples = []
    for label, count in enumerate(counts):
        alike = [e for e in gold["sentiment"] if e.tweet[SENTIMENT].argmax() == label]
        examples += drawn(alike, count, rng)
    return examples


def _passes(sets: Sets, passes: dict[str, float], rng: random.Random) -> list[Example]:
    counts = {name: round(times * len(sets[name])) for name, times in passes.items()}
    return [example for name, count in counts.items() for example in drawn(sets[name], count, rng)]


def corrections(gold: Sets) -> list[Example]:
    """What the accurate encoder gets wrong after its first lessons, among a sample of those."""
    rng = random.Random(1)
    sets = _with_implied(gold, rng)
    return [
        *rng.sample(first_lessons(gold), 1800),
        *map(with_diseases, rng.sample(sets["informative"], 300)),
        *(on_a_disease(example, rng) for example in rng.sample(sets["sentiment"], 700)),
        *(with_hashtag(example, rng) for example in rng.sample(sets["tweebank"], 500)),
        *delighted(150),
    ]


def advised(example: Example, draft: Example, verdict: Example) -> Example:
    """An example with its own labels, if any, and the views of the draft and of the teacher."""
    share = np.repeat(list(TEACHERS_SHARES.values()), list(map(len, TWEET_HEADS.values())))
    tweet = (draft.tweet + share * (verdict.tweet - draft.tweet)).astype(np.float32)
    tokens = draft.tokens + TEACHERS_TOKEN_SHARE * (verdict.tokens - draft.tokens)
    return with_diseases(_completed(example, Example(example.words, tweet, tokens)))


def final_lessons(gold: Sets, drafts: Sets, advice: list[Example]) -> list[Example]:
    """The accurate encoder's last pass. `drafts` has its earlier view of people's sets."""
    rng = random.Random(2)
    sets = {
        name: list(map(_completed, gold[name], drafts[name], strict=True)) for name in FINAL_PASSES
    }
    examples = advice + list(map(with_diseases, _passes(sets, FINAL_PASSES, rng)))
    examples += harmless(500) + toned(600) + delighted(150)
    examples = _hashtagged(examples, rng)
    plain = rng.sample(balanced(gold["sentiment"]), 1000)
    examples += [on_a_disease(example, rng) for example in plain]
    return _recased(examples, rng)


def default_lessons(gold: Sets, views: Sets, taught: list[Example]) -> list[Example]:
    """Passes over model-labelled tweets. `views` has the accurate encoder's of people's sets."""
    rng = random.Random(0)
    gold = gold | {"sentiment": balanced(gold["sentiment"])}
    examples = list(map(with_diseases, taught)) * DEFAULT_PASSES
    examples += (harmless(2500) + toned(2500) + delighted(300)) * DEFAULT_PASSES
    sets = {
        name: list(map(with_diseases, map(_completed, own, views[name], strict=True)))
        for name, own in gold.items()
    }
    passes = {name: DEFAULT_PASSES * DEFAULT_REPEATS.get(name, 1) for name in gold}
    examples += _passes(sets, passes, rng)
    return _recased(_hashtagged(examples, rng), rng)


def _hashtagged(examples: list[Example], rng: random.Random) -> list[Example]:
    return [with_hashtag(e, rng) if rng.random() < HASHTAGGED else e for e in examples]


def _completed(example: Example, view: Example) -> Example:
    """The example with a model's view of it, which fills the labels that people left out."""
    blend = PEOPLES_SHARE * example.tweet + (1 - PEOPLES_SHARE) * view.tweet
    tokens = view.tokens.copy()
    if example.tokens is not None:
        for at in TOKEN_COLUMNS.values():
            known = example.tokens[:, at].any(axis=1)
            tokens[known, at] = example.tokens[known, at]
    return replace(example, tweet=np.where(np.isnan(blend), view.tweet, blend), tokens=tokens)


def drawn(examples: list[Example], count: int, rng: random.Random) -> list[Example]:
    """So many of the examples, with none repeated until all are used."""
    whole, rest = divmod(count, len(examples))
    return examples * whole + rng.sample(examples, rest)


def _with_implied(gold: Sets, rng: random.Random) -> Sets:
    """The sets, with the sentiments weighed equally, and sentiment and emotions each filling in
    for the other.

    The emotion set was gathered by searching for emotional words. A model that has seen nothing
    else finds an emotion in every plain tweet.
    """
    sentiments = [
        with_emotions(example) if rng.random() < IMPLIED_SHARE else example
        for example in balanced(gold["sentiment"])
    ]
    return gold | {"sentiment": sentiments, "affect": list(map(with_sentiment, gold["affect"]))}


def balanced(examples: list[Example]) -> list[Example]:
    shares = np.mean([example.tweet for example in examples], axis=0)
    weights = 1 / (shares * len(TWEET_HEADS["sentiment"]))
    return [replace(example, tweet=example.tweet * weights) for example in examples]


def with_emotions(example: Example) -> Example:
    tweet, implied = example.tweet.copy(), IMPLIED_EMOTIONS[example.tweet[SENTIMENT].argmax()]
    tweet[AFFECT] = [implied.get(name, np.nan) for name in TWEET_HEADS["affect"]]
    return replace(example, tweet=tweet)


def with_sentiment(example: Example) -> Example:
    tweet = example.tweet.copy()
    unpleasant, pleasant = tweet[AFFECT][UNPLEASANT].any(), bool(tweet[AFFECT][JOY])
    if unpleasant != pleasant:
        tweet[SENTIMENT] = IMPLIED_WEIGHT * np.array(POSITIVE if pleasant else NEGATIVE)
    return replace(example, tweet=tweet)


def _recased(examples: list[Example], rng: random.Random) -> list[Example]:
    def recase(example: Example, draw: float) -> Example:
        if draw < LOWERED:
            return example.lowered()
        return example.shouted() if draw < LOWERED + SHOUTED else example

    return [recase(example, rng.random()) for example in examples]
