"""Undo the ways in which tools write a text or an object into a cell."""

import ast
import html
import re
import warnings
from contextlib import suppress
from typing import Any

import orjson

from tweetspacy.readers.base import MAX_TEXT

# `html.unescape` alone would also turn the `&copy=1` of a link into a symbol.
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_TAG = re.compile(r"<(/?\w++)[^<>]*+>")
_BREAKS = {"br": "\n", "li": "\n", "p": "\n\n"}
_R_ESCAPE = re.compile(r"<U\+(000[\dA-F]{5}|[\dA-F]{4})>")
_BYTES_LITERAL = re.compile(r"""b(['"])(?:(?!\1)[ -\[\]-~]|\\[\\'"nrt]|\\x[\da-f]{2})*\1""")
_QUOTE_START = re.compile(r"« @?[\w.:-]{1,253}(?: — \S{1,40})?: ")
_QUOTE_END = re.compile(r" — https?://\S{1,300} »")
_PAIR = re.compile(r"""['"](\w+)['"]: u?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\d+|True)""")
_LONGEST_LITERAL = 20_000


def plain_text(text: str, markup: str | None = None) -> str:
    """Text with its format's escaping undone once."""
    if markup == "plain" or len(text) > 10 * MAX_TEXT:
        return text
    if markup == "html":
        # Mastodon sanitizes its HTML to simple tags. HTMLParser is quadratic on unclosed ones.
        spaced = _TAG.sub(lambda tag: _BREAKS.get(tag[1].lower(), ""), text)
        return html.unescape(spaced).strip()
    if markup == "exported":
        return re.sub(r"^'(?=\s*[=+@＝＋－＠-]|[\t\r\n])", "", text)
    if markup == "backslashes":
        text = text.replace("\\n", "\n")
    elif markup == "inlined":
        text = _without_quote(text)
    if text[:1] == "b" and _BYTES_LITERAL.fullmatch(text):  # Python scripts write these to CSV.
        text = ast.literal_eval(text).decode(errors="replace")
    if "<U+" in text:  # R on Windows writes these.
        text = _R_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _without_quote(text: str) -> str:
    """The text without `« name: quoted text — link »`, which may hold another such quote."""
    start = _QUOTE_START.search(text)
    ends = list(_QUOTE_END.finditer(text, start.end())) if start else []
    if not start or not ends:
        return text
    return f"{text[: start.start()].rstrip()} {text[ends[-1].end() :].lstrip()}".strip()


def parse_cell(cell: str) -> Any:
    """The list or dict that a cell holds as JSON or, as pandas writes it, in Python. Else None.

    Where Python's form holds more than literals, such as a datetime, a dict keeps its plain values.
    """
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(cell)
    cell = cell[:_LONGEST_LITERAL]
    with warnings.catch_warnings(action="ignore"):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(cell)
        if cell[:1] != "{":
            return None
        found: dict[str, Any] = {}
        with suppress(SyntaxError, ValueError):
            for key, literal in _PAIR.findall(cell):
                if key not in found:
                    found[key] = ast.literal_eval(literal)
        return found
