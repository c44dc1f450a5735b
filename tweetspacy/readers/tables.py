"""Tables."""

import csv
import gzip
from collections.abc import Iterator
from pathlib import Path


def read_rows(path: str | Path) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row that is not empty."""
    opener = gzip.open if str(path).endswith(".gz") else open
    with opener(path, "rt", encoding="utf-8-sig", newline="") as stream:
        delimiter = max(",\t;", key=stream.readline().count)
        stream.seek(0)
        rows = csv.reader(stream, delimiter=delimiter, quoting=3 * (delimiter == "\t"))
        yield from ((rows.line_num, row) for row in rows if any(row))


def read_table(path: str | Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number of each row, and its cells by column name."""
    rows = read_rows(path)
    _, header = next(rows)
    yield from ((line, dict(zip(header, row, strict=False))) for line, row in rows)
