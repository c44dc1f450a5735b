"""Find a text's lexicon matches, with phrases and negation, in one pass over its words."""

from collections.abc import Iterable

from tweetspacy.components.emotions.words import Hit, Reader, Word
from tweetspacy.records import EMOTIONS

Match = tuple[int, int, Hit]
"""The first token, the token after the last, and what matched."""

_ZEROS = dict.fromkeys(EMOTIONS, 0.0)


def match(
    tokens: Iterable[tuple[int, int, tuple[Word, ...]]], reader: Reader
) -> tuple[list[Match], int]:
    """The matches, and the number of words among the tokens.

    The caller may leave out words that the lexicon does not know. So each token comes with its
    index and the number of words left out before it.
    """
    window = reader.settings.negation_window
    matches: list[Match] = []
    # The latest unbroken run of words that occur in phrases, and the state on reaching each.
    run: list[tuple[frozenset[str], int, bool, int]] = []
    counted = run_gap = 0
    negated_until = -1
    taken = 0, 0  # The tokens of the last phrase. No other may start inside it.
    for index, left_out, words in tokens:
        for word in words:
            counted += word.count
            if word.is_inert:
                if word.ends_clause:
                    negated_until = -1
                if run:
                    run = []
                continue
            negated = counted + left_out <= negated_until
            if word.ends_clause:
                negated_until = -1
            elif word.negates:
                negated_until = counted + left_out + window
            if forms := word.forms:
                if left_out != run_gap:
                    run, run_gap = [], left_out
                run.append((forms, index, negated, len(matches)))
            elif run and forms is not None:
                run = []
            if word.hits:
                matches.append((index, index + 1, word.hits[negated]))
            if not word.phrases or len(run) < 2:
                continue
            for wanted, term in word.phrases:
                first = len(run) - len(wanted)
                if (
                    first < 0
                    or wanted[0] not in run[first][0]
                    or taken[0] < run[first][1] < taken[1]
                ):
                    continue
                if all(form in step[0] for form, step in zip(wanted, run[first:], strict=True)):
                    # A phrase replaces the matches of its words, and uses up a negator in it.
                    _, start, negated, before = run[first]
                    del matches[before:]
                    if reader.entries[term]:
                        own = word.item if start == index else ""
                        matches.append((start, index + 1, reader.hit(term, negated, own)))
                    if not negated:
                        negated_until = -1
                    taken = start, index + 1
                    break
    return matches, counted


def score(matches: Iterable[Match], base: int) -> dict[str, float]:
    """For each emotion, the sum of the matches' weights over the number of words."""
    scores = _ZEROS.copy()
    for _, _, hit in matches:
        for emotion, weight in hit[2]:
            scores[emotion] += weight / (base or 1)
    return scores
