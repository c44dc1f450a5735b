"""Rows of workbooks, with every cell as text."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any

from tweetspacy.errors import InputError
from tweetspacy.readers.base import NotTweetsError, Source
from tweetspacy.readers.delimited import Row

Sheet = Callable[[], Iterator[Row]]

MAX_CELLS = 100_000_000
FREE_CELLS = 5_000_000
MAX_SPARSENESS = 20
"""Beyond the free cells, a sheet's grid may be this many times its filled cells."""
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# A cell that has a value: its column, its row and, for a shared string, that string's number.
_CELL = re.compile(
    rb"<(?:\w{1,9}:)?c(?= )(?=[^<>]*? r=[\"']([A-Z]{1,3})(\d{1,7}))?"
    rb"(?:(?=[^<>]*? t=[\"']s[\"'])[^<>]*+>\s*<[\w:]*v>(\d{1,9})|[^<>]*+(?<!/)>(?!</))"
)
_STRING_START = re.compile(rb"<(?:\w{1,9}:)?si[ />]")
_CHUNK = 1 << 22


def is_workbook(source: Source) -> bool:
    zipped = source.head.startswith(b"PK\x03\x04")  # Any other zip has been unpacked by now.
    if source.suffix in _WORKBOOK_SUFFIXES:
        return zipped or source.head.startswith(b"\xd0\xcf\x11\xe0")
    return zipped and not source.suffix


def read_sheets(source: Source) -> dict[str, Sheet]:
    """The visible sheets of a workbook, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def rows(name: str) -> Iterator[Row]:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        except CalamineError as error:
            raise InputError(f"{source.name}: the sheet {name!r} is damaged: {error}.") from None
        if not sheet.height:
            return
        characters = 0
        for number, cells in enumerate(sheet.iter_rows(), 1):
            texts = [cell if type(cell) is str else _text(cell) for cell in cells]
            characters += sum(map(len, texts))
            if characters > source.room:
                raise source.too_expanded()
            yield number, texts

    with source.open() as stream:
        content = io.BytesIO(stream.read())
    try:
        if zipfile.is_zipfile(content):
            _check_sheets(source, content)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise NotTweetsError(
            f"{source.name} is not a workbook that can be read: {error}."
        ) from None
    visible = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    return {name: partial(rows, name) for name in visible}


def _check_sheets(source: Source, content: io.BytesIO) -> None:
    """Refuse a sheet before it is loaded, which makes a full grid with a string in every cell."""
    with zipfile.ZipFile(content) as archive:
        names = archive.namelist()
        shared = next((name for name in names if name.lower().endswith("sharedstrings.xml")), None)
        lengths = list(map(len, _STRING_START.split(archive.read(shared))[1:])) if shared else []
        for name in names:
            if re.search(r"sheets/[^/]+\.xml$", name):
                with archive.open(name) as sheet:
                    _check_sheet(source, sheet, lengths)


def _check_sheet(source: Source, sheet: IO[bytes], lengths: list[int]) -> None:
    filled = last_row = characters = 0
    last_column = rest = b""
    while chunk := sheet.read(_CHUNK):
        head, row_end, rest = (rest[-_CHUNK:] + chunk).rpartition(b"row>")
        if cells := _CELL.findall(head + row_end):
            columns, rows, strings = zip(*cells, strict=True)
            filled += len(cells)
            last_row = max(last_row, *(int(row or 0) for row in set(rows)))
            last_column = max({last_column, *columns}, key=lambda column: (len(column), column))
            uses = ((int(number), count) for number, count in Counter(strings).items() if number)
            characters += sum(lengths[at] * count for at, count in uses if at < len(lengths))
    if characters > source.room:
        raise source.too_expanded()
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last_column)))
    if width * last_row > min(MAX_CELLS, FREE_CELLS + MAX_SPARSENESS * filled):
        raise InputError(
            f"{source.name} has a sheet of {filled:,} cells that reaches to column "
            f"{last_column.decode()} and row {last_row:,}, which is past the limit. "
            "Delete any stray cell far from the table, or save the table as CSV."
        )


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        # A spreadsheet keeps 15 digits, so a longer number must still look rounded.
        return f"{cell:.15g}"
    return str(cell)
