"""The kind of a token, from its text alone."""

import re
from functools import cache

import regex

from tweetspacy.components.tokenizer import patterns
from tweetspacy.components.tokenizer.splitter import NAMED_KINDS, scanner

KINDS = ("word", *NAMED_KINDS, "number", "punct", "symbol", "space")

_COMMON = re.compile(
    r"(?P<word>(?!HTTPURL|[xX]D)[A-Za-z]+)|(?P<hashtag>#[A-Za-z]\w*)|(?P<mention>@\w+)"
    r"|(?P<url>https?://[!-~]*)|(?P<number>\d+)|(?P<punct>[.,!?]+)",
    re.ASCII,
).fullmatch


@cache
def _wordless() -> "regex.Pattern[str]":
    return regex.compile(
        r"(?V1-f)(?P<number>[+\-#.]?\p{N}++(?:[.,:/٫٬\-]\p{N}++)*+)"
        rf"|(?P<punct>(?:{patterns.PUNCTUATION_ENTITY}|(?!{patterns.ENTITY})\p{{P}})++)"
        rf"|(?P<symbol>(?:{patterns.ENTITY}|[^\p{{L}}\p{{N}}])++)"
    )


def kind_of(text: str) -> str:
    """One of `KINDS`."""
    if found := _COMMON(text):
        return str(found.lastgroup)
    if not text.strip():
        return "space"
    if (token := scanner().fullmatch(text)) and token.lastgroup in NAMED_KINDS:
        return str(token.lastgroup)
    other = _wordless().fullmatch(text)
    return str(other.lastgroup) if other else "word"
