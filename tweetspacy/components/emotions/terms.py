"""The one spelling under which lexicon entries and tokens meet."""

import html
import re
import unicodedata

from tweetspacy.components.tokenizer import kind_of, tokenize
from tweetspacy.components.tokenizer.letters import plain_letters
from tweetspacy.components.tokenizer.patterns import APOSTROPHES

# Skin tones and variation selectors do not change what an emoji says.
_FOLDED = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("\ufe0e\ufe0f\u00ad\u2060🏻🏼🏽🏾🏿", "")
)
_CLITICS = {"n't": "not", "nt": "not", "ca": "can", "wo": "will"}
_INNER_HYPHEN = re.compile(r"(?<=\w) - (?=\w)")
_REPEATS = re.compile(r"(.)\1+")
_NOSE = re.compile(r"(?<=[:;='])[-^](?=.$)")


def fold(token: str) -> str:
    """A token as a lexicon spells it."""
    lower = plain_letters(token).lower()
    if not (lower.isascii() and lower.isalpha()):
        lower = unicodedata.normalize("NFC", html.unescape(lower)).translate(_FOLDED)
    return _CLITICS.get(lower, lower)


def fold_term(term: str) -> str:
    """A word or phrase as a lexicon spells it: its tokens, folded, with spaces between."""
    tokens = tokenize(term)
    if len(tokens) > 1 and any(t != "-" and kind_of(t) in ("punct", "symbol") for t in tokens):
        # A face that the tokenizer does not know. Its parts must not match as a phrase.
        return fold("".join(tokens))
    return _INNER_HYPHEN.sub(" ", " ".join(map(fold, tokens)))


def plain_face(face: str) -> str:
    """The basic form of a folded emoji or emoticon: `:-)))` is `:)`, and 🤦‍♂ is 🤦."""
    return _NOSE.sub("", _REPEATS.sub(r"\1", face.partition("\u200d")[0]))
