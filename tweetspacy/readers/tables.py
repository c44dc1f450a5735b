"""Tables as people save them: any separator, a title above the header, empty rows."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import median_high

from tweetspacy.errors import InputError
from tweetspacy.readers.delimited import Row, read_delimited
from tweetspacy.readers.parquet import is_parquet, read_parquet
from tweetspacy.readers.sheets import Sheet, is_workbook, read_sheets
from tweetspacy.readers.sources import find_sources
from tweetspacy.values.records import Reject

SAMPLE_ROWS = 200
TITLE_ROWS = 30


def read_rows(
    path: str | os.PathLike[str], *, encoding: str | None = None
) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row that is not empty. A workbook gives its first table."""
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder. Give one table.")
    for count, source in enumerate(find_sources(path, encoding)):
        if count:
            raise InputError(f"{path} holds several files. Unpack it and give one table.")
        if is_workbook(source):
            sheets = read_sheets(source).values()
            rows = max(sheets, key=_tabular)() if sheets else iter(())
        else:
            rows = read_parquet(source) if is_parquet(source) else read_delimited(source)
        for number, cells in filled(rows):
            if isinstance(cells, Reject):
                raise InputError(f"{path}, {cells.position}: {cells.reason}.")
            yield number, cells


def _tabular(sheet: Sheet) -> int:
    """Ranks a sheet of rows and columns above a page of notes, and that above an empty sheet."""
    widths = [
        count_filled(c) for _, c in islice(filled(sheet()), TITLE_ROWS) if isinstance(c, list)
    ]
    return bool(widths) + (sum(width > 1 for width in widths) > 1)


def read_table(
    path: str | os.PathLike[str], *, encoding: str | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number of each row below the header, and its cells by column name."""
    rows = read_rows(path, encoding=encoding)
    start = list(islice(rows, SAMPLE_ROWS))
    if not start:
        raise InputError(f"{path} is empty.")
    sample = [cells for _, cells in start]
    at = find_header(sample)
    names = column_names(sample[at], sample[at + 1 :])
    for number, cells in chain(start[at + 1 :], rows):
        if repeats(cells, sample[at]):
            continue
        if any(cell.strip() for cell in cells[len(names) :]):
            raise InputError(f"{path}, line {number}: {too_wide(cells, names)}.")
        yield number, dict(zip(names, cells + [""] * len(names), strict=False))


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that have something in them."""
    for row in rows:
        if isinstance(row[1], Reject) or any(map(str.strip, row[1])):
            yield row


def count_filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def find_header(sample: list[list[str]]) -> int:
    """The first row that is as full as the table. A title has fewer cells."""
    usual = median_high(map(count_filled, sample))
    for at, cells in enumerate(sample[:TITLE_ROWS]):
        # pandas and R leave the name of the row numbers' column blank.
        unnamed = not cells[0].strip() and any(row[0].strip() for row in sample[at + 1 : at + 2])
        if count_filled(cells) + unnamed >= usual:
            title = count_filled(cells) == 1 and any(count_filled(r) > 1 for r in sample[at:][:5])
            if unnamed or not title:
                return at
    return 0


def column_names(header: list[str], body: list[list[str]]) -> list[str]:
    """The header's names, made distinct, and widened where every row is wider."""
    names = [name.strip().lstrip("\ufeff") for name in header]
    if body and all(len(row) == len(names) + 1 and row[-1] for row in body):
        numbered = all(row[0].isdigit() for row in body) and body[0][0] == "1"
        if numbered and len(body) > 1:  # R's write.table gives its row numbers no column.
            names.insert(0, "")
    used = max(
        at for row in (names, *body) for at, cell in enumerate(row) if cell.strip() or not at
    )
    del names[used + 1 :]
    seen: dict[str, int] = {}
    for at, name in enumerate(names):
        seen[name] = seen.get(name, 0) + 1
        if seen[name] > 1:
            names[at] = f"{name} ({seen[name]})"
    return names


def repeats(cells: list[str], header: list[str]) -> bool:
    """Whether a row is the header again, as in files that were joined end to end."""
    return cells[1:] == header[1:] and cells[0].lstrip("\ufeff").strip('"') == header[0]


def too_wide(cells: list[str], names: list[str]) -> str:
    return f"it has {len(cells)} cells for {len(names)} columns; quote cells that hold a separator"
