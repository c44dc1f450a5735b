"""How a token is spelled for an encoder: names masked, emoji in words, hashtags in parts."""

import html
import re
import unicodedata

from tweetspacy.components.tokenizer.kinds import kind_of

LONGEST_WORD = 60
MASKS = {"mention": "@user", "url": "http", "email": "email"}

_PLAIN_QUOTES = str.maketrans("’‘`´“”ー", "''''\"\"-")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_+")
_STRETCHED = re.compile(r"(\D)\1\1\1+")
_IDLE_WORDS = re.compile(r"\b(?:FACE WITH|WITH|SIGN|SYMBOL|HEAVY BLACK|BLACK|WHITE|HEAVY)\b")
_FIRST_FLAG_LETTER, _LAST_FLAG_LETTER = "\U0001f1e6", "\U0001f1ff"


def spell(word: str, kind: str | None = None) -> str:
    """The text that stands for a token. It is empty only for whitespace."""
    kind = kind or kind_of(word)
    if kind in MASKS:
        return MASKS[kind]
    if kind == "space":
        return ""
    word = word[:LONGEST_WORD]
    if kind == "emoji":
        return _name_emoji(word)
    if kind == "hashtag":
        word = "#" + _CAMEL.sub(" ", word[1:])
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word.translate(_PLAIN_QUOTES))
    word = html.unescape(word).strip() or "-"
    return _STRETCHED.sub(r"\1\1\1", word) if _STRETCHED.search(word) else word


def _name_emoji(emoji: str) -> str:
    """The Unicode name of the first character, which leaves out skin tone and gender."""
    if _FIRST_FLAG_LETTER <= emoji[0] <= _LAST_FLAG_LETTER:
        return "*flag"
    name = _IDLE_WORDS.sub("", unicodedata.name(emoji[0], "EMOJI"))
    return "*" + " ".join(name.lower().split())
