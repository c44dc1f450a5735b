"""What spaCy itself has for a language, and a language class that does without it."""

from functools import cache

from spacy.language import BaseDefaults, Language
from spacy.util import get_lang_class

from tweetspacy.lang.folder import folder_of

UNSPACED = frozenset({"bo", "ja", "th", "zh"})
"""Languages whose tokens are whole clauses, since they put no spaces between words."""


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
