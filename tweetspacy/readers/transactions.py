"""Read a plain transactions file: one basket a line, with no header."""

import csv
import gzip
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import orjson

from tweetspacy.errors import InputError

_SAMPLE_LINES = 1000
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
    """Each line's items. Empty lines are skipped.

    Lines are JSON arrays, or have tabs, semicolons or commas between items. Failing those, spaces
    separate the items, except in a `.csv` or `.tsv` file.
    """
    name = path.name.lower()
    opener = gzip.open if name.endswith(".gz") else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as stream:
            sample = list(islice(stream, _SAMPLE_LINES))
            lines, head = chain(sample, stream), "".join(sample)
            separator = max("\t;,", key=lambda mark: sum(mark in line for line in sample))
            rows: Iterable[list[str]]
            if head.lstrip().startswith(("[", "{")):
                rows = _arrays(lines, path)
            elif separator in head or name.removesuffix(".gz").endswith((".csv", ".tsv")):
                rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
                rows = _cells(rows, path)
            else:
                rows = map(str.split, lines)
            yield from filter(None, rows)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as that, a basket a line.") from None
    except (csv.Error, EOFError, zlib.error) as error:
        raise InputError(f"{path} cannot be read as a basket a line: {error}.") from None


def _cells(rows: Iterable[list[str]], path: Path) -> Iterator[list[str]]:
    filled = filter(None, (list(filter(None, map(str.strip, row))) for row in rows))
    first = next(filled, [])
    if first and first[0].lower().startswith("sep="):  # Excel's note of the separator.
        first = next(filled, [])
    for name in _COLUMN_NAMES.intersection(map(str.lower, first)):
        raise InputError(
            f"{path} starts with the column name {name!r}. Give a basket a line with no header, "
            "or for tweets use `tweetspacy run`."
        )
    return chain([first], filled)


def _arrays(lines: Iterable[str], path: Path) -> Iterator[list[str]]:
    for number, line in enumerate(lines, 1):
        try:
            basket = orjson.loads(line.strip() or "[]")
        except orjson.JSONDecodeError:
            basket = None
        if not isinstance(basket, list) or any(isinstance(item, list | dict) for item in basket):
            raise InputError(f"{path}, line {number}: expected one JSON array of items.")
        yield list(map(str, basket))
