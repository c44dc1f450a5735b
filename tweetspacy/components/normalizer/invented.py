"""Invented training words. Labelled tweets hold too few new typos to teach the ranker those."""

import random
from collections.abc import Iterator
from string import ascii_lowercase

from tweetspacy.components.normalizer.features import NEIGHBOURS
from tweetspacy.components.normalizer.lexicon import Lexicon
from tweetspacy.components.normalizer.sources import Evidence


def misspell(word: str, rng: random.Random) -> str:
    """The word with one slip after its first letter, or with a letter stretched."""
    at = rng.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    near = rng.choice([key for key in ascii_lowercase if letter + key in NEIGHBOURS] or [letter])
    slips = (tail, tail, tail[0] + letter + tail[1:], near + tail, letter + near + tail)
    return head + rng.choice((*slips, letter * rng.randint(3, 5) + tail))


def invent(evidence: Evidence, lexicon: Lexicon, size: int) -> Iterator[tuple[str, str]]:
    """Words outside the lexicon and their norms: typos, run-together words and rare right words."""
    rng = random.Random(0)

    def sample(population: list, count: int) -> list:
        return rng.sample(population, min(count, len(population)))

    words = [word for word in list(lexicon.usual)[:6000] if len(word) > 4 and word.isalpha()]
    pairs = [
        pair
        for pair, _ in evidence.corpus.pairs.most_common(20_000)
        if all(word in lexicon.usual and word.isalpha() for word in pair)
    ]
    wrong = [(misspell(word, rng), word) for word in sample(words, size)]
    wrong += [("".join(pair), " ".join(pair)) for pair in sample(pairs, size // 3)]
    yield from (entry for entry in wrong if entry[0] not in evidence.known)
    rare = sorted(word for word in evidence.dictionary if word not in lexicon.ranks)
    yield from ((word, word) for word in sample(rare, 6 * size))
