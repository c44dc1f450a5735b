"""What a word that is not in the dictionary may stand for."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tweetspacy.components.normalizer.dictionaries import bundled
from tweetspacy.components.normalizer.lexicon import WORD, Lexicon
from tweetspacy.text.slurs import adds_slur

SOURCES = ("stretch", "ending", "sound", "edit", "split", "slang", "cluster", "neighbour", "far")
LONG = 6
"""From this length, few words lie one edit from a misspelling."""
STRETCHED = re.compile(r"([^\W\d_])\1\1")
_RUN = re.compile(r"([^\W\d_])\1+")
_ENDINGS = (
    ("in", "ing"), ("n", "ing"), ("en", "ing"), ("ins", "ings"), ("z", "s"), ("a", "er"),
    ("ah", "er"), ("as", "ers"), ("i", "y"), ("ie", "y"), ("d", "ed"), ("r", "er"), ("nt", "n't"),
)  # fmt: skip
_SOUNDS = (
    ("2", "to"), ("4", "for"), ("8", "ate"), ("8", "eat"), ("1", "one"), ("0", "o"), ("3", "e"),
    ("d", "th"), ("cc", "ck"), ("qq", "gg"), ("k", "c"), ("f", "ph"), ("f", "gh"), ("u", "ou"),
    ("u", "oo"), ("ite", "ight"), ("yt", "ight"), ("z", "s"), ("x", "cks"), ("q", "g"),
)  # fmt: skip

_AFFIXES = {
    "re",
    "un",
    "de",
    "pre",
    "non",
    "anti",
    "sub",
    "less",
    "able",
    "ness",
    "ship",
    "er",
    "ed",
}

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
    if distance == 1 and len(word) >= LONG:
        # One edit leaves either the start or the end of a long word as it was.
        starts, ends = lexicon.by_ends
        pool = starts.get(word[:3], []) + ends.get(word[0] + word[-2:], [])
    else:
        lengths = range(len(word) - 1, len(word) + distance + 1)
        pool = [other for n in lengths for other in lexicon.by_length.get((word[0], n), ())]
    hits = process.extract(word, pool, scorer=OSA.distance, score_cutoff=distance, limit=None)
    found = sorted({hit[0] for hit in hits})
    return sorted(found, key=lexicon.frequency, reverse=True)[:limit]


def propose(word: str, lexicon: Lexicon) -> Candidates:
    """The candidates that are cheap enough to find while tweets are being processed."""
    found: Candidates = {}
    usual, listed = lexicon.usual, slang()

    def add(candidate: str, source: str) -> None:
        if not adds_slur(word, candidate):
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
    pairs = [pair for pair in pairs if pair[0] not in _AFFIXES and pair[1] not in _AFFIXES]
    if pairs and len(word) > 3:
        add(" ".join(max(pairs, key=lambda pair: lexicon.pair_score(*pair))), "split")
    found.pop(word, None)
    return found
