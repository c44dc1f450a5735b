"""Labelled texts from tables, spaCy-style JSON Lines and the WNUT-2020 files."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import orjson

from tweetspacy.errors import InputError
from tweetspacy.learning.examples import INFORMATIVE, MAX_LABELS, Labelled
from tweetspacy.readers.fields import BROKEN_FORMULAS, MISSING, NAMES
from tweetspacy.readers.names import fold
from tweetspacy.readers.tables import read_table
from tweetspacy.readers.textfile import numbered_lines

LABEL_COLUMNS = ("label", "labels", "class", "category", "categories", "target")

_ANSWERS = dict.fromkeys(("1", "yes", "y", "true", "x", "informative"), 1.0)
_ANSWERS |= dict.fromkeys(("0", "no", "n", "false", "uninformative"), 0.0)
# "None" and "-" name classes too, and a broken formula is a mistake to point out.
_UNLABELLED = {mark.lower() for mark in MISSING - BROKEN_FORMULAS} - {"none", "-"}
_PROBABILITY = re.compile(r"0?[.,]\d+|\d(\.\d+)?e-\d+")
_WHOLE = re.compile(r"(-?\d+)([.,]0+)?([eE]\+?0+)?")
_SEPARATOR = re.compile("[,;|]")
_WNUT_ROW = re.compile(rb"\d+\t([^\t]*)\t((?:UN)?INFORMATIVE)")
_FLAGS = ("retweet", "verified", "truncated", "favorited", "count", "likes", "replies", "quote")
_LEAST_UNREAD = 20


@dataclass(frozen=True)
class Table:
    """A file's cells by column, and the line of each row."""

    path: Path
    lines: Sequence[int]
    columns: Mapping[str, Sequence[str]]

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> Self:
        return cls.of(path, read_table(path, encoding=encoding))

    @classmethod
    def of(cls, path: Path, rows: Iterable[tuple[int, Mapping[str, str]]]) -> Self:
        """From line numbers and cells by name. A cell that a row lacks is empty."""
        lines: list[int] = []
        columns: dict[str, list[str]] = {}
        for line, row in rows:
            if not row.keys() <= columns.keys():
                columns |= {name: [""] * len(lines) for name in row if name not in columns}
            for name, cells in columns.items():
                cells.append(row.get(name, ""))
            lines.append(line)
        return cls(path, lines, columns)

    def select(self, rows: Sequence[int], names: Iterable[str]) -> Table:
        columns = {name: [self.columns[name][row] for row in rows] for name in names}
        return Table(self.path, [self.lines[row] for row in rows], columns)

    def place(self, row: int) -> str:
        return f"{self.path}, line {self.lines[row]}"

    def every(self, names: Iterable[str]) -> list[str]:
        """The columns with these names, in their order, whatever the case and punctuation."""
        folded = {fold(name): name for name in reversed(list(self.columns))}
        return [folded[key] for key in map(fold, names) if key in folded]

    def find(self, names: Iterable[str]) -> str | None:
        return next(iter(self.every(names)), None)

    def named(self, name: str, option: str) -> str:
        """The column that the user named with an option."""
        if (found := name if name in self.columns else self.find([name])) is None:
            raise self.lacks(f"column {name!r}", option)
        return found

    def text_column(self, name: str | None, option: str) -> str:
        if (found := self.named(name, option) if name else self.find(NAMES["text"])) is None:
            raise self.lacks("text column", option)
        return found

    def lacks(self, what: str, option: str) -> InputError:
        if not self.columns:
            return InputError(f"No text with a label in {self.path}.")
        columns = ", ".join(self.columns)
        return InputError(
            f"{self.path} has no {what}. Its columns are: {columns}. Name one with {option}."
        )


class _Sheet(NamedTuple):
    """One file's texts, and a table of their label columns."""

    texts: Sequence[str]
    labels: Table

    def values(self, key: str) -> list[str]:
        """The tidied cells of the column with a plain name."""
        for name, cells in self.labels.columns.items():
            if _plain(name) == key:
                return list(map(tidy, cells))
        return [""] * len(self.texts)


def read_labelled(
    paths: str | Path | Iterable[str | Path], text: str | None = None, labels: Sequence[str] = ()
) -> Labelled[str]:
    """The labelled texts of some files. `text` and `labels` name columns, if the usual ones fail.

    A label column holds yes or no, probabilities, one class a row, or a list such as `a; b`.
    """
    files = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    sheets = [_read_sheet(path, text, labels) for path in files]
    names: dict[str, str] = {}
    for name in (name for sheet in sheets for name in sheet.labels.columns):
        names.setdefault(_plain(name), name.strip())

    def place(at: int) -> str:
        rows = [(sheet.labels, row) for sheet in sheets for row in range(len(sheet.texts))]
        return Table.place(*rows[at])

    targets: dict[str, np.ndarray] = {}
    for key, name in names.items():
        found = _column(name, [value for sheet in sheets for value in sheet.values(key)], place)
        qualify = len(names) > 1 and len(found) > 1
        targets |= {f"{name}={label}" if qualify else label: own for label, own in found.items()}
    if not targets:
        raise InputError(f"No text with a label in {', '.join(map(str, files))}.")
    texts = [text for sheet in sheets for text in sheet.texts]
    data = Labelled(texts, tuple(targets), np.stack([*targets.values()], 1))
    return data.take(np.flatnonzero(data.known))


def _read_sheet(path: Path, text: str | None, labels: Sequence[str]) -> _Sheet:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the labelled files in it.")
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        text = text or "text"
        table = Table.of(path, _json_rows(path, text))
        labels = [name for name in table.columns if name != text]
    else:
        table = _wnut_table(path) or Table.read(path)
    text = table.text_column(text, "--text")
    rows = [row for row, cell in enumerate(table.columns[text]) if cell.strip()]
    table = table.select(rows, table.columns)
    chosen = [table.named(name, "--label") for name in labels] or table.every(LABEL_COLUMNS)[:1]
    chosen = chosen or [name for name, own in table.columns.items() if _looks_like_label(name, own)]
    if not chosen:
        raise table.lacks("label column", "--label")
    read = _rows_read([list(map(tidy, table.columns[name])) for name in chosen])
    return _Sheet(table.columns[text][:read], table.select(range(read), chosen))


def _rows_read(columns: Sequence[Sequence[str]]) -> int:
    """How many rows whoever labelled a sheet got through.

    A blank can mean that no label applies, but not in a run at the end that is far longer than
    any other. The exception is a sheet that was sorted by its labels.
    """
    size = len(columns[0])
    filled = [row for row, cells in enumerate(zip(*columns, strict=True)) if any(cells)]
    read = filled[-1] + 1 if filled else 0
    gap = max((later - row - 1 for row, later in pairwise([-1, *filled])), default=0)
    grouped = (len(list(groupby(own[:read]))) == len(set(own[:read])) for own in columns)
    is_sorted = gap == 0 and any(grouped)
    return size if is_sorted or size - read < max(_LEAST_UNREAD, 3 * gap) else read


def _json_rows(path: Path, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in numbered_lines(path):
        if line.strip():
            try:
                record = orjson.loads(line)
                cells = {label: str(value) for label, value in record["cats"].items()}
                yield number, cells | {text: str(record[text] or "")}
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise InputError(
                    f'{path}, line {number}: expected {{"{text}": ..., "cats": {{label: 0 to 1}}}}.'
                ) from error


def _wnut_table(path: Path) -> Table | None:
    """A WNUT-2020 Task 2 file, which has no quoting and may have no header."""
    if path.suffix.lower() != ".tsv":
        return None
    rows = []
    for number, line in enumerate(
        path.read_bytes().removeprefix(b"Id\tText\tLabel").splitlines(), 1
    ):
        if found := _WNUT_ROW.fullmatch(line):
            rows.append(
                (number, {"Text": found[1].decode(errors="replace"), "Label": found[2].decode()})
            )
        elif line:
            return None
    return Table.of(path, rows) if rows else None


def _looks_like_label(name: str, cells: Sequence[str]) -> bool:
    """Whether a column is mostly yes and no, and is no flag or count that came with the tweets."""
    if any(flag in name.lower() for flag in _FLAGS):
        return False
    values = [value.lower() for value in map(tidy, cells) if value]
    odd = [value for value in values if _answer(value) is None]
    is_answer = any(value in _ANSWERS for value in values)
    return is_answer and len(odd) <= max(1, 0.1 * len(values)) and not any(map(str.isdigit, odd))


def _column(name: str, values: list[str], place: Callable[[int], str]) -> dict[str, np.ndarray]:
    """Label -> targets, for the labels that one column holds."""
    lower = [value.lower() for value in values]
    answers = {value: _answer(value) for value in set(lower) - {""}}
    if not answers:
        return {}
    odd = [row for row, value in enumerate(lower) if value and answers[value] is None]
    if not odd:
        # In a column of ticks, a blank is a no. Beside written noes, it is unknown.
        blank = 0.0 if set(answers.values()) == {1.0} else np.nan
        spelled_out = any(value.endswith("informative") for value in answers)
        label = INFORMATIVE if spelled_out or _plain(name) == "informative" else name
        return {label: np.array([answers.get(value, blank) for value in lower])}
    given = sum(map(bool, lower))
    numbered = all(value.lstrip("-").isdigit() for value in answers)
    if not numbered and len(odd) <= max(1, 0.1 * given) and len(odd) < given:
        raise InputError(
            f"{place(odd[0])}: {name} is {values[odd[0]]!r}, where the other rows have yes, no or "
            "a number from 0 to 1. Correct it, or leave it empty."
        )
    return _classes(name, values)


def _answer(value: str) -> float | None:
    return float(value.replace(",", ".")) if _PROBABILITY.fullmatch(value) else _ANSWERS.get(value)


def _classes(name: str, values: list[str]) -> dict[str, np.ndarray]:
    lists = {value: _split(value) for value in set(values)}
    distinct = {value.lower(): {part.lower() for part in own} for value, own in lists.items()}
    uses = Counter(part for parts in distinct.values() for part in parts)
    # "Arts, culture" is one class, unless "arts" or "culture" also occurs in another way.
    several = any(count > 1 for count in uses.values())
    rows = [lists[value] if several else [value] * bool(value) for value in values]
    spellings: dict[str, str] = {}
    for spelling, _ in Counter(part for own in rows for part in own).most_common():
        spellings.setdefault(spelling.lower(), spelling)
    if len(spellings) > MAX_LABELS:
        raise InputError(
            f"The column {name} has {len(spellings):,} different labels, and the limit is "
            f"{MAX_LABELS}. Name the label column with --label."
        )
    targets = {key: np.zeros(len(rows)) for key in sorted(spellings)}
    for row, own in enumerate(rows):
        for part in own:
            targets[part.lower()][row] = 1
    if not several:
        for column in targets.values():
            column[[not own for own in rows]] = np.nan
    return {spellings[key]: column for key, column in targets.items()}


def _split(value: str) -> list[str]:
    return [name for part in _SEPARATOR.split(value) if (name := part.strip("[]'\" "))]


@lru_cache(10_000)
def tidy(cell: str) -> str:
    """A cell without padding, a closing full stop, a needless `.0` or a mark for "missing"."""
    value = " ".join(unicodedata.normalize("NFKC", cell).split()).rstrip(".")
    whole = _WHOLE.fullmatch(value)
    return whole[1] if whole else "" if value.lower() in _UNLABELLED else value


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").split()).lower()
