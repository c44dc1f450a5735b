"""What the tagger sees of a token: a case-free key, a shape, and the key's affixes."""

import html
import re

from tweetspacy.components.tokenizer import kind_of

# Corpora hide links and handles behind placeholders. Real ones must look the same to the model.
# The other branches are short cuts for the commonest new tokens.
_QUICK = re.compile(
    r"(?P<url>https?://.*|URL\d+|HTTPURL)|(?P<word>[a-z]+)|(?P<mention>@\w+)|(?P<hashtag>#[a-z]\w*)",
    re.IGNORECASE | re.ASCII,
)
_ANONYMOUS = ("url", "mention", "email")
_STRETCH = re.compile(r"(\D)\1\1+")
_DIGITS = re.compile(r"\d+")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "\ufe0f": None})


def token_kind(text: str) -> str:
    """The tokenizer's kind, with corpora's placeholders for links counted as links."""
    found = _QUICK.fullmatch(text)
    return (found and found.lastgroup) or kind_of(text)


def describe(text: str) -> tuple[str, str]:
    """A token's key and shape. Only the shape shows letter case, so `NHS` informs `nhs`."""
    kind = token_kind(text)
    if kind in _ANONYMOUS:
        return f"<{kind}>", kind
    if kind == "hashtag":
        text = text[1:]
    elif not text.isalnum():
        text = (html.unescape(text) if text.endswith(";") else text).translate(_PLAIN)
    shape = f"{kind} {_casing(text)}" if kind in ("word", "hashtag") else kind
    key = text.lower()
    return (_STRETCH.sub(r"\1\1", key) if _STRETCH.search(key) else key), shape


def _casing(text: str) -> str:
    if text.islower():
        return "lower"
    if text.isupper():
        return "initial" if len(text) == 1 else "short" if len(text) < 5 else "upper"
    return "title" if text.istitle() else "mixed"


def word_feature(key: str) -> str:
    return "w" + key


def shape_feature(shape: str) -> str:
    return "c" + shape


def suffix_features(key: str) -> list[str]:
    """Ever longer endings, from the empty one."""
    key = "    " + (key if key.isalpha() else _DIGITS.sub("0", key))
    return ["s", "s" + key[-1], "s" + key[-2:], "s" + key[-3:], "s" + key[-4:]]


def spelling_features(key: str) -> list[str]:
    """All that can be said of a word that no corpus had. Every word has as many features."""
    marks = "" if key.isalpha() else "".join(sorted(set(_DIGITS.sub("0", key)) & set("0-'./_")))
    length = min(len(key) // 2, 7)
    return [*suffix_features(key), "p" + key[:1], "p" + key[:3], f"l{length}", "m" + marks]
