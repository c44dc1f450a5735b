"""The search for the likeliest words in a run of ASCII letters, compiled with Numba.

Costs are negative log probabilities. Those of words and of word pairs share one hash table, each
slot holding a 24-bit fingerprint and an 8-bit cost, so a model is ready as soon as it is read.
"""

from typing import Any

import numpy as np

from tweetspacy.compiled import kernel

LONGEST_WORD = 20
STEPS_PER_NAT = 8
_MIXER = 0x2545F4914F6CDD1D

# Fitted to CamelCase hashtags with their capitals removed.
_WORD = 1.0
_UNSEEN_PAIR = 2.0
_UNKNOWN_WORD = 7.5
_LONE_LETTER = 3.0
# What it costs to go against the capitals.
_CUT_IN_CAMEL_CASE = 5.0
_CUT_IN_TITLE_CASE = 1.0
_JOIN_AT_CAPITAL = 7.0
_JOIN_AFTER_ACRONYM = 3.0
_JOIN_AFTER_PREFIX = 1.0

# No word starts where it costs this much more to arrive than at some later letter.
_BEAM = 6.0

_Z, _A, _I, _M, _C = b"ZaiMc"


@kernel()
def extend(key: Any, part: Any) -> Any:
    """The key of a word with one more letter, or of a word followed by another word's key."""
    # Unsigned, because the compiler may assume that signed numbers never overflow.
    mixed = (np.uint64(key) * np.uint64(31) + np.uint64(part)) * np.uint64(_MIXER)
    return np.int64(mixed ^ (mixed >> np.uint64(29)))


@kernel()
def find(table: np.ndarray, key: int) -> tuple[int, int]:
    """The slot that holds a key or is free for it, and the key's fingerprint."""
    slot, fingerprint = key & (len(table) - 1), (key >> 32) & 0xFFFFFF | 1
    while table[slot] and table[slot] >> 8 != fingerprint:
        slot = (slot + 1) & (len(table) - 1)
    return slot, fingerprint


def search(text: bytes, table: np.ndarray, spelling: np.ndarray) -> list[int]:
    """The lengths of the words, last first, by Viterbi over (where a word ends, its length)."""
    shape = len(text) + 1, LONGEST_WORD + 1
    costs, keys, previous = np.empty(shape), np.empty(shape, np.int64), np.empty(shape, np.int64)
    _fill(text, table, spelling, costs, keys, previous)
    lengths, end, length = [], len(text), previous.item(-1, 0)
    while end:
        lengths.append(length)
        end, length = end - length, previous.item(end, length)
    return lengths


@kernel()
def _fill(
    text: bytes,
    table: np.ndarray,
    spelling: np.ndarray,
    costs: np.ndarray,
    keys: np.ndarray,
    previous: np.ndarray,
) -> None:
    """Column 0 is the best way to reach a position, whatever the last word."""
    size = len(text)
    cut = _CUT_IN_TITLE_CASE if text[0] <= _Z else 0.0
    for i in range(1, size + 1):
        costs[i, 0] = np.inf
        if i < size and text[i - 1] > _Z >= text[i]:
            cut = _CUT_IN_CAMEL_CASE
    costs[0, 0], previous[0, 0] = 0.0, 0
    for start in range(size):
        extra = _WORD + (cut if start and text[start] > _Z else 0.0)
        ahead, last = np.inf, size if size < start + LONGEST_WORD else start + LONGEST_WORD
        for end in range(start + 1, last + 1):
            ahead = costs[end, 0] if costs[end, 0] < ahead else ahead
        if costs[start, 0] + extra > ahead + _BEAM:
            for end in range(start + 1, last + 1):
                keys[end, end - start] = 0
            continue
        key, first, second, spelled = np.int64(0), 0, 0, _UNKNOWN_WORD
        longest = start if start < LONGEST_WORD else LONGEST_WORD
        for end in range(start + 1, last + 1):
            length, letter = end - start, text[end - 1] & 31
            if length > 1 and text[end - 1] <= _Z < text[end - 2]:
                # iPhone, McRae
                prefix = end == 2 or (text[end - 3] == _M and text[end - 2] == _C)
                extra += _JOIN_AFTER_PREFIX if prefix else _JOIN_AT_CAPITAL
            elif length > 1 and end < size and text[end - 1] <= _Z < text[end]:
                extra += _JOIN_AFTER_ACRONYM
            key = extend(key, letter)
            spelled += spelling[first, second, letter]
            first, second = second, letter
            entry = table[find(table, key)[0]]
            own = spelled + spelling[first, second, 0]
            if entry and (entry & 255) / STEPS_PER_NAT < own:
                own = (entry & 255) / STEPS_PER_NAT
            best, before = costs[start, 0] + own + _UNSEEN_PAIR, previous[start, 0]
            for other in range(1, longest + 1 if entry else 0):
                if keys[start, other] and costs[start, other] < best:
                    pair = table[find(table, extend(keys[start, other], key))[0]]
                    cost = costs[start, other] + (pair & 255) / STEPS_PER_NAT
                    if pair and cost < best:
                        best, before = cost, other
            best += extra
            if length == 1 and letter != _A & 31 and letter != _I & 31:
                best += _LONE_LETTER
            costs[end, length], previous[end, length] = best, before
            keys[end, length] = key if entry else 0
            if best < costs[end, 0]:
                costs[end, 0], previous[end, 0] = best, length
