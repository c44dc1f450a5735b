"""Rows of workbooks, with every cell as text."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tweetspacy.errors import InputError
from tweetspacy.readers.base import NotTweetsError, Source
from tweetspacy.readers.delimited import Row
from tweetspacy.readers.grids import check_grids

Sheet = Callable[[], Iterator[Row]]

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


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
            check_grids(source, content)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise NotTweetsError(
            f"{source.name} is not a workbook that can be read: {error}."
        ) from None
    visible = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    return {name: partial(rows, name) for name in visible}


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        # A spreadsheet keeps 15 digits, so a longer number must still look rounded.
        return f"{cell:.15g}"
    return str(cell)
