"""Tweets from CSV, workbooks, NodeXL and Parquet."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

import orjson

from tweetspacy.readers.base import (
    DamagedError,
    NotTweetsError,
    ReadOptions,
    Record,
    Skip,
    Source,
)
from tweetspacy.readers.columns import Layout, find_layout
from tweetspacy.readers.delimited import Row, first_rows, read_delimited, separator_of
from tweetspacy.readers.fields import FLAGS
from tweetspacy.readers.markup import parse_cell
from tweetspacy.readers.names import TEXT_NAMES, Names, Values, fold, is_yes, names_for
from tweetspacy.readers.parquet import read_parquet
from tweetspacy.readers.separators import ONE_COLUMN
from tweetspacy.readers.sheets import Sheet, read_sheets
from tweetspacy.readers.tables import SAMPLE_ROWS, TITLE_ROWS, filled, repeats, too_wide
from tweetspacy.readers.values import Found, build_tweets, is_private, names_retweet
from tweetspacy.values.records import Reject, Tweet

_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
_VAGUE_SUFFIXES = ("", ".txt", ".dat", ".xls")
# NodeXL has a row for each edge of a tweet. These columns are about the edge, or how to draw it.
_OF_AN_EDGE = re.compile(
    r"Vertex \d.*|Edge .*|Label.*|Relationship.*|Color|Width|Style|Opacity|Visibility|ID|Date|Time"
    r"|Reciprocated\?|Dynamic Filter|Add Your Own Columns Here|.* By Extended Analysis"
)


def is_csv(source: Source) -> bool:
    """Whether a file is a table, which a `.txt` file or standard input may be."""
    if source.suffix in _SUFFIXES:
        return True
    if source.suffix not in _VAGUE_SUFFIXES and not source.suffix[1:].isdigit():
        return False
    separator = separator_of(source)
    rows = first_rows(source, separator)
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
        yield from _read_nodexl(sheets, source, options)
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


def _read_nodexl(
    sheets: dict[str, Sheet], source: Source, options: ReadOptions
) -> Iterator[Record]:
    rows = (cells for _, cells in sheets["Vertices"]() if isinstance(cells, list))
    header = next((cells for cells in rows if "Vertex" in cells), [])
    vertices = (dict(zip(header, cells, strict=False)) for cells in rows)
    accounts = {
        vertex["Vertex"].lower(): (vertex.get("Location", "").strip(), vertex.get("Followers", ""))
        for vertex in vertices
    }
    for record in _read(sheets["Edges"], source, options, "Edges row"):
        if isinstance(record, Tweet):
            location, followers = accounts.get((record.author or "").lower(), ("", ""))
            record.location = record.location or location or None
            record.followers = int(followers) if followers.isdecimal() else record.followers
            extra = (record.extra or {}).items()
            record.extra = {name: cell for name, cell in extra if not _OF_AN_EDGE.fullmatch(name)}
        yield record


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
        own = (name for name, at, _ in layout.others if "".join(header[at : at + 1]).strip())
        is_nodexl = "Vertex 1" in layout.names
        source.columns[:] = [n for n in own if not (is_nodexl and _OF_AN_EDGE.fullmatch(n))]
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
    kinds = [column.at for column in layout.cells if column.name == "kind"]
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
        found = _values(padded, layout, names)
        if len(kinds) > 1:
            found["kind"] = next(filter(names_retweet, (padded[at] for at in kinds)), "")
        has_text = "text" in found or "original" in found or "warning" in found
        if not fault and (has_text or found.get("markup") == "exported"):
            yield found
        elif "Vertex 1" in layout.names and not fault:
            yield Skip("edge without a tweet")
        else:
            # Cells that are out of place cannot say who a post was for.
            hidden = is_private(found) or (fault and any(c.name == "private" for c in layout.flags))
            record = "" if hidden else orjson.dumps(cells).decode()
            yield Reject(f"{unit} {number}", fault or "it has no text", record)


def _values(cells: list[str], layout: Layout, names: Names) -> Values:
    found: Values = layout.constants | {
        field: cell
        for field, at, blanks in layout.cells
        if (cell := cells[at]).strip() not in blanks
    }
    for field, at, _ in layout.flags:
        if is_yes(cells[at], FLAGS[field]):
            found[field] = True
    for prefix, at in layout.nested:
        if cells[at][:1] == "{" and type(parsed := parse_cell(cells[at])) is dict:
            inner = names.gather({str(key): value for key, value in parsed.items()}, prefix)
            found = inner | found | ({"text": inner["text"]} if inner.get("text") else {})
    found["extra"] = {
        name: cell
        for name, at, blanks in layout.others
        if (cell := cells[at].strip()) not in blanks
    }
    return found
