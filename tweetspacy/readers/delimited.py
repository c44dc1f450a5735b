"""Rows of CSV and its relatives. One bad quote costs one row, not the rest of the file."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from tweetspacy.errors import InputError
from tweetspacy.readers.base import HEAD_BYTES, MAX_RECORD, Source
from tweetspacy.readers.names import TEXT_NAMES, fold
from tweetspacy.records import Reject

Row = tuple[int, list[str] | Reject]
"""A row's first line number, and its cells."""

MAX_LINES = 2_000
ONE_COLUMN = "\x1f"
_SEPARATORS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]')  # Excel's hint.
_DIGITS = re.compile(r"\d+")
_PROSE = re.compile(r"\d{1,3},(\d{3}\b(?!,)|\d{3},\d{3}\b(?!,)| \w)")  # 1,200 cases; 3, then

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))


def sample_rows(source: Source, separator: str) -> list[list[str]]:
    """The first rows that are not empty."""
    lines = io.StringIO(source.sample, newline="")
    rows = list(islice(filter(any, csv.reader(lines, delimiter=separator)), 200))
    return rows[:-1] if len(source.head) == HEAD_BYTES and len(rows) > 2 else rows


def find_separator(source: Source) -> str:
    """The separator that gives a header of known names, or else rows of one width."""
    if declared := _DECLARED.match(source.sample):
        return declared[1]
    best, best_score, lone_header = ONE_COLUMN, 0.49, False
    for separator in _SEPARATORS:
        rows = sample_rows(source, separator)
        lone_header |= bool(rows) and len(rows[0]) == 1 and fold(rows[0][0]) in TEXT_NAMES
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            continue
        # A title above the header does not count against a separator.
        body = len(rows) - min(next(i for i, row in enumerate(rows) if len(row) > 1), 5)
        named = any(len(row) > 1 and TEXT_NAMES & set(map(fold, row)) for row in rows[:30])
        even = widths.most_common(1)[0][1]
        score = named + (even / body + even / len(rows)) / 2
        if score > best_score:
            best, best_score = separator, score
    if lone_header and best_score <= 1 and not _has_names(source, best):
        return ONE_COLUMN
    return best


def _has_names(source: Source, separator: str) -> bool:
    """Whether the second row is a header, and not a sentence with a comma."""
    second = sample_rows(source, separator)[1:2]
    return any(len(row) > 1 and all(re.fullmatch(r"\w+", cell) for cell in row) for row in second)


def read_delimited(source: Source) -> Iterator[Row]:
    """Each row of the file, empty ones included."""
    separator = find_separator(source)
    rows = sample_rows(source, separator) or [[]]
    headers = [row for row in rows[:30] if len(row) > 1 and TEXT_NAMES & set(map(fold, row))]
    width = Counter(map(len, headers[:1] or rows)).most_common(1)[0][0]
    spaced = width > 1 and all(cell[:1] in " " for row in rows for cell in row[1:2])
    dialect = {"delimiter": separator, "skipinitialspace": spaced, "strict": True}
    shapes = [{_shape(row[at]) for row in rows if len(row) == width} - {""} for at in range(width)]
    lines = source.lines()
    taken: list[str] = []
    again: deque[str] = deque()
    number, reread = 1, 0
    if _DECLARED.match(source.sample):
        next(lines)
        number += 1

    def feed() -> Iterator[str]:
        while len(taken) < MAX_LINES and (line := again.popleft() if again else next(lines, "")):
            taken.append(line)
            yield line

    def is_row(line: str) -> bool:
        return len(next(csv.reader([line], delimiter=separator))) >= width

    while True:
        try:
            for cells in csv.reader(feed(), **dialect):  # type: ignore[arg-type]
                # Where the writer did not quote, two stray quotes can enclose whole rows.
                if len(taken) > 1 and _all_rows(taken, separator, shapes):
                    raise csv.Error
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            reread += len(taken)
            if reread > 100_000 + 20 * number:
                raise InputError(
                    f"{source.name}, line {number}: too many quotes are never closed."
                ) from None
            end = next((i for i in range(1, len(taken)) if is_row(taken[i])), len(taken))
            record = "".join(taken[:end])
            cut_off = "end of data" in str(error) and end == len(taken) and separator != "\t"
            mended = None if cut_off else _reread(record, width, dialect)
            reason = "a quote is never closed" if cut_off else "its quotes do not pair up"
            yield number, mended or Reject(f"line {number}", reason, record)
            number += end
            again.extendleft(reversed(taken[end:]))
            taken.clear()


def _shape(cell: str) -> str:
    """What the ids, dates and counts of one column have in common, and a label itself."""
    return _DIGITS.sub("0", cell.strip()) if len(cell) < 40 else ""


def _all_rows(lines: list[str], separator: str, shapes: list[set[str]]) -> bool:
    """Whether each line is a row by itself: wide enough, and like the table in one column."""
    width = len(shapes)
    alike = set(range(width))
    if width < 2:
        return False
    if separator == "\t" and all(line.count("\t") == width - 1 for line in lines):
        return True
    for line in filter(str.strip, lines):
        cells = line.split(separator)
        if len(cells) < width or _PROSE.match(line):
            return False
        # The text may hold separators, so the other columns are counted from both ends.
        ends = cells[:1] + cells[len(cells) - width + 1 :]
        alike = {at for at in alike if _shape(ends[at]) in shapes[at] and ends[at][:1] != " "}
        if not alike:
            return False
    return True


def _reread(record: str, width: int, dialect: dict[str, Any]) -> list[str] | None:
    """The cells, if the writer escaped quotes with a backslash or did not escape them at all."""
    with suppress(csv.Error):
        cells = next(csv.reader([record], escapechar="\\", **dialect))
        if '\\"' in record and len(cells) == width:
            return cells
    cells = record.rstrip("\r\n").split(dialect["delimiter"])
    if len(cells) != width:
        return None
    if dialect["delimiter"] == "\t":
        return cells
    return [cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in cells]
