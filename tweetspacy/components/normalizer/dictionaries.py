"""Word lists: the bundled ones, and users' own."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tweetspacy.errors import InputError
from tweetspacy.readers.separators import SEPARATORS, split_lines
from tweetspacy.readers.textfile import numbered_lines

_LISTS = Path(__file__).parent / "lists"
_WORD_HEADINGS = {"word", "slang", "abbreviation", "acronym", "contraction", "emoticon", "term"}
_NORM_HEADINGS = {"meaning", "replacement", "norm", "normalized", "expansion", "translation"}
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")

Row = tuple[int, list[str]]


def fold(text: str) -> str:
    """The spelling under which a word is looked up: lower case, with straight apostrophes."""
    lower = text.lower()
    return lower if lower.isalnum() else lower.translate(_APOSTROPHES)


@cache
def bundled(name: str) -> dict[str, list[str]]:
    """A list in `lists/`: word -> its replacements, of which a word to keep has none."""
    entries: dict[str, list[str]] = {}
    for _, line in list(numbered_lines(_LISTS / f"{name}.tsv"))[1:]:
        word, *replacement = line.split("\t")
        entries.setdefault(word, []).extend(replacement)
    return entries


def read_dictionaries(paths: Iterable[str]) -> dict[str, str]:
    """Users' entries: word -> replacement. A word alone maps to itself. Later entries win."""
    entries = {}
    for path in paths:
        for number, row in _below_headings(_rows(path)):
            if not row[0] or " " in row[0] or len(row) > 2:
                raise InputError(
                    f"{path}, line {number}: {', '.join(row)[:60]!r} is not an entry. Write one "
                    "word to keep, or one word, a tab or comma, and its replacement. Start a "
                    "comment with '# '."
                )
            entries[row[0]] = row[-1]
    return entries


def _below_headings(rows: list[Row]) -> list[Row]:
    """The word and replacement columns under a heading row, if one is near the top."""
    for start, (_, headings) in enumerate(rows[:5], start=1):
        words = [i for i, heading in enumerate(headings) if heading in _WORD_HEADINGS]
        norms = [i for i, heading in enumerate(headings) if heading in _NORM_HEADINGS]
        if words and norms:
            return [
                (number, [*(row[words[0] :][:1] or [""]), *filter(None, row[norms[0] :][:1])])
                for number, row in rows[start:]
            ]
    return rows


def _rows(path: str) -> list[Row]:
    """The folded cells of each line that has any, without the empty ones at its end."""
    lines = (entry for entry in numbered_lines(path) if not entry[1].startswith("# "))
    rows = []
    for number, cells in split_lines(lines, path, f"{SEPARATORS}=")[1]:
        cells = [" ".join(fold(cell).split()) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append((number, cells))
    return rows
