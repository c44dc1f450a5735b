"""Read a plain transactions file: one basket a line, with no header."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from unicodedata import normalize

import orjson

from tweetspacy.errors import InputError
from tweetspacy.readers.separators import ONE_COLUMN, split_lines
from tweetspacy.readers.textfile import numbered_lines

_COLUMN_NAMES = {
    "text",
    "full_text",
    "tweet_id",
    "created_at",
    "transaction",
    "transaction_id",
    "tid",
}


def read_transactions(path: Path) -> Iterator[list[str]]:
    """Each line's items. Empty lines are skipped, as are comments, which start with `# `.

    Lines are JSON arrays, or have tabs, semicolons or commas between items. Failing those, spaces
    separate the items, except in a `.csv` or `.tsv` file.
    """
    lines = _lines(path)
    if (first := next(lines, None)) is None:
        return
    if first[1].lstrip().startswith(("[", "{")):
        yield from filter(None, _arrays(chain([first], lines), path))
        return
    separator, rows = split_lines(chain([first], lines), path, "\t;,", strict=True)
    is_table = path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    if separator == ONE_COLUMN and not is_table:
        yield from (line.split() for _, line in _lines(path))
    else:
        yield from _cells(rows, path)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(path):
        if line.strip() and not line.startswith(("# ", "```")):
            yield number, line if line.isascii() else normalize("NFC", line).replace("\xa0", " ")


def _cells(rows: Iterable[tuple[int, list[str]]], path: Path) -> Iterator[list[str]]:
    filled = (list(filter(None, cells)) for _, cells in rows)
    first = next(filled, [])
    for name in _COLUMN_NAMES.intersection(map(str.lower, first)):
        raise InputError(
            f"{path} starts with the column name {name!r}. Give a basket a line with no header, "
            "or for tweets use `tweetspacy run`."
        )
    return filter(None, chain([first], filled))


def _arrays(lines: Iterable[tuple[int, str]], path: Path) -> Iterator[list[str]]:
    for number, line in lines:
        try:
            basket = orjson.loads(line)
        except orjson.JSONDecodeError:
            basket = None
        if not isinstance(basket, list) or any(isinstance(item, list | dict) for item in basket):
            raise InputError(f"{path}, line {number}: expected one JSON array of items.")
        yield list(map(str, basket))
