"""One spelling for each name, so that `New York`, `NEW YORK's` and `#NewYork` count together."""

import html
import unicodedata

import regex

from tweetspacy.components.hashtags import split_hashtag

_HASHTAG = regex.compile(r"#\w+")
_ACCENTS = regex.compile(r"(?<=[a-z])\p{M}+")
_ABBREVIATION_DOT = regex.compile(r"(?<=\b\p{L})\.(?=\p{L}\b)")
_POSSESSIVE = regex.compile(r"\s?'s\b")
_WORDS = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['&]\p{L}+)*|\p{N}+|&")
_CODE_GAP = regex.compile(r"(?<=^\p{L}{1,2}) (?=\d)|(?<=\d) (?=\p{L}{1,2}\b)")  # G20, 5G, 21st
_SAME = {
    "united states": ("us", "usa", "united states of america"),
    "united kingdom": ("uk",),
    "european union": ("eu",),
    "united nations": ("un",),
    "united arab emirates": ("uae",),
    "new york city": ("nyc",),
}
_FULL_NAMES = {short: name for name, shorts in _SAME.items() for short in shorts}


def standard_name(text: str) -> str:
    """A name in lower-case words, without accents, punctuation, `the` or a possessive."""
    spelled = _HASHTAG.sub(lambda tag: " ".join(split_hashtag(tag[0])), html.unescape(text))
    lower = _ACCENTS.sub("", unicodedata.normalize("NFKD", spelled).lower()).replace("’", "'")
    words = _WORDS.findall(_POSSESSIVE.sub("", _ABBREVIATION_DOT.sub("", lower)))
    name = unicodedata.normalize("NFC", _CODE_GAP.sub("", " ".join(words))).removeprefix("the ")
    return _FULL_NAMES.get(name, name) or " ".join(text.lower().split())
