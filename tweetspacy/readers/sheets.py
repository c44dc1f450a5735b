"""Rows of workbooks and Parquet files, with every cell as text."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import orjson

from tweetspacy.errors import InputError
from tweetspacy.readers.base import NotTweetsError, Source
from tweetspacy.readers.delimited import Row

Sheet = Callable[[], Iterator[Row]]

MAX_CELLS = 100_000_000
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DIMENSION = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


def is_workbook(source: Source) -> bool:
    zipped = source.head.startswith(b"PK\x03\x04")  # Any other zip has been unpacked by now.
    if source.suffix in _WORKBOOK_SUFFIXES:
        return zipped or source.head.startswith(b"\xd0\xcf\x11\xe0")
    return zipped and not source.suffix


def is_parquet(source: Source) -> bool:
    return source.head.startswith(b"PAR1")


def read_sheets(source: Source) -> dict[str, Sheet]:
    """The visible sheets of a workbook, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def rows(name: str) -> Iterator[Row]:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        except CalamineError as error:
            raise InputError(f"{source.name}: the sheet {name!r} is damaged: {error}.") from None
        if sheet.height:
            for number, cells in enumerate(sheet.iter_rows(), 1):
                yield number, [cell if type(cell) is str else _text(cell) for cell in cells]

    with source.open() as stream:
        content = io.BytesIO(stream.read())
    _check_cells(source, content)
    try:
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
    except CalamineError as error:
        raise NotTweetsError(
            f"{source.name} is not a workbook that can be read: {error}."
        ) from None
    visible = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    return {name: partial(rows, name) for name in visible}


def _check_cells(source: Source, content: io.BytesIO) -> None:
    """A sheet is held as a full grid, so one stray cell far away can exhaust memory."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(content) as archive:
        for name in archive.namelist():
            with archive.open(name) as part:
                corner = _DIMENSION.search(part.read(4096))
            if corner:
                width = sum((c - 64) * 26**i for i, c in enumerate(reversed(corner[1])))
                if width * int(corner[2]) > MAX_CELLS:
                    raise InputError(
                        f"{source.name} has a sheet past the limit of {MAX_CELLS:,} cells. "
                        "Save the tweets as CSV."
                    )


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        # A spreadsheet keeps 15 digits, so a longer number must still look rounded.
        return f"{cell:.15g}"
    return str(cell)


def read_parquet(source: Source) -> Iterator[Row]:
    """The column names, with nested ones dotted, and then each row."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    def flat(table: Any) -> Any:
        nested = any(pa.types.is_struct(field.type) for field in table.schema)
        return flat(table.flatten()) if nested else table

    def texts(column: Any) -> list[str]:
        try:
            return column.cast(pa.large_string()).fill_null("").to_pylist()
        except pa.ArrowException:
            cells = column.to_pylist()
            return [orjson.dumps(cell, default=str).decode() if cell else "" for cell in cells]

    with source.open() as stream:
        try:
            file = ParquetFile(stream if stream.seekable() else io.BytesIO(stream.read()))
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            if sum(group.total_byte_size for group in groups) > source.room:
                raise InputError(f"{source.name} expands past the limit for its size.")
            yield 0, flat(file.schema_arrow.empty_table()).column_names
            done = 0
            for batch in file.iter_batches(2048, use_threads=False):
                columns = map(texts, flat(pa.Table.from_batches([batch])).columns)
                yield from enumerate(map(list, zip(*columns, strict=True)), done + 1)
                done += len(batch)
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{source.name} is not a sound Parquet file: {error}") from None
