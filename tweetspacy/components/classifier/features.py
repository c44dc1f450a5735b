"""What the n-gram classifier sees of a text: its words, their letters, and pairs of near words."""

import html
import math
import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from tweetspacy.compiled import kernel
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.learning.ngrams import Ngrams, Sparse, word_hashes
from tweetspacy.learning.slots import MIXER

WINDOW = 4
STEM_LENGTH = 5
LETTER_WEIGHT = 0.3
"""The value of a letter n-gram beside a word's 1: a word has some twenty of them."""
LINK, HANDLE, NUMBER = "httpurl", "@user", "0"

_LONG_NUMBER = re.compile(r"\d[\d,.]+\d")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"", "\ufe0f")
_NUMBER_WORDS = frozenset(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "  # noqa: SIM905
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "dozen dozens hundred hundreds thousand thousands".split()
)
_ID_BITS = 24
_ID_SHIFT = np.uint64(_ID_BITS)


def canonical(token: str) -> str:
    """Lower case, with one spelling for all links, all handles and all numbers of a length."""
    word = token.lower()
    if token.isalpha():
        return word
    kind = kind_of(token)
    if kind == "hashtag" and word[1:].isalpha():
        return word
    if kind in ("url", "mention", "space"):
        return LINK if kind == "url" else HANDLE if kind == "mention" else ""
    word = html.unescape(word).translate(_STRAIGHT_QUOTES).strip()
    return _LONG_NUMBER.sub(lambda found: re.sub(r"\d", NUMBER, found[0]), word)


def stem(word: str) -> str:
    """The coarse form in which a canonical word enters pairs."""
    if (word[:1].isdigit() and not word[-1].isalpha()) or word in _NUMBER_WORDS:
        return NUMBER
    return (word.lstrip("#") or word)[:STEM_LENGTH]


def features_of(words: Sequence[str], bits: int) -> tuple[np.ndarray, Sparse, Sparse]:
    """For each canonical word: the ids of it and its stem, their columns, and its letter n-grams.

    Whitespace has the ids -1.
    """
    hashes = word_hashes([form for word in words for form in (word, "~" + stem(word))])
    ids = (hashes >> np.uint64(64 - _ID_BITS)).astype(np.int32)
    ones = np.ones(len(ids), dtype=np.float32)
    whole = Sparse(np.arange(0, len(ids) + 1, 2), ids >> (_ID_BITS - bits), ones, 1 << bits)
    ids = ids.reshape(-1, 2)
    if "" in words:
        ids[[not word for word in words]] = -1
    return ids, whole, _letters(bits).occurrences(words)


@cache
def _letters(bits: int) -> Ngrams:
    return Ngrams(chars=(3, 5), bits=bits)


@cache
def _seen(bits: int) -> np.ndarray:
    """A bit for each pair column and then one for each word column. All are clear between texts."""
    return np.zeros(2 << (bits - 3), dtype=np.uint8)


def arrange(ids: np.ndarray, offsets: np.ndarray, bits: int) -> tuple[Sparse, Sparse]:
    """Each text's distinct words, as rows of `ids`, and the columns of its distinct pairs.

    `ids` has the two from `features_of` for each token, and `offsets` cuts the tokens into texts.
    Values shrink as a text grows.
    """
    size = len(ids)
    ends = np.zeros((2, len(offsets)), dtype=np.int64)
    columns, values = (np.empty((WINDOW + 2) * size, kind) for kind in (np.int32, np.float32))
    stems = np.empty(size, dtype=np.uint64)
    n_words, n_pairs = _arrange(ids, offsets, bits, _seen(bits), stems, ends, columns, values)
    return (
        Sparse(ends[0], columns[:n_words], values[:n_words], size),
        Sparse(ends[1], columns[size : size + n_pairs], values[size : size + n_pairs], 1 << bits),
    )


@kernel(nogil=False)  # The GIL guards `seen`.
def _arrange(
    ids: np.ndarray,
    offsets: np.ndarray,
    bits: int,
    seen: np.ndarray,
    stems: np.ndarray,
    ends: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
) -> tuple[int, int]:
    """`columns` and `values` have a place a token for the words, and after those the pairs."""
    words, pairs, pair_values = columns, columns[len(ids) :], values[len(ids) :]
    n_words = n_pairs = 0
    width, shift = 1 << bits, np.uint64(64 - bits)
    for text in range(len(offsets) - 1):
        length = 0
        for token in range(offsets[text], offsets[text + 1]):
            if ids[token, 0] < 0:
                continue
            bit = width + (ids[token, 0] >> (_ID_BITS - bits))
            words[n_words] = token
            n_words += 1 - ((seen[bit >> 3] >> (bit & 7)) & 1)
            seen[bit >> 3] |= 1 << (bit & 7)
            here = stems[length] = np.uint64(ids[token, 1])
            # Gap 0 stands for the two neighbours in order. The other pairs have no order.
            for gap in range(WINDOW + 1 if length > WINDOW else length + (length > 0)):
                there = stems[length - gap - (gap == 0)]
                key = (there << _ID_SHIFT) | here
                if gap == 0:
                    key = ~key
                elif here < there:
                    key = (here << _ID_SHIFT) | there
                bit = np.int64((key * MIXER) >> shift)
                pairs[n_pairs] = bit
                n_pairs += 1 - ((seen[bit >> 3] >> (bit & 7)) & 1)
                seen[bit >> 3] |= 1 << (bit & 7)
            length += 1
        value = 1 / math.sqrt(n_words - ends[0, text] + 8)
        for i in range(ends[0, text], n_words):
            values[i] = value
            seen[(width + (ids[words[i], 0] >> (_ID_BITS - bits))) >> 3] = 0
        for i in range(ends[1, text], n_pairs):
            pair_values[i] = value
            seen[pairs[i] >> 3] = 0
        ends[0, text + 1], ends[1, text + 1] = n_words, n_pairs
    return n_words, n_pairs
