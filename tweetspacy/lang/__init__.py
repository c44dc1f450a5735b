"""Languages as data: a folder for each, with its config, token rules, stop words and lemmas."""

from functools import cache
from pathlib import Path

FOLDERS = Path(__file__).parent
OTHER = "mul"
"""The language of the one pipeline that serves all those without a folder or a route."""


def language_name(code: str) -> str:
    """`Spanish` for `es`. A code that has no name is given back."""
    from babel import Locale

    return str(Locale("en").languages.get(code, code))


@cache
def script(code: str) -> str:
    """The ISO 15924 code of the script that a language is mostly written in, such as `Latn`."""
    from babel.core import get_global, parse_locale

    return str(parse_locale(get_global("likely_subtags").get(code, "und_Latn"))[2])


def is_right_to_left(code: str) -> bool:
    return script(code) in ("Arab", "Hebr", "Nkoo", "Syrc", "Thaa")
