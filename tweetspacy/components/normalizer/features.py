"""The ranker's view of a word and a candidate, from their spelling and the shipped lexicon."""

import math
import re

from jellyfish import metaphone
from rapidfuzz.distance import OSA, LCSseq, Levenshtein, Postfix, Prefix

from tweetspacy.components.normalizer.candidates import SOURCES, STRETCHED, Candidates, propose
from tweetspacy.components.normalizer.lexicon import COMMON, NAME, RARE, WORD, Lexicon

_REPEAT = re.compile(r"(.)\1+")
_DERIVED = re.compile(r"(?:re|un|pre|de|non)(.{4,})|(.{3,}?)(?:s|ed|ing|ers?|y|ish|ness|able)")
_VOWELS = "aeiouy"
_NO_VOWELS = str.maketrans("", "", _VOWELS + "' ")
_KEYS = {
    key: (row, column + row / 2)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}
NEIGHBOURS = {a + b for a in _KEYS for b in _KEYS if math.dist(_KEYS[a], _KEYS[b]) < 1.3}
_SUFFIXES = {"s", "es", "d", "ed", "r", "er", "rs", "ers", "y", "ie", "o", "a", "i", "n", "ing"}


def _squeeze(word: str) -> str:
    return _REPEAT.sub(lambda run: run[1], word)


def describe_new(word: str, lexicon: Lexicon) -> tuple[Candidates, list[list[float]]]:
    """The candidates of a word that training never met, and their features."""
    candidates = propose(word, lexicon)
    return candidates, spelling_rows(word, candidates, lexicon) if candidates else []


def spelling_rows(word: str, candidates: Candidates, lexicon: Lexicon) -> list[list[float]]:
    """A row of features for each candidate."""
    status, size = lexicon.status(word), len(word)
    squeezed, sound = _squeeze(word), metaphone(word)
    skeleton = squeezed.translate(_NO_VOWELS)
    shared: list[float] = [
        math.log(len(squeezed)),
        size <= 3,
        status == NAME,
        status == RARE,
        status >= WORD,
        len(skeleton) / len(squeezed),
        not word.isalpha(),
        not word.isascii(),
        bool(STRETCHED.search(word)),
        word[-1:] == word[-2:-1],
        word[-1] in "aiou",
        word[-1] == "h",
        word.endswith("in"),
        len(set(word)) <= 3,
        math.log(len(candidates)),
        bool((stem := _DERIVED.fullmatch(word)) and lexicon.status(stem[1] or stem[2]) >= WORD),
        min(sum(word[i : i + 3] not in lexicon.trigrams for i in range(size - 2)), 2),
    ]
    frequencies = [_frequency(candidate, lexicon) for candidate in candidates]
    best, rows = max(frequencies), []
    for (candidate, sources), frequency in zip(candidates.items(), frequencies, strict=True):
        parts = candidate.split()
        plain = "".join(parts).replace("'", "")
        short = _squeeze(plain)
        start, end = Prefix.similarity(word, plain), Postfix.similarity(word, plain)
        end = min(end, size - start, len(plain) - start)
        written, meant = word[start : size - end], plain[start : len(plain) - end]
        split, distance = len(parts) > 1, OSA.distance(word, plain)
        # The longer a word, the less likely it is to lie one inner slip from another by chance.
        slip = min(size - 4, 5) / 2 if distance == 1 and start and end and size > 4 else 0
        rows.append(
            [
                *shared,
                *(source in sources for source in SOURCES),
                frequency,
                frequency - best,
                lexicon.status(candidate) == NAME,
                lexicon.status(candidate) == COMMON,
                math.log(len(plain)),
                split,
                lexicon.association(*parts[-2:]) if split else 0,
                min(map(len, parts)) <= 2 and split,
                min(map(lexicon.frequency, parts)) if split else 0,
                min(distance, 4),
                slip,
                sorted(word) == sorted(candidate),
                OSA.normalized_distance(squeezed, short),
                squeezed == short,
                min(Levenshtein.distance(sound, metaphone(plain)), 2),
                skeleton == short.translate(_NO_VOWELS),
                LCSseq.similarity(squeezed, plain) == len(squeezed),
                start == 0,
                end == 0,
                not written,
                not meant,
                not written and not meant.strip(_VOWELS),
                not meant and not end and written in _SUFFIXES,
                not end and meant == "g",
                len(written) == 2 and written == meant[::-1],
                len(written) == len(meant) == 1 and written + meant in NEIGHBOURS,
                bool(written and meant) and not (written + meant).strip(_VOWELS),
            ]
        )
    return rows


def _frequency(candidate: str, lexicon: Lexicon) -> float:
    *before, last = candidate.split()
    return lexicon.pair_score(before[-1], last) if before else lexicon.frequency(last)
