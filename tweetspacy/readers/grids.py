"""Measure a zipped workbook's sheets before they are loaded.

Loading makes a full grid with a string in every cell, so one stray cell far from the table, or one
long text that is repeated, can fill the memory.
"""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from tweetspacy.errors import InputError
from tweetspacy.readers.base import Source

MAX_CELLS = 100_000_000
FREE_CELLS = 5_000_000
MAX_SPARSENESS = 20
"""Beyond the free cells, a sheet's grid may be this many times its filled cells."""
_CHUNK = 1 << 22
# A cell that has a value: its column, its row and, for a shared string, that string's number.
_CELL = re.compile(
    rb"<(?:\w{1,9}:)?c(?= )(?=[^<>]*? r=[\"']([A-Z]{1,3})(\d{1,7}))?"
    rb"(?:(?=[^<>]*? t=[\"']s[\"'])[^<>]*+>\s*<[\w:]*v>(\d{1,9})|[^<>]*+(?<!/)>(?!</))"
)
_STRING_START = re.compile(rb"<(?:\w{1,9}:)?si[ />]")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"-repeated\s*=\s*[\"'](\d{1,18})")
_RECORD_HEAD = re.compile(rb"([\x80-\xff]?[\x00-\x7f])([\x80-\xff]{0,3}[\x00-\x7f])")
# The kinds of record in an xlsb file.
_ROW, _SHARED_CELL, _SHARED_STRING, _CELLS = 0, 7, 19, range(2, 12)


@dataclass
class _Grid:
    filled: int = 0
    """The cells that are written in the file with a value."""
    width: int = 0
    height: int = 0
    characters: int = 0
    """What its shared or repeated texts come to."""


def check_grids(source: Source, content: IO[bytes]) -> None:
    """Refuse a workbook that would take far more memory than its size suggests."""
    with zipfile.ZipFile(content) as archive:
        for grid in _grids(archive):
            if grid.characters > source.room:
                raise source.too_expanded()
            if grid.width * grid.height > min(MAX_CELLS, FREE_CELLS + MAX_SPARSENESS * grid.filled):
                raise InputError(
                    f"{source.name} has a sheet of {grid.filled:,} cells that reaches to column "
                    f"{grid.width:,} and row {grid.height:,}, which is past the limit. Delete any "
                    "stray cell far from the table, or save the table as CSV."
                )


def _grids(archive: zipfile.ZipFile) -> Iterator[_Grid]:
    lengths: list[int] = []
    for name in archive.namelist():
        if name.lower().endswith("sharedstrings.xml"):
            lengths = list(map(len, _STRING_START.split(archive.read(name))[1:]))
        elif name.lower().endswith("sharedstrings.bin"):
            lengths = [len(b) for kind, b in _records(archive.read(name)) if kind == _SHARED_STRING]
    for name in archive.namelist():
        if name == "content.xml":
            yield from _ods(archive.read(name))
        elif re.search(r"sheets/[^/]+\.bin$", name):
            yield _xlsb(archive.read(name), lengths)
        elif re.search(r"sheets/[^/]+\.xml$", name):
            with archive.open(name) as sheet:
                yield _xlsx(sheet, lengths)


def _xlsx(sheet: IO[bytes], lengths: list[int]) -> _Grid:
    grid, rest = _Grid(), b""
    while chunk := sheet.read(_CHUNK):
        head, row_end, rest = (rest[-_CHUNK:] + chunk).rpartition(b"row>")
        if cells := _CELL.findall(head + row_end):
            columns, rows, strings = zip(*cells, strict=True)
            grid.filled += len(cells)
            grid.height = max(grid.height, *(int(row or 0) for row in set(rows)))
            grid.width = max(grid.width, *map(_column_number, set(columns)))
            uses = ((int(number), count) for number, count in Counter(strings).items() if number)
            grid.characters += sum(lengths[at] * count for at, count in uses if at < len(lengths))
    return grid


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods(content: bytes) -> Iterator[_Grid]:
    """A row or a cell may say that it stands for any number of equal ones."""
    grid, rows, columns, height, copies, text_start = _Grid(), 0, 0, 1, 0, 0
    for tag in _ODS_TAG.finditer(content):
        grid.characters += copies * (tag.start() - text_start)
        repeats = _ODS_REPEATS.search(tag[2])
        times, copies = int(repeats[1]) if repeats else 1, 0
        if not tag[1]:
            yield grid
            grid, rows = _Grid(), 0
        elif tag[1] == b"-row":
            rows, columns, height = rows + times, 0, times
        else:
            columns += times
            if b"value" in tag[2] or b"formula" in tag[2]:
                grid.filled += 1
                grid.width, grid.height = max(grid.width, columns), rows
                copies, text_start = times * height, tag.start()
    grid.characters += copies * (len(content) - text_start)
    yield grid


def _xlsb(sheet: bytes, lengths: list[int]) -> _Grid:
    grid, row = _Grid(), 0
    for kind, body in _records(sheet):
        if kind == _ROW:
            row = int.from_bytes(body[:4], "little") + 1
        elif kind in _CELLS:
            grid.filled += 1
            grid.width = max(grid.width, int.from_bytes(body[:4], "little") + 1)
            grid.height = max(grid.height, row)
            if kind == _SHARED_CELL and (at := int.from_bytes(body[8:12], "little")) < len(lengths):
                grid.characters += lengths[at]
    return grid


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    """The kind and body of each record. Both kind and size are written seven bits a byte."""
    at = 0
    while head := _RECORD_HEAD.match(part, at):
        kind, size = (
            sum((byte & 0x7F) << 7 * place for place, byte in enumerate(number))
            for number in head.groups()
        )
        at = head.end() + size
        yield kind, part[head.end() : at]
