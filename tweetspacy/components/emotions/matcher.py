"""Find the lexicon matches of many texts, with phrases and negation, in one pass."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise
from operator import iadd

import numpy as np

from tweetspacy.compiled import kernel
from tweetspacy.components.emotions.words import Hit, Reader, Word
from tweetspacy.values.records import EMOTIONS

Match = tuple[int, int, Hit]
"""Where it starts and ends, in characters so that it outlasts retokenizing, and what matched."""

COLUMNS = (object, object, np.int32)
"""The types of what `describe` gives."""

_ZEROS = dict.fromkeys(EMOTIONS, 0.0)
_COUNT, _SCORES, _NEGATES, _ENDS_CLAUSE, _JOINS, _FORM, _OTHER_FORM = range(7)
_START, _END, _STEP, _PHRASE, _NEGATED, _ALONE = range(6)


def describe(words: tuple[Word, ...]) -> tuple[tuple[Word, ...], bytes, int]:
    """A token as `match` takes it."""
    return words, words[0].step if len(words) == 1 else b"".join(w.step for w in words), len(words)


def match(
    tokens: list[np.ndarray], offsets: np.ndarray, places: np.ndarray, reader: Reader
) -> Iterator[tuple[tuple[Match, ...], int]]:
    """Each text's matches and number of words.

    `tokens` has the columns that `describe` gives, and `places` each token's offset and length.
    """
    readings, packed, sizes = tokens
    steps = np.frombuffer(b"".join(packed.tolist()), np.int32).reshape(-1, _OTHER_FORM + 1)
    found, run = np.empty((len(steps), 6), np.int32), np.empty((len(steps), 4), np.int32)
    totals = np.zeros((2, len(offsets)), np.int64)
    window, phrases = reader.settings.negation_window, reader.phrases
    _scan(steps, sizes, offsets, places, window, phrases.forms, phrases.by_last, run, found, totals)
    ends, counts = totals.tolist()
    words: list[Word] = reduce(iadd, readings.tolist(), [])
    matches = []
    for start, end, step, phrase, negated, alone in found[: ends[-1]].tolist():
        word = words[step]
        if phrase < 0:
            matches.append((start, end, word.hits[negated]))
        else:
            item = word.item if alone else ""
            matches.append((start, end, reader.hit(phrases.terms[phrase], bool(negated), item)))
    return zip((tuple(matches[i:j]) for i, j in pairwise(ends)), counts[1:], strict=True)


def score(matches: Iterable[Match], base: int) -> dict[str, float]:
    """For each emotion, the sum of the matches' weights over the number of words."""
    scores = _ZEROS.copy()
    for _, _, hit in matches:
        for emotion, weight in hit[2]:
            scores[emotion] += weight / (base or 1)
    return scores


@kernel()
def _scan(
    steps: np.ndarray,
    sizes: np.ndarray,
    offsets: np.ndarray,
    places: np.ndarray,
    window: int,
    phrases: np.ndarray,
    by_last: np.ndarray,
    run: np.ndarray,
    found: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Give `found` a row a match: characters, last step, phrase or -1, negation, if one token.

    `totals` gets where each text's matches end, and its number of words. `run` is for the latest
    unbroken run of words that occur in phrases: each one's step, token, negation and next match.
    """
    after = matches = 0
    for text in range(len(offsets) - 1):
        counted = length = taken_start = taken_end = 0  # No phrase may start inside the last one.
        negated_until = -1
        for token in range(offsets[text + 1] - offsets[text]):
            before, after = after, after + sizes[offsets[text] + token]
            for step in range(before, after):
                counted += steps[step, _COUNT]
                start, phrase, scores = token, -1, steps[step, _SCORES]
                negated = np.int64(counted <= negated_until)
                if steps[step, _ENDS_CLAUSE]:
                    negated_until = -1
                elif steps[step, _NEGATES]:
                    negated_until = counted + window
                if steps[step, _FORM] >= 0:
                    run[length, 0], run[length, 1] = step, token
                    run[length, 2], run[length, 3] = negated, matches
                    length += 1
                elif steps[step, _JOINS] == 0:
                    length = 0
                first = length
                for column in range(_FORM, _OTHER_FORM + 1):
                    form = steps[step, column]
                    for other in range(by_last[form], by_last[form + 1] if form >= 0 else 0):
                        at = length - phrases[other, 0]
                        if at < 0 or at >= first or taken_start < run[at, 1] < taken_end:
                            continue
                        for place in range(at, length):
                            wanted, own = phrases[other, 2 + place - at], run[place, 0]
                            if wanted != steps[own, _FORM] and wanted != steps[own, _OTHER_FORM]:
                                break
                        else:
                            first, phrase = at, other
                if phrase >= 0:
                    # A phrase replaces the matches of its words, and uses up a negator in it.
                    start, negated, matches = run[first, 1], run[first, 2], run[first, 3]
                    scores, taken_start, taken_end = phrases[phrase, 1], start, token + 1
                    if negated == 0:
                        negated_until = -1
                if scores:
                    left, right = offsets[text] + start, offsets[text] + token
                    found[matches, _START] = places[left, 0]
                    found[matches, _END] = places[right, 0] + places[right, 1]
                    found[matches, _STEP], found[matches, _ALONE] = step, left == right
                    found[matches, _PHRASE], found[matches, _NEGATED] = phrase, negated
                    matches += 1
        totals[0, text + 1], totals[1, text + 1] = matches, counted
