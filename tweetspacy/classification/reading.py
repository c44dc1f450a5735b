"""Labelled texts from tables, spaCy-style JSON Lines and the WNUT-2020 files."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from tweetspacy import readers
from tweetspacy.components.classifier.examples import INFORMATIVE, MAX_LABELS, Labelled
from tweetspacy.errors import InputError

TEXT_COLUMNS = ("full text", "text", "tweet text", "tweet", "content", "message", "body", "post")
LABEL_COLUMNS = ("label", "labels", "class", "category", "categories", "target")

_ANSWERS = dict.fromkeys(("1", "yes", "y", "true", "x", "informative"), 1.0)
_ANSWERS |= dict.fromkeys(("0", "no", "n", "false", "uninformative"), 0.0)
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null")
_PROBABILITY = re.compile(r"0?[.,]\d+|\d(\.\d+)?e-\d+")
_WHOLE = re.compile(r"(-?\d+)([.,]0+)?([eE]\+?0+)?")
_SEPARATOR = re.compile("[,;|]")
_WNUT_ROW = re.compile(rb"\d+\t([^\t]*)\t(UN)?INFORMATIVE")
_FLAGS = ("retweet", "verified", "truncated", "favorited", "count", "likes", "replies", "quote")


class Row(NamedTuple):
    """One text, and its label cells by column."""

    place: str
    text: str
    cells: dict[str, str]


def read_labelled(
    paths: str | Path | Iterable[str | Path], text: str | None = None, labels: Sequence[str] = ()
) -> Labelled[str]:
    """The labelled texts of some files. `text` and `labels` name columns, if the usual ones fail.

    A label column holds yes or no, probabilities, one class a row, or a list such as `a; b`.
    """
    files = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    rows = [row for path in files for row in _rows(path, text, labels) if row.text.strip()]
    columns: dict[str, str] = {}
    for row in rows:
        for name in row.cells:
            columns.setdefault(_plain(name), name.strip())
    cells = [{_plain(name): _tidy(cell) for name, cell in row.cells.items()} for row in rows]
    targets: dict[str, np.ndarray] = {}
    for key, name in columns.items():
        values = [own.get(key, "") for own in cells]
        found = _column(name, values, [row.place for row in rows])
        qualify = len(columns) > 1 and len(found) > 1
        targets |= {f"{name}={label}" if qualify else label: own for label, own in found.items()}
    if not targets:
        raise InputError(f"No text with a label in {', '.join(map(str, files))}.")
    data = Labelled([row.text for row in rows], tuple(targets), np.stack([*targets.values()], 1))
    return data.take(np.flatnonzero(data.known))


def _rows(path: Path, text: str | None, labels: Sequence[str]) -> Iterable[Row]:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the labelled files in it.")
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        return _json_rows(path, text or "text")
    return _wnut_rows(path) or _table_rows(path, text, labels)


def _json_rows(path: Path, text: str) -> Iterator[Row]:
    for number, line in enumerate(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        if line.strip():
            try:
                record = orjson.loads(line)
                cells = {label: str(value) for label, value in record["cats"].items()}
                yield Row(f"{path}, line {number}", record[text] or "", cells)
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise InputError(
                    f'{path}, line {number}: expected {{"{text}": ..., "cats": {{label: 0 to 1}}}}.'
                ) from error


def _wnut_rows(path: Path) -> list[Row]:
    """The rows of a WNUT-2020 Task 2 file, which has no quoting and may have no header."""
    if path.suffix.lower() != ".tsv":
        return []
    lines = path.read_bytes().removeprefix(b"Id\tText\tLabel").splitlines()
    found = {n: _WNUT_ROW.fullmatch(line) for n, line in enumerate(lines, 1) if line}
    rows = [
        Row(f"{path}, line {n}", own[1].decode(errors="replace"), {INFORMATIVE: str(not own[2])})
        for n, own in found.items()
        if own
    ]
    return rows if len(rows) == len(found) else []


def _table_rows(path: Path, text: str | None, labels: Sequence[str]) -> list[Row]:
    table = list(readers.read_table(path))
    if not table:
        return []
    header = {_plain(name): name for name in table[0][1]}

    def column(wanted: Iterable[str]) -> str | None:
        return next((header[name] for name in map(_plain, wanted) if name in header), None)

    def missing(what: str, option: str) -> InputError:
        return InputError(
            f"{path} has no {what}. Its columns are: {', '.join(header.values())}. "
            f"Name one with {option}."
        )

    text_column = column([text] if text else TEXT_COLUMNS)
    if text_column is None:
        raise missing(f"column {text!r}" if text else "text column", "--text")
    table = [(n, row) for n, row in table if row[text_column].strip()]
    chosen = []
    for name in labels:
        if (found := column([name])) is None:
            raise missing(f"column {name!r}", "--label")
        chosen.append(found)
    if not chosen and (usual := column(LABEL_COLUMNS)):
        chosen = [usual]
    chosen = chosen or [name for name in header.values() if _looks_like_label(name, table)]
    if not chosen:
        raise missing("label column", "--label")
    return [
        Row(f"{path}, line {n}", row.get(text_column, ""), {c: row.get(c, "") for c in chosen})
        for n, row in table
    ]


def _looks_like_label(name: str, table: Sequence[tuple[int, dict[str, str]]]) -> bool:
    """Whether a column is mostly yes and no, and is no flag or count that came with the tweets."""
    values = [value.lower() for _, row in table if (value := _tidy(row.get(name, "")))]
    odd = [value for value in values if _answer(value) is None]
    if any(map(str.isdigit, odd)) or any(flag in name.lower() for flag in _FLAGS):
        return False
    return len(odd) <= max(1, 0.1 * len(values)) and any(value in _ANSWERS for value in values)


def _column(name: str, values: list[str], places: list[str]) -> dict[str, np.ndarray]:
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
            f"{places[odd[0]]}: {name} is {values[odd[0]]!r}, where the other rows have yes, no or "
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


def _tidy(cell: str) -> str:
    """A cell without padding, a closing full stop, a needless `.0` or a mark for "missing"."""
    value = " ".join(unicodedata.normalize("NFKC", cell).split()).rstrip(".")
    whole = _WHOLE.fullmatch(value)
    return whole[1] if whole else "" if value.lower() in _MISSING else value


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").split()).lower()
