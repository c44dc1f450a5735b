"""Invented tweets that teach what the labelled sets, most of them from 2013 to 2016, rarely show.

They cover emoji, negation and praise in slang. The lists are model-labelled.
"""

import random
from functools import partial

import numpy as np

from training.data import from_text
from training.examples import Example
from tweetspacy.components.encoder.network.heads import TWEET_COLUMNS, TWEET_HEADS

NEGATIVE, NEUTRAL, POSITIVE = (0.87, 0.11, 0.02), (0.06, 0.88, 0.06), (0.02, 0.11, 0.87)
MILDLY_POSITIVE = (0.1, 0.38, 0.52)
FELT, UNFELT = 0.8, 0.03
EMOJI = {
    "😀😃😄😁😊😍🥰😘❤💕💖💙💜🎉🥳🙌👏👍🔥💯🤩😎💪🤗😋☺": (POSITIVE, {"joy": FELT}),
    "😢😞😔☹🙁💔😥😓😩😫😕😣😖": (NEGATIVE, {"sadness": FELT, "disgust": 0.2, "anger": 0.15}),
    "😡😠🤬😤👎🙄😒": (NEGATIVE, {"anger": FELT, "disgust": 0.6, "sadness": 0.2}),
    "🤮🤢💩": (NEGATIVE, {"disgust": FELT, "anger": 0.4, "sadness": 0.15}),
    "😨😰😟😧": (NEGATIVE, {"fear": FELT, "sadness": 0.3, "surprise": 0.15}),
}
THINGS = """the film, this song, the new update, that game, my week, the food, this place, the
ending, her speech, his answer, the weather, our trip, the new phone, that episode, the result,
this book, the show, my exam, the meeting, their plan, the album, this app, the match, work"""
PLAIN = """just saw {thing}|{thing} today|about {thing}|@user {thing}|{thing} is on Tuesday|so that
was {thing}|thinking about {thing}|here is {thing} HTTPURL|{thing} again|@user did you see
{thing}"""
GOOD = "good, great, fun, nice, helpful, worth it, impressive, okay, fair, enjoyable, the best"
BAD = "bad, terrible, awful, boring, horrible, a problem, disappointing, a disaster, the worst"
IS = "{thing} is|{thing} was|{thing} is really|@user {thing} was|honestly {thing} is"
IS_NOT = """{thing} is not|{thing} isn't|{thing} wasn't|{thing} was never|{thing} is no longer|I
don't think {thing} is|@user {thing} was not|{thing} aint|{thing} isnt even"""
LIKES = "like, love, enjoy, recommend, trust, support"
I_DO_NOT = "I don't|i do not|I didn't|I can't|dont|I really don't|we will never|I no longer"
PRAISE = """he killed it|they killed it tonight|you are killing it|she nailed it|we smashed it|they
crushed it|{thing} slaps|{thing} is fire|{thing} was lit|{thing} goes hard|{thing} is goated|she
slayed|{thing} is a banger|can't wait for {thing}|I can't get enough of {thing}"""

JOKES = """this is so funny|I can't stop laughing|lmao|{thing} was hilarious|why is this so
funny|{thing} is so cute|I love {thing} so much|so proud of you|{thing} was beautiful|hahaha stop"""


def toned(count: int) -> list[Example]:
    """Examples labelled with a sentiment, and with emotions where the wording settles them."""
    rng = random.Random(0)
    pick = partial(_pick, rng)

    def with_emoji() -> Example:
        (group,) = rng.choices(list(EMOJI), list(map(len, EMOJI)))
        return _example(f"{pick(PLAIN)} {rng.choice(group) * rng.choice((1, 1, 2))}", *EMOJI[group])

    kinds = {
        with_emoji: 10,
        lambda: _example(pick(PLAIN), NEUTRAL, {"anticipation": 0.15}): 2,
        lambda: _example(f"{pick(IS)} {pick(GOOD, ',')}", POSITIVE): 1,
        lambda: _example(f"{pick(IS)} {pick(BAD, ',')}", NEGATIVE): 1,
        lambda: _example(f"I {pick(LIKES, ',')} {pick(THINGS, ',')}", POSITIVE): 1,
        lambda: _example(f"{pick(IS_NOT)} {pick(GOOD, ',')}", NEGATIVE): 2,
        lambda: _example(f"{pick(IS_NOT)} {pick(BAD, ',')}", MILDLY_POSITIVE): 2,
        lambda: _example(f"{pick(I_DO_NOT)} {pick(LIKES, ',')} {pick(THINGS, ',')}", NEGATIVE): 1,
        lambda: _example(pick(PRAISE) + pick("|!| 🔥| 👏"), POSITIVE, {"joy": FELT}): 2,
    }
    return [make() for make in rng.choices(list(kinds), list(kinds.values()), k=count)]


def delighted(count: int) -> list[Example]:
    """Examples in which tears or a skull stand for laughter or delight."""
    pick = partial(_pick, random.Random(0))
    texts = (f"{pick(f'{JOKES}|{PRAISE}')} {pick('😭|😭😭|💀|😂|🤣|🥺|🔥')}" for _ in range(count))
    return [_example(text, POSITIVE, {"joy": FELT}) for text in texts]


def _pick(rng: random.Random, choices: str, separator: str = "|") -> str:
    choice = " ".join(rng.choice(choices.split(separator)).split())
    return choice.format(thing=_pick(rng, THINGS, ",")) if "{" in choice else choice


def _example(
    text: str, sentiment: tuple[float, ...], emotions: dict[str, float] | None = None
) -> Example:
    example = from_text(text, "sentiment", sentiment)
    if emotions:
        unsettled = ("anticipation", "trust") if "joy" in emotions else ()
        example.tweet[TWEET_COLUMNS["affect"]] = [
            emotions.get(name, np.nan if name in unsettled else UNFELT)
            for name in TWEET_HEADS["affect"]
        ]
    return example
