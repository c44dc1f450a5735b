"""The kind of a token, from its text alone."""

import re
from functools import cache, lru_cache

import regex

from tweetspacy.components.tokenizer import patterns
from tweetspacy.components.tokenizer.splitter import NAMED_KINDS, scanner

KINDS = ("word", *NAMED_KINDS, "number", "punct", "symbol", "space")

_LATIN = "À-ÖØ-öø-ɏ"
# Most tokens have one of these shapes, and need no trip through the scanner.
_COMMON = re.compile(
    rf"(?P<word>(?!HTTPURL|URL\d|[xX]D)\d*[A-Za-z{_LATIN}][A-Za-z{_LATIN}0-9'’\-]*+)"
    rf"|(?P<hashtag>#\d*[A-Za-z][\w{_LATIN}ー]*)|(?P<mention>@\w+)|(?P<url>https?://[!-~]*)"
    r"|(?P<number>\d+(?:[.,]\d+)*)|(?P<punct>[.,!?]+)",
    re.ASCII,
).fullmatch


@cache
def _wordless() -> regex.Pattern[str]:
    return regex.compile(
        r"(?V1-f)(?P<number>[+\-#.]?\p{N}++(?:[.,:/٫٬\-]\p{N}++)*+)"
        rf"|(?P<punct>(?:{patterns.PUNCTUATION_ENTITY}|(?!{patterns.ENTITY})\p{{P}})++)"
        rf"|(?P<symbol>(?:{patterns.ENTITY}|[^\p{{L}}\p{{N}}])++)"
    )


@lru_cache(16_384)  # Several components ask about each new word of a batch.
def kind_of(text: str) -> str:
    """One of `KINDS`."""
    if text.isalpha() and text.isascii() and text[0] not in "HxX":
        return "word"
    if found := _COMMON(text):
        return str(found.lastgroup)
    if not text.strip():
        return "space"
    if (token := scanner().fullmatch(text)) and token.lastgroup in NAMED_KINDS:
        return str(token.lastgroup)
    other = _wordless().fullmatch(text)
    return str(other.lastgroup) if other else "word"
