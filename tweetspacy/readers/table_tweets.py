"""Tweets from CSV, workbooks, NodeXL and Parquet."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any

import orjson

from tweetspacy.readers.base import DamagedError, NotTweetsError, ReadOptions, Record, Skip, Source
from tweetspacy.readers.columns import Layout, find_layout
from tweetspacy.readers.delimited import (
    ONE_COLUMN,
    Row,
    find_separator,
    read_delimited,
    sample_rows,
)
from tweetspacy.readers.fields import MISSING
from tweetspacy.readers.names import TEXT_NAMES, Names, fold, names_for
from tweetspacy.readers.sheets import Sheet, read_parquet, read_sheets
from tweetspacy.readers.tables import SAMPLE_ROWS, TITLE_ROWS, filled, repeats, too_wide
from tweetspacy.readers.values import Found, build_tweets, names_retweet
from tweetspacy.records import Reject, Tweet

_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
_VAGUE_SUFFIXES = ("", ".txt", ".dat", ".xls")
_TEXTS = ("text", "plain_text")
_NO_TEXT = frozenset({"", "NA", "NaN", "nan"})
_PAIR = re.compile(r"""['"](\w+)['"]: u?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\d+)""")


def is_csv(source: Source) -> bool:
    """Whether a file is a table, which a `.txt` file or standard input may be."""
    if source.suffix in _SUFFIXES:
        return True
    if source.suffix not in _VAGUE_SUFFIXES and not source.suffix[1:].isdigit():
        return False
    separator = find_separator(source)
    rows = sample_rows(source, separator)
    if not rows or separator == ONE_COLUMN:
        return bool(rows) and fold(rows[0][0]) in TEXT_NAMES
    for row in rows[:TITLE_ROWS]:
        names = set(map(fold, row))
        if names & TEXT_NAMES and len(row) > 1 and all(len(cell.split()) < 6 for cell in row):
            return True
    even = len(rows) > 1 and sum(len(row) == len(rows[0]) for row in rows) >= 0.9 * len(rows)
    # In a sentence, a space follows the comma.
    return even and len(rows[0]) > 1 and not any(cell[:1] == " " for cell in rows[0])


def read_csv(source: Source, options: ReadOptions) -> Iterator[Record]:
    return _read(partial(read_delimited, source), source, options, "line")


def read_parquet_tweets(source: Source, options: ReadOptions) -> Iterator[Record]:
    return _read(partial(read_parquet, source), source, options, "row")


def read_workbook(source: Source, options: ReadOptions) -> Iterator[Record]:
    """The tweets of every sheet that has some. NodeXL has them on Edges alone."""
    sheets = read_sheets(source)
    if "Edges" in sheets and "Vertices" in sheets:
        locations = _nodexl_locations(sheets["Vertices"])
        for record in _read(sheets["Edges"], source, options, "Edges row"):
            if isinstance(record, Tweet) and record.author and not record.location:
                record.location = locations.get(record.author.lower())
            yield record
        return
    others: dict[str, NotTweetsError] = {}
    any_read = False
    for name, sheet in sheets.items():
        try:
            for record in _read(sheet, source, options, f"{name} row"):
                any_read = True
                yield record
        except NotTweetsError as error:
            others[name] = error
    if others and not any_read:
        raise next(iter(others.values()))
    if others:
        source.notes.append(f"{source.name}: no tweets on the sheets {', '.join(others)}.")


def _nodexl_locations(vertices: Sheet) -> dict[str, str]:
    rows = (cells for _, cells in vertices() if isinstance(cells, list))
    header = next((cells for cells in rows if "Vertex" in cells and "Location" in cells), None)
    if not header:
        return {}
    name, location = header.index("Vertex"), header.index("Location")
    return {cells[name].lower(): place for cells in rows if (place := cells[location].strip())}


def _read(sheet: Sheet, source: Source, options: ReadOptions, unit: str) -> Iterator[Record]:
    return build_tweets(partial(_find, sheet, source, options, unit), source, options)


def _find(sheet: Sheet, source: Source, options: ReadOptions, unit: str) -> Iterator[Found]:
    rows = filled(sheet())
    start, damage = [], None
    try:
        for row in islice(rows, SAMPLE_ROWS):
            start.append(row)
    except DamagedError as error:
        damage = error
    sound = [(number, cells) for number, cells in start if isinstance(cells, list)]
    if sound:
        layout = find_layout([cells for _, cells in sound], options.columns, source)
        top, header = sound[layout.header] if layout.header >= 0 else (-1, [""])
        body = chain((row for row in start if row[0] > top), rows)
        yield from _rows(body, header, layout, names_for(options.columns), unit)
    else:
        yield from (cells for _, cells in start if isinstance(cells, Reject))
    if damage:
        raise damage


def _rows(
    body: Iterator[Row], header: list[str], layout: Layout, names: Names, unit: str
) -> Iterator[Found]:
    width = len(layout.names)
    picks = [(f, at, _NO_TEXT if f in _TEXTS else MISSING) for f, at in layout.cells]
    kinds = [at for field, at in layout.cells if field == "kind"]
    for number, cells in body:
        if isinstance(cells, Reject):
            yield cells
            continue
        if cells[-1] == header[-1] and repeats(cells, header):
            continue
        fault = None
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                fault = too_wide(cells, layout.names)
            elif len(cells) == 1 and width > 2:
                fault = f"it has 1 cell for {width} columns"
        padded = cells if len(cells) >= width else cells + [""] * width
        found = {f: cell for f, at, blank in picks if (cell := padded[at]).strip() not in blank}
        if len(kinds) > 1:
            found["kind"] = next(filter(names_retweet, (padded[at] for at in kinds)), "")
        for prefix, at in layout.nested:
            if padded[at][:1] == "{":
                inner = names.gather(_object(padded[at]), prefix)
                found = inner | found | ({"text": inner["text"]} if inner.get("text") else {})
        if not fault and "text" in found:
            yield layout.constants | found if layout.constants else found
        elif "Vertex 1" in layout.names and not fault:
            yield Skip("edge without a tweet")
        else:
            yield Reject(
                f"{unit} {number}", fault or "it has no text", orjson.dumps(cells).decode()
            )


def _object(cell: str) -> dict[str, Any]:
    """The plain values of a cell that holds JSON or, as pandas writes it, a Python dict."""
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(cell)
    found: dict[str, Any] = {}
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError):
        for key, literal in _PAIR.findall(cell[:20_000]):
            if key not in found:
                found[key] = ast.literal_eval(literal)
    return found
