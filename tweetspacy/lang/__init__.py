"""Languages as data: a folder for each, with its config, token rules, stop words and lemmas."""

from pathlib import Path

from tweetspacy.bundled import standard_names

FOLDERS = Path(__file__).parent
OTHER = "mul"
"""The language of the one pipeline that serves all those without a folder or a route."""


def language_name(code: str) -> str:
    """`Spanish` for `es`. A code that has no name is given back."""
    return standard_names("languages").get(code, code)


def script(code: str) -> str:
    """The ISO 15924 code of the script that a language is mostly written in, such as `Latn`."""
    return standard_names("scripts").get(code, "Latn")


def is_right_to_left(code: str) -> bool:
    return script(code) in ("Arab", "Hebr", "Nkoo", "Syrc", "Thaa")
