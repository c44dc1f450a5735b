"""How a token is spelled in the table `token_lists`. The `tokens` view reads the same in SQL.

An entry is the token's two-letter class followed by its text. If its norm, lemma or tag is not
the usual one, the entry is an array of that string and those three, where null or a missing value
stands for the usual one and 0 for the token's text.
"""

from collections.abc import Iterable, Mapping
from string import ascii_letters

import orjson

Token = tuple[str, str, str | None, str | None, str | None]
"""Text, norm, lemma, part of speech and tag."""
TokenClass = tuple[str, str, str | None]
"""A code, and the kind and part of speech that it stands for."""

CODE_LENGTH = 2
_SAME_AS_TEXT = 0

_Part = str | int | None


def token_classes(parts_of_speech: Iterable[str], kinds: Iterable[str]) -> list[TokenClass]:
    """A class for each part of speech and kind of token."""
    kinds = sorted(kinds)
    return [
        (first + second, kind, pos or None)
        for first, pos in zip(ascii_letters, sorted(parts_of_speech), strict=False)
        for second, kind in zip(ascii_letters, kinds, strict=False)
    ]


def encode(code: str, text: str, norm: str, lemma: str, pos: str, tag: str) -> str:
    """A token's entry, as JSON. What is not known of it is an empty string."""

    def part(value: str, is_usual: bool) -> _Part:
        return None if is_usual else _SAME_AS_TEXT if value == text else value

    # The view lowers the text with SQLite, which knows only ASCII.
    is_lowered = norm == text.lower() and (text.isascii() or norm == text)
    rest = [
        part(norm, is_lowered),
        part(lemma, lemma == (norm if pos else "")),
        None if tag == pos else tag,
    ]
    while rest and rest[-1] is None:
        rest.pop()
    return orjson.dumps([code + text, *rest] if rest else code + text).decode()


def decode(
    parts_of_speech: Mapping[str, str | None],
    head: str,
    norm: _Part = None,
    lemma: _Part = None,
    tag: str | None = None,
) -> Token:
    """The token of an entry's parts, given each class's part of speech."""
    text, pos = head[CODE_LENGTH:], parts_of_speech[head[:CODE_LENGTH]]

    def value(part: _Part, usual: str) -> str:
        return usual if part is None else text if part == _SAME_AS_TEXT else str(part)

    normal = value(norm, text.lower())
    base = value(lemma, normal if pos else "")
    return text, normal, base or None, pos, (pos if tag is None else tag) or None
