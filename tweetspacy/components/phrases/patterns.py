"""The phrase patterns of Narayanasamy et al. (2022), sections 4.1, 6 and 6.2."""

import numpy as np

from tweetspacy.compiled import kernel

LABELS = ("NAME", "NOUNS", "ADJ_NOUN", "NOUN_NUMBER", "NOUN_CHUNK")
NAME, NOUN, ADJECTIVE, NUMBER, DETERMINER, QUANTIFIER = range(1, 7)
"""A token's role. Any other token has 0."""


def find_phrases(
    roles: np.ndarray, goes_on: np.ndarray, offsets: np.ndarray, longest: int, wanted: np.ndarray
) -> np.ndarray:
    """A row a phrase: its text, its start and end in that text, and its place in `LABELS`.

    No phrase starts at a token that `goes_on` a word. `wanted` has a flag for each label. Phrases
    come by start and then longest first, and of two with the same tokens the earlier label stays.
    """
    found = np.empty((len(LABELS) * len(roles), 4), dtype=np.int32)
    return found[: _scan(roles, goes_on, offsets, longest, wanted, found)]


@kernel()
def _scan(
    roles: np.ndarray,
    goes_on: np.ndarray,
    offsets: np.ndarray,
    longest: int,
    wanted: np.ndarray,
    found: np.ndarray,
) -> int:
    """List the phrases of each run of nouns and names."""
    count = 0
    for text in range(len(offsets) - 1):
        first, last = offsets[text], offsets[text + 1]
        start = name = first
        floor = count
        for end in range(first + 1, last + 1):
            role, following = roles[end - 1], roles[end] if end < last else 0
            if role != NAME:
                name = end
            if role != NAME and role != NOUN:
                start, floor = end, count
                continue
            is_last, described = following != NAME and following != NOUN, start
            while is_last and described > first and roles[described - 1] == ADJECTIVE:
                described -= 1
            for label in range(5 if is_last else 1):
                left, right, matches = start, end, True
                if label == 0:
                    left, matches = name, role == NAME and following != NAME
                elif label == 2:
                    left, matches = described, described < start and end - longest < start
                elif label == 3:
                    right, matches = end + 1, following == NUMBER and not goes_on[end + 1]
                elif label == 4:
                    left = described
                    while left > first and roles[left - 1] in (NUMBER, QUANTIFIER, ADJECTIVE):
                        left -= 1
                    if left > first and roles[left - 1] == DETERMINER:
                        left -= 1
                # The head of a noun phrase comes last, so a long one loses its first words.
                if label < 4 and left < right - longest:
                    left = right - longest
                    while goes_on[left]:
                        left -= 1
                if matches and wanted[label]:
                    count = _insert(found, floor, count, text, left - first, right - first, label)
    return count


@kernel(inline="always")
def _insert(
    found: np.ndarray, floor: int, count: int, text: int, start: int, end: int, label: int
) -> int:
    """Put a phrase in order among the rows from `floor` on, unless its tokens are there."""
    at = count
    while at > floor and (
        found[at - 1, 1] > start or (found[at - 1, 1] == start and found[at - 1, 2] <= end)
    ):
        if found[at - 1, 1] == start and found[at - 1, 2] == end:
            return count
        at -= 1
    for row in range(count, at, -1):
        for column in range(4):
            found[row, column] = found[row - 1, column]
    found[at, 0], found[at, 1], found[at, 2], found[at, 3] = text, start, end, label
    return count + 1
