"""Exports with a row a tweet."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, Any

import orjson

from tweetspacy.errors import InputError
from tweetspacy.export.formats import Table

if TYPE_CHECKING:
    from arro3.core import Array

CELL_CHARACTERS = 32_767
SHEET_ROWS = 1_048_575
_EXACT_NUMBERS = 10**15  # Excel keeps fifteen digits.
_ROW_GROUP = 20_000
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
# Where the list separator is a semicolon or a tab, a spreadsheet starts a new cell after one.
_FORMULA_AFTER_SEPARATOR = re.compile(r'[;\t\r\n](?=[ "]*[=+\-@][^\s(|]*[(|])')


def cell(value: Any) -> Any:
    """A value for a format that has no lists: a set is a JSON array."""
    return orjson.dumps(value).decode() if type(value) is list else value


def write_csv(table: Table, stream: IO[bytes]) -> None:
    """UTF-8 with the mark that Excel needs. An apostrophe goes before what could be a formula."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    writer.writerow(map(_defused, table.columns))
    writer.writerows(
        [_defused(cell(value)) if type(value) in (str, list) else value for value in row.values()]
        for row in table.rows
    )


def write_jsonl(table: Table, stream: IO[bytes]) -> None:
    stream.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in table.rows)


def write_parquet(table: Table, stream: IO[bytes]) -> None:
    """Compressed in memory first, since arro3 would hide the cause of a failed write."""
    import arro3.io
    from arro3.core import RecordBatch, RecordBatchReader

    def batch(rows: list[dict[str, Any]]) -> RecordBatch:
        columns = table.columns.items()
        arrays: Any = {
            name: _arrow_array([row[name] for row in rows], kind) for name, kind in columns
        }
        return RecordBatch.from_pydict(arrays)

    def batches() -> Iterator[RecordBatch]:
        try:
            while rows := list(islice(table.rows, _ROW_GROUP)):
                yield batch(rows)
        except (Exception, KeyboardInterrupt) as error:
            failures.append(error)

    failures: list[BaseException] = []
    packed = io.BytesIO()
    reader = RecordBatchReader.from_batches(batch([]).schema, batches())
    arro3.io.write_parquet(reader, packed, compression="zstd(3)", max_row_group_size=_ROW_GROUP)
    if failures:
        raise failures[0]
    stream.write(packed.getbuffer())


def _arrow_array(values: list[Any], kind: type) -> "Array":
    from arro3.core import Array, DataType, Field, list_array

    if kind is not list:
        types = {str: DataType.string(), int: DataType.int64(), float: DataType.float64()}
        return Array(values, Field("", types[kind], nullable=True))
    lists = [value or () for value in values]
    offsets = Array(list(accumulate(map(len, lists), initial=0)), DataType.int32())
    missing = Array([value is None for value in values], DataType.bool())
    return list_array(offsets, _arrow_array(list(chain(*lists)), str), mask=missing)


def write_xlsx(table: Table, stream: IO[bytes]) -> None:
    """Every text cell is typed as text, so ids keep their digits and nothing is a formula."""
    import xlsxwriter

    # The zip file is made in memory, since one that meets a full disk cannot be closed quietly.
    zipped, cut = io.BytesIO(), 0
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        workbook = xlsxwriter.Workbook(zipped, options)
        sheet = workbook.add_worksheet("tweets")
        sheet.freeze_panes(1, 0)
        for number, values in enumerate(chain([table.columns], map(dict.values, table.rows))):
            if number > SHEET_ROWS:
                raise InputError(f"A sheet holds {SHEET_ROWS:,} tweets. Filter, or export CSV.")
            for column, value in enumerate(values):
                if type(value) in (int, float) and abs(value) < _EXACT_NUMBERS:
                    sheet.write_number(number, column, value)
                elif value is not None:
                    cut += _write_text(sheet, number, column, str(cell(value)))
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
    stream.write(zipped.getbuffer())
    if cut:
        table.warn(
            f"{cut:,} {'cell was' if cut == 1 else 'cells were'} cut at Excel's limit of "
            f"{CELL_CHARACTERS:,} characters. The other formats keep every text whole."
        )


def _write_text(sheet: Any, row: int, column: int, whole: str) -> bool:
    """Write a text cell, and return whether the text had to be cut."""
    text = whole
    if len(text) > CELL_CHARACTERS // 2:  # Excel counts an emoji as two characters.
        text = text.encode("utf-16-le")[: 2 * CELL_CHARACTERS].decode("utf-16-le", "ignore")
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
    return len(text) < len(whole)


def _defused(text: str) -> str:
    if "(" in text or "|" in text:
        text = _FORMULA_AFTER_SEPARATOR.sub(r"\g<0>'", text)
    return f"'{text}" if _FORMULA.match(text) else text
