"""Rows of CSV and its relatives. One bad quote costs one row, not the rest of the file."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from tweetspacy.errors import InputError
from tweetspacy.readers.base import HEAD_BYTES, MAX_RECORD, Source
from tweetspacy.readers.names import TEXT_NAMES, fold
from tweetspacy.readers.separators import DECLARED, ONE_COLUMN, find_separator, sample_rows
from tweetspacy.readers.tally import Tally
from tweetspacy.values.records import Reject

Row = tuple[int, list[str] | Reject]
"""A row's first line number, and its cells."""

MAX_LINES = 2_000
_QUOTED_CELLS = 3
_DIGITS = re.compile(r"\d+")
_PROSE = re.compile(r"\d{1,3},(\d{3}\b(?!,)|\d{3},\d{3}\b(?!,)| \w)")  # 1,200 cases; 3, then

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))


def first_rows(source: Source, separator: str) -> list[list[str]]:
    """The first rows that are not empty."""
    return sample_rows(source.sample, separator, cut=len(source.head) == HEAD_BYTES)


def names_a_text(row: list[str]) -> bool:
    return not TEXT_NAMES.isdisjoint(map(fold, row))


def separator_of(source: Source) -> str:
    """A table's separator. Under a lone `text`, commas are the sentences' own."""
    if declared := DECLARED.match(source.sample):
        return declared[1]
    best = find_separator(partial(first_rows, source), names_a_text)
    rows = first_rows(source, best)
    if rows and len(rows[0]) == 1 and names_a_text(rows[0]):
        headed = any(len(row) > 1 and names_a_text(row) for row in rows[:30])
        plain_names = len(rows) > 1 and all(re.fullmatch(r"\w+", cell) for cell in rows[1])
        return best if headed or plain_names else ONE_COLUMN
    return best


def read_delimited(source: Source) -> Iterator[Row]:
    """Each row of the file, empty ones included."""
    separator = separator_of(source)
    rows = first_rows(source, separator) or [[]]
    headers = [row for row in rows[:30] if len(row) > 1 and names_a_text(row)]
    width = Counter(map(len, headers[:1] or rows)).most_common(1)[0][0]
    spaced = width > 1 and all(cell[:1] in " " for row in headers[:1] or rows for cell in row[1:2])
    dialect = {"delimiter": separator, "skipinitialspace": spaced, "strict": True}
    shapes = [{_shape(row[at]) for row in rows if len(row) == width} - {""} for at in range(width)]
    lines = source.lines()
    taken: list[str] = []
    again: deque[str] = deque()
    number, reread, ran_out = 1, 0, False
    suspects = Tally()
    # A writer that quotes at all quotes many cells, and most of them are on one line.
    quotes = re.search(rf'(?:^|{re.escape(separator)})"[^"\r\n]*"', source.sample, re.MULTILINE)
    trusted = _quotes_its_separators(rows, separator, width)
    if DECLARED.match(source.sample):
        next(lines)
        number += 1

    def feed() -> Iterator[str]:
        nonlocal ran_out
        ran_out = False
        while len(taken) < MAX_LINES and (line := again.popleft() if again else next(lines, "")):
            taken.append(line)
            yield line
        ran_out = True

    def is_row(line: str) -> bool:
        return len(next(csv.reader([line], delimiter=separator))) >= width

    while True:
        try:
            for cells in csv.reader(feed(), **dialect):  # type: ignore[arg-type]
                # Where the writer did not quote, two stray quotes can enclose whole rows.
                if len(taken) > 1 and not trusted and _all_rows(taken, separator, shapes):
                    raise csv.Error
                if len(taken) > 1 and not quotes and _may_be_rows(taken, separator, width):
                    suspects.add(number)
                yield number, cells
                number += len(taken)
                taken.clear()
            if suspects.count:
                source.notes.append(
                    f"{source.name}: {suspects.count:,} cells span lines that may be rows of their "
                    f"own, such as the one at line {suspects.example[1:-1]}. If they are, take "
                    "out the stray quotes, and read the file into a new --db."
                )
            return
        except csv.Error:
            reread += len(taken)
            if reread > 100_000 + 20 * number:
                raise InputError(
                    f"{source.name}, line {number}: too many quotes are never closed."
                ) from None
            end = next((i for i in range(1, len(taken)) if is_row(taken[i])), len(taken))
            record = "".join(taken[:end])
            cut_off = ran_out and end == len(taken) and separator != "\t"
            mended = None if cut_off else _reread(record, width, dialect)
            reason = "a quote is never closed" if cut_off else "its quotes do not pair up"
            yield number, mended or Reject(f"line {number}", reason, record)
            number += end
            again.extendleft(reversed(taken[end:]))
            taken.clear()


def _quotes_its_separators(rows: list[list[str]], separator: str, width: int) -> bool:
    """Whether several one-line cells hold a separator, and none spilled over into a wider row."""
    cells = (cell for row in rows for cell in row if separator in cell and "\n" not in cell)
    return len(list(cells)) >= _QUOTED_CELLS and max(map(len, rows)) <= width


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


def _may_be_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether each line is wide enough for a row. In a sentence, a space follows the comma."""
    bare = re.compile(rf"{re.escape(separator)}(?! )")
    return width > 1 and all(len(bare.findall(line)) >= width - 1 for line in lines)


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
