"""What a word that is not in the dictionary may stand for."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tweetspacy.components.normalizer.dictionaries import bundled
from tweetspacy.components.normalizer.lexicon import WORD, Lexicon

SOURCES = ("stretch", "ending", "sound", "edit", "split", "slang", "cluster", "neighbour", "far")
STRETCHED = re.compile(r"([^\W\d_])\1\1")
_RUN = re.compile(r"([^\W\d_])\1+")
_ENDINGS = (
    ("in", "ing"), ("n", "ing"), ("en", "ing"), ("ins", "ings"), ("z", "s"), ("a", "er"),
    ("ah", "er"), ("as", "ers"), ("i", "y"), ("ie", "y"), ("d", "ed"), ("r", "er"), ("nt", "n't"),
)  # fmt: skip
_SOUNDS = (
    ("2", "to"), ("4", "for"), ("8", "ate"), ("8", "eat"), ("1", "one"), ("0", "o"), ("3", "e"),
    ("d", "th"), ("cc", "ck"), ("qq", "gg"), ("k", "c"), ("f", "ph"), ("f", "gh"), ("u", "ou"),
    ("u", "oo"), ("ite", "ight"), ("yt", "ight"), ("z", "s"), ("x", "cks"),
)  # fmt: skip

Candidates = dict[str, set[str]]
"""Candidate -> the sources that proposed it."""


@cache
def slang() -> dict[str, list[str]]:
    """The bundled words that have one clear replacement."""
    return bundled("slang") | bundled("contractions")


def shrink(word: str) -> Iterator[str]:
    """Each spelling with every run of a letter cut to two or to one, longest first."""
    pieces = _RUN.split(word)
    # The text between runs is at even places. Past five runs, trying all would be exponential.
    options = [
        (piece,) if i % 2 == 0 or i > 10 else (piece * 2, piece) for i, piece in enumerate(pieces)
    ]
    return (short for parts in product(*options) if (short := "".join(parts)) != word)


def splits(word: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a word in two, where only `a` and `i` stand alone."""
    first = 1 if word[0] in "ai" else 2
    last = len(word) if word[-1] == "a" else len(word) - 1
    return ((word[:cut], word[cut:]) for cut in range(first, last))


def nearest(word: str, lexicon: Lexicon, distance: int, limit: int) -> list[str]:
    """The commonest words within an edit distance that start with the same letter."""
    found: list[str] = []
    for length in range(len(word) - 1, len(word) + distance + 1):
        if bucket := lexicon.targets.get((word[0], length)):
            hits = process.extract(
                word, bucket, scorer=OSA.distance, score_cutoff=distance, limit=limit
            )
            found += (hit[0] for hit in hits)
    return sorted(found, key=lexicon.frequency, reverse=True)[:limit]


def propose(word: str, lexicon: Lexicon) -> Candidates:
    """The candidates that are cheap enough to find while tweets are being processed."""
    found: Candidates = {}
    usual, listed = lexicon.usual, slang()

    def add(candidate: str, source: str) -> None:
        found.setdefault(candidate, set()).add(source)

    stems = [word]
    if _RUN.search(word):
        stems += shrink(word)
        for short in stems[1:]:
            if short in listed:
                add(listed[short][0], "slang")
            elif short in usual or (STRETCHED.search(word) and lexicon.status(short)):
                add(short, "stretch")
    for stem in dict.fromkeys((word, stems[-1])):
        for written, meant in _ENDINGS:
            if stem.endswith(written):
                full = stem[: -len(written)] + meant
                if lexicon.status(full) >= WORD:
                    add(full, "ending")
    for written, meant in _SOUNDS:
        if written in word and (spelt := word.replace(written, meant)) in usual:
            add(spelt, "sound")
    if len(word) > 2:
        for near in (*nearest(word, lexicon, 1, 3), word[1:], word[1] + word[0] + word[2:]):
            if near in usual:
                add(near, "edit")
    pairs = [pair for pair in splits(word) if pair[0] in usual and pair[1] in usual]
    if pairs and len(word) > 3:
        add(" ".join(max(pairs, key=lambda pair: lexicon.pair_score(*pair))), "split")
    found.pop(word, None)
    return found
