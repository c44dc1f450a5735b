"""Find what separates the cells of a table or a list."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from tweetspacy.errors import InputError

SEPARATORS = "\t;,|"
ONE_COLUMN = "\x1f"
"""The separator of a file that has none."""
DECLARED = re.compile(r'"?sep=(.)"?[\t;,]*(?:[\r\n]|$)')  # Excel's hint.
_SAMPLE_ROWS = 200
_TITLE_ROWS = 30

Rows = list[list[str]]


def sample_rows(sample: str, separator: str, cut: bool = False) -> Rows:
    """The first rows that are not empty. The last row of a sample that is `cut` is left out."""
    lines = io.StringIO(sample, newline="")
    rows = list(islice(filter(any, csv.reader(lines, delimiter=separator)), _SAMPLE_ROWS))
    return rows[:-1] if cut and len(rows) > 2 else rows


def find_separator(
    rows_by: Callable[[str], Rows],
    is_header: Callable[[list[str]], bool] | None = None,
    separators: str = SEPARATORS,
) -> str:
    """The best separator, where `rows_by` gives a file's first rows as each would split them.

    A table, which has `is_header`, wants a header of known names or else rows of one width.
    In a list, rows may have any width, so the separator is the one on most of them.
    """
    best, best_score = ONE_COLUMN, 0.49 if is_header else 0
    for separator in separators:
        rows = rows_by(separator)
        # An emoticon may start with a separator.
        widths = Counter(len(row) for row in rows if len(row) > 1 + (not row[0] and not is_header))
        if not widths:
            continue
        score: float = widths.total()
        if is_header:
            # A title above the header does not count against a separator.
            body = len(rows) - min(next(i for i, row in enumerate(rows) if len(row) > 1), 5)
            named = any(len(row) > 1 and is_header(row) for row in rows[:_TITLE_ROWS])
            even = widths.most_common(1)[0][1]
            score = named + (even / body + even / len(rows)) / 2
        if score > best_score:
            best, best_score = separator, score
    return best


def split_lines(
    lines: Iterable[tuple[int, str]],
    path: str | Path,
    separators: str = SEPARATORS,
    strict: bool = False,
) -> tuple[str, Iterator[tuple[int, list[str]]]]:
    """The separator of a list with an entry a line, and the stripped cells of each that has any.

    A quote that is never closed is text, or an error if `strict`.
    """

    def split(number: int, line: str, separator: str, strict: bool = False) -> list[str]:
        try:
            [cells] = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=strict)
        except csv.Error as error:
            raise InputError(
                f"{path}, line {number}: it cannot be split into cells ({error})."
            ) from error
        return [cell.strip() for cell in cells]

    filled = (entry for entry in lines if entry[1].strip())
    start = list(islice(filled, 5 * _SAMPLE_ROWS))
    if start and (declared := DECLARED.match(start[0][1])):
        separator, start = declared[1], start[1:]
    else:
        separator = find_separator(lambda mark: [split(*e, mark) for e in start], None, separators)
    rows = (
        (number, split(number, line, separator, strict)) for number, line in chain(start, filled)
    )
    return separator, (row for row in rows if any(row[1]))
