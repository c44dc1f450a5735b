"""What spaCy itself has for a language, and a language class that does without it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import regex
from spacy.language import BaseDefaults, Language
from spacy.util import get_lang_class

from tweetspacy.lang.folder import folder_of

# These put no spaces between words, so a token is a whole clause. Only Japanese shows where its
# content words are, by a change of script.
_UNSPACED = ("bo", "th", "zh")
_CUTS = {"ja": regex.compile(r"\p{Han}{2,}|\p{Katakana}[\p{Katakana}ー]+|\p{Latin}{2,}").findall}


class Words(NamedTuple):
    """How to find a language's content words in its tokens."""

    is_stop: Callable[[str], bool]
    cut: Callable[[str], list[str]] = str.split


def stock_words(code: str) -> Words | None:
    """For a language with no folder. None if it has no stop words, or they cannot be found."""
    if code in _UNSPACED or not (stop_words := spacy_stop_words(code)):
        return None
    return Words(stop_words.__contains__, _CUTS.get(code, str.split))


@cache
def spacy_stop_words(code: str) -> frozenset[str]:
    """spaCy's stop words for a language, or none."""
    try:
        return frozenset(get_lang_class(code).Defaults.stop_words if code.isalpha() else ())
    except ImportError:
        return frozenset()


def light_class(code: str) -> type[Language]:
    """A language with only its code and stop words. spaCy need not know it."""
    folder = folder_of(code)
    words = (folder and folder.stop_words) or spacy_stop_words(code)
    defaults = type("Defaults", (BaseDefaults,), {"stop_words": set(words)})
    return type(f"Language_{code}", (Language,), {"lang": code, "Defaults": defaults})
