"""Quicker forms of spaCy's lexical attribute getters, with the same results.

spaCy calls two dozen Python functions for each new word type, and tweets are full of new types.
"""

import re
import string
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any

from spacy.lang import lex_attrs as stock
from spacy.lang.en import lex_attrs as english
from spacy.vocab import Vocab

_LONGEST_URL = 2048
_ALPHANUMERIC = (string.ascii_letters + string.digits).encode()
_CLASSES = bytes.maketrans(_ALPHANUMERIC, b"x" * 26 + b"X" * 26 + b"d" * 10)
_BEYOND_FOUR = re.compile(r"((.)\2{3})\2+", re.DOTALL)
_NUMBER_WORDS = frozenset(english._num_words + english._ordinal_words)
_MARKS = [*string.punctuation, *"«»‘’‚‛“”„‟‹›❮❯", "''", "``"]


@lru_cache(8192)
def _shape_of_classes(classes: bytes) -> str:
    return _BEYOND_FOUR.sub(itemgetter(1), classes.decode())


def _shape(text: str) -> str:
    if text.isascii() and len(text) < 100:
        return _shape_of_classes(text.encode().translate(_CLASSES))
    return stock.word_shape(text)


def _like_url(text: str) -> bool:
    # spaCy's URL pattern takes quadratic time, so it sees only the start of a huge token.
    return ("." in text or ":" in text) and stock.like_url(text[:_LONGEST_URL])


def _like_num(text: str) -> bool:
    if text.isalpha():
        return text.lower() in _NUMBER_WORDS
    return not text.startswith(("#", "@", "http")) and english.like_num(text)


def _like_email(text: str) -> bool:
    return "@" in text and stock.like_email(text)


def _is_punct(text: str) -> bool:
    return not text[-1:].isalnum() and stock.is_punct(text)


def _is_currency(text: str) -> bool:
    return not text[-1:].isalnum() and stock.is_currency(text)


_QUICKER: dict[Callable[[str], Any], Callable[[str], Any]] = {
    stock.lower: str.lower,
    stock.prefix: itemgetter(0),
    stock.suffix: itemgetter(slice(-3, None)),
    stock.is_alpha: str.isalpha,
    stock.is_ascii: str.isascii,
    stock.is_digit: str.isdigit,
    stock.is_lower: str.islower,
    stock.is_space: str.isspace,
    stock.is_title: str.istitle,
    stock.is_upper: str.isupper,
    stock.is_punct: _is_punct,
    stock.is_currency: _is_currency,
    stock.like_email: _like_email,
    english.like_num: _like_num,
    stock.like_url: _like_url,
    stock.word_shape: _shape,
    **{
        getter: frozenset(filter(getter, _MARKS)).__contains__
        for getter in (stock.is_bracket, stock.is_quote, stock.is_left_punct, stock.is_right_punct)
    },
}


def quicken(vocab: Vocab) -> None:
    """Swap a vocabulary's stock getters for quicker ones. A language's or a user's own stay."""
    getters = vocab.lex_attr_getters or {}  # type: ignore[attr-defined]
    for attribute, getter in getters.items():
        getters[attribute] = _QUICKER.get(getter, getter)
