"""Exports with a row a tweet."""

import codecs
import csv
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import IO, Any, NamedTuple

import orjson

from tweetspacy.errors import InputError

SHEET_ROWS = 1_048_575
_ROW_GROUP = 20_000
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
# Where the list separator is a semicolon or a tab, a spreadsheet starts a new cell after one.
_FORMULA_AFTER_SEPARATOR = re.compile(r'[;\t\r\n](?=[ "]*[=+\-@][^\s(|]*[(|])')


class Table(NamedTuple):
    """Column name -> `str`, `int` or `float`, and the rows."""

    columns: Mapping[str, type]
    rows: Iterator[dict[str, Any]]


def write_csv(table: Table, stream: IO[bytes]) -> None:
    """UTF-8 with the mark that Excel needs. An apostrophe goes before what could be a formula."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    writer.writerow(table.columns)
    writer.writerows(
        [_defused(value) if isinstance(value, str) else value for value in row.values()]
        for row in table.rows
    )


def write_jsonl(table: Table, stream: IO[bytes]) -> None:
    stream.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in table.rows)


def write_parquet(table: Table, stream: IO[bytes]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {str: pa.string(), int: pa.int64(), float: pa.float64()}
    schema = pa.schema([(name, types[kind]) for name, kind in table.columns.items()])
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        while rows := list(islice(table.rows, _ROW_GROUP)):
            writer.write_table(pa.Table.from_pylist(rows, schema))


def write_xlsx(table: Table, stream: IO[bytes]) -> None:
    """Every text cell is typed as text, so ids keep their digits and nothing is a formula."""
    import xlsxwriter

    with xlsxwriter.Workbook(stream, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("tweets")
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, list(table.columns))
        for number, row in enumerate(table.rows, 1):
            if number > SHEET_ROWS:
                raise InputError(f"A sheet holds {SHEET_ROWS:,} tweets. Filter, or export CSV.")
            for column, value in enumerate(row.values()):
                if value is not None:
                    write = sheet.write_string if isinstance(value, str) else sheet.write_number
                    write(number, column, value)


def _defused(text: str) -> str:
    text = _FORMULA_AFTER_SEPARATOR.sub(lambda found: f"{found[0]}'", text)
    return f"'{text}" if _FORMULA.match(text) else text
