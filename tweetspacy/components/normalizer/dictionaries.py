"""Word lists: the bundled ones, and users' own."""

import csv
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tweetspacy.components.textfile import numbered_lines
from tweetspacy.errors import InputError

_LISTS = Path(__file__).parent / "lists"
_SEPARATORS = "\t;,|="
_HEADINGS = {"word", "slang", "abbreviation", "acronym", "contraction", "emoticon", "token", "term"}
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")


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
        lines = [
            (number, line)
            for number, line in numbered_lines(path)
            if line.strip() and not line.startswith(("# ", "sep="))
        ]
        # Emoticons hold `;`, `=` and `|`, so the separator is the one on most lines.
        separator = max(_SEPARATORS, key=lambda s: sum(s in line[1:] for _, line in lines))
        for position, (number, line) in enumerate(lines):
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            except csv.Error as error:
                raise InputError(f"{path}, line {number}: {error}. Give a text file.") from error
            cells = [" ".join(fold(cell).split()) for cell in cells if cell.strip()]
            if not cells or (position == 0 and len(cells) > 1 and cells[0] in _HEADINGS):
                continue
            if " " in cells[0] or len(cells) > 2:
                raise InputError(
                    f"{path}, line {number}: {line[:60]!r} is not an entry. Write one word to "
                    "keep, or one word, a tab or comma, and its replacement. Start a comment "
                    "with '# '."
                )
            entries[cells[0]] = cells[-1]
    return entries
