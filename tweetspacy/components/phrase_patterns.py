"""The phrase patterns of Narayanasamy et al. (2022), sections 4.1, 6 and 6.2."""

from typing import Any

import numpy as np
from numba import njit

LABELS = ("NAME", "NOUNS", "ADJ_NOUN", "NOUN_NUMBER", "NOUN_CHUNK")
NAME, NOUN, ADJECTIVE, NUMBER, DETERMINER = 1, 2, 3, 4, 5
"""A token's role. Any other token has 0."""


def find_phrases(
    roles: np.ndarray, offsets: np.ndarray, longest: int, wanted: np.ndarray
) -> np.ndarray:
    """A row a phrase: its text, its start and end in that text, and its place in `LABELS`.

    `wanted` has a flag for each label. Phrases come by start and then longest first, and of two
    with the same tokens the earlier label stays.
    """
    found = np.empty((len(LABELS) * len(roles), 4), dtype=np.int32)
    return found[: _scan(roles, offsets, longest, wanted, found)]


@njit(cache=True, nogil=True)
def _scan(
    roles: np.ndarray, offsets: np.ndarray, longest: int, wanted: np.ndarray, found: np.ndarray
) -> int:
    count = 0
    for text in range(len(offsets) - 1):
        first, last = offsets[text], offsets[text + 1]
        end = first
        while end < last:
            start = name = end
            floor = count
            while end < last and NAME <= roles[end] <= NOUN:
                end += 1
                if roles[end - 1] == NOUN:
                    name = end
                elif wanted[0] and (end == last or roles[end] != NAME):
                    # The head of a noun phrase comes last, so a long one loses its first words.
                    span = max(name, end - longest) - first, end - first
                    count = _insert(found, floor, count, text, span[0], span[1], np.int64(0))
            if end == start:
                end += 1
                continue
            described = start
            while described > first and roles[described - 1] == ADJECTIVE:
                described -= 1
            chunk = described
            while chunk > first and roles[chunk - 1] == NUMBER:
                chunk -= 1
            if chunk > first and roles[chunk - 1] == DETERMINER:
                chunk -= 1
            for label in range(1, 5):
                left, right, matches = max(start, end - longest), end, True
                if label == 2:
                    left = max(described, end - longest)
                    matches = left < start
                elif label == 3:
                    left, right = max(start, end + 1 - longest), end + 1
                    matches = end < last and roles[end] == NUMBER
                elif label == 4:
                    left = chunk
                if matches and wanted[label]:
                    count = _insert(found, floor, count, text, left - first, right - first, label)
    return count


@njit(cache=True, nogil=True)
def _insert(
    found: np.ndarray, floor: int, count: int, text: int, start: int, end: int, label: Any
) -> int:
    """Put a phrase in order among the rows from `floor` on, unless its tokens are there."""
    at = count
    while at > floor and (found[at - 1, 1], -found[at - 1, 2]) >= (start, -end):
        if found[at - 1, 1] == start and found[at - 1, 2] == end:
            return count
        at -= 1
    for row in range(count, at, -1):
        for column in range(4):
            found[row, column] = found[row - 1, column]
    found[at, 0], found[at, 1], found[at, 2], found[at, 3] = text, start, end, label
    return count + 1
