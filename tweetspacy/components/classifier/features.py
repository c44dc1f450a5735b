"""What the n-gram classifier sees of a text: its words, their letters, and pairs of near words."""

import html
import re
from collections.abc import Sequence

import numpy as np
from numba import njit

from tweetspacy.components.ngrams import Ngrams, Sparse, word_hashes
from tweetspacy.components.tokenizer import kind_of

WINDOW = 4
STEM_LENGTH = 5
LINK, HANDLE, NUMBER = "httpurl", "@user", "0"

_LONG_NUMBER = re.compile(r"\d[\d,.]+\d")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"", "\ufe0f")
_NUMBER_WORDS = frozenset(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "  # noqa: SIM905
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "dozen dozens hundred hundreds thousand thousands".split()
)
_ID_BITS = 24  # A float32 holds an id of this size exactly.
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ID_SHIFT = np.uint64(_ID_BITS)


def canonical(token: str) -> str:
    """Lower case, with one spelling for all links, all handles and all numbers of a length."""
    word = token.lower()
    if token.isalpha():
        return word
    kind = kind_of(token)
    if kind in ("url", "mention", "space"):
        return LINK if kind == "url" else HANDLE if kind == "mention" else ""
    word = html.unescape(word).translate(_STRAIGHT_QUOTES).strip()
    return _LONG_NUMBER.sub(lambda found: re.sub(r"\d", NUMBER, found[0]), word)


def stem(word: str) -> str:
    """The coarse form in which a canonical word enters pairs."""
    if (word[:1].isdigit() and not word[-1].isalpha()) or word in _NUMBER_WORDS:
        return NUMBER
    return (word.lstrip("#") or word)[:STEM_LENGTH]


def describe(tokens: Sequence[str], bits: int) -> tuple[np.ndarray, Sparse, Sparse]:
    """For each token type: the ids of its word and stem, their columns, and its letter n-grams.

    Whitespace has the ids -1.
    """
    words = list(map(canonical, tokens))
    hashes = word_hashes(words + [f"~{stem(word)}" for word in words]).reshape(2, -1).T
    ids = (hashes >> np.uint64(64 - _ID_BITS)).astype(np.int32, order="C")
    columns = ids.ravel() >> (_ID_BITS - bits)
    ones = np.ones(len(columns), dtype=np.float32)
    whole = Sparse(np.arange(0, len(columns) + 1, 2), columns, ones, 1 << bits)
    if "" in words:
        ids[[not word for word in words]] = -1
    return ids, whole, Ngrams(chars=(3, 5), bits=bits).occurrences(words)


def arrange(
    table: np.ndarray, rows: np.ndarray, offsets: np.ndarray, bits: int
) -> tuple[Sparse, Sparse]:
    """Each text's distinct words, as rows of `table`, and the columns of its distinct pairs.

    `table` is float32 and starts with the two ids from `describe`. `rows` has a row of it for
    each token, and `offsets` cuts the tokens into texts. Values shrink as a text grows.
    """
    ends = np.zeros((2, len(offsets)), dtype=np.int64)
    words, pairs = np.empty(len(rows), np.int32), np.empty((WINDOW + 1) * len(rows), np.int32)
    word_values, pair_values = np.empty(len(words), np.float32), np.empty(len(pairs), np.float32)
    seen = np.zeros(2 << (bits - 3), dtype=np.uint8)
    stems = np.empty(len(rows), dtype=np.uint64)
    _arrange(table, rows, offsets, bits, seen, stems, ends, words, word_values, pairs, pair_values)
    n_words, n_pairs = ends[:, -1]
    return (
        Sparse(ends[0], words[:n_words], word_values[:n_words], len(table)),
        Sparse(ends[1], pairs[:n_pairs], pair_values[:n_pairs], 1 << bits),
    )


@njit(cache=True, nogil=True)
def _arrange(
    table: np.ndarray,
    rows: np.ndarray,
    offsets: np.ndarray,
    bits: int,
    seen: np.ndarray,
    stems: np.ndarray,
    ends: np.ndarray,
    words: np.ndarray,
    word_values: np.ndarray,
    pairs: np.ndarray,
    pair_values: np.ndarray,
) -> None:
    """`seen` has a bit for each pair column and then one for each word, cleared after each text."""
    n_words = n_pairs = 0
    width, shift = 1 << bits, np.uint64(64 - bits)
    for text in range(len(offsets) - 1):
        length = 0
        for token in range(offsets[text], offsets[text + 1]):
            row = rows[token]
            if table[row, 0] < 0:
                continue
            bit = width + (np.int64(table[row, 0]) >> (_ID_BITS - bits))
            words[n_words] = row
            n_words += 1 - ((seen[bit >> 3] >> (bit & 7)) & 1)
            seen[bit >> 3] |= 1 << (bit & 7)
            here = stems[length] = np.uint64(table[row, 1])
            # Gap 0 stands for the two neighbours in order. The other pairs have no order.
            for gap in range(min(length, WINDOW) + 1 if length else 0):
                there = stems[length - max(gap, 1)]
                if gap:
                    key = (min(here, there) << _ID_SHIFT) | max(here, there)
                else:
                    key = ~((there << _ID_SHIFT) | here)
                bit = np.int64((key * _MIXER) >> shift)
                pairs[n_pairs] = bit
                n_pairs += 1 - ((seen[bit >> 3] >> (bit & 7)) & 1)
                seen[bit >> 3] |= 1 << (bit & 7)
            length += 1
        value = 1 / np.sqrt(n_words - ends[0, text] + 8)
        for i in range(ends[0, text], n_words):
            word_values[i] = value
            seen[(width + (np.int64(table[words[i], 0]) >> (_ID_BITS - bits))) >> 3] = 0
        for i in range(ends[1, text], n_pairs):
            pair_values[i] = value
            seen[pairs[i] >> 3] = 0
        ends[0, text + 1], ends[1, text + 1] = n_words, n_pairs
