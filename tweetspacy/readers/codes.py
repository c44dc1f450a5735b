"""Read a coded sheet, with a column, a file or a `coder` value for each coder."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tweetspacy.errors import InputError
from tweetspacy.readers.fields import MISSING
from tweetspacy.readers.tables import read_table
from tweetspacy.values.fields import Field, Role

COLUMNS = ("id", "text", "label")

_LABEL_COLUMN = re.compile(r"label|^(code|rater|annotator)")
_CODER_COLUMNS = ("coder", "rater", "annotator")
_SPELLINGS = {"1": "yes", "1.0": "yes", "true": "yes", "0": "no", "0.0": "no", "false": "no"}


class Answer(NamedTuple):
    """One filled cell."""

    place: str
    """The file and line, for messages."""
    id: str
    text: str | None
    coder: str
    labels: tuple[str, ...]


def read_answers(
    path: str | Path, field: Field, labels: Sequence[str], exported: Collection[str]
) -> Iterator[Answer]:
    """The answers in a sheet. A column named as one of the `exported` fields is not a coder's."""
    rows = [
        (line, {n.lower(): c.strip() for n, c in row.items()}) for line, row in read_table(path)
    ]
    names = list(rows[0][1]) if rows else []
    if "id" not in names:
        raise InputError(f"{path} has no rows under a column `id`, as `tweetspacy sample` writes.")
    by = next((name for name in names if name in _CODER_COLUMNS), None)
    skipped = {by, *map(str.lower, exported)}
    columns = [
        name
        for name in names
        if name == "label"
        or (name not in skipped and _is_coders(name, [row[name] for _, row in rows], field, labels))
    ]
    if not columns:
        raise InputError(f"{path} has no column `label`. It has: {', '.join(names)}.")
    for line, row in rows:
        place = f"{path}, line {line}"
        for column in columns:
            if (found := _parsed(row[column], field, labels)) is not None:
                coder = " ".join((str(path), column, row[by].lower() if by else ""))
                yield Answer(place, row["id"], row.get("text"), coder, found)
            elif row[column] not in MISSING:
                several = ", or none; put commas between several" * (field.role == Role.SET)
                raise InputError(
                    f"{place}: {row[column]!r} is not a label. "
                    f"Choose from: {', '.join(labels)}{several}."
                )


def is_blank(path: Path) -> bool:
    """Whether a file is a sheet in which nobody has written."""
    try:
        return all(list(row) == [*COLUMNS] and not row["label"] for _, row in read_table(path))
    except InputError:
        return False


def _is_coders(name: str, cells: Sequence[str], field: Field, labels: Sequence[str]) -> bool:
    """Whether a column is mostly labels. Yes and no need a coder's heading too."""
    filled = [cell for cell in cells if cell not in MISSING]
    fitting = sum(_parsed(cell, field, labels) is not None for cell in filled)
    is_named = field.role != Role.PROBABILITY or bool(_LABEL_COLUMN.search(name))
    return is_named and fitting > len(filled) / 2


def _parsed(cell: str, field: Field, labels: Sequence[str]) -> tuple[str, ...] | None:
    if label := _meant(cell, labels):
        return (label,)
    if field.role != Role.SET or not cell:
        return None
    parts = [_meant(part.strip(), labels) for part in re.split("[,;|+/]", cell) if part.strip()]
    if parts and all(parts):
        return tuple(dict.fromkeys(filter(None, parts)))
    return () if cell.lower() == "none" else None


def _meant(cell: str, labels: Sequence[str]) -> str | None:
    """The label that a cell spells in any letter case, or the only one that starts so."""
    word = cell.casefold()
    for label in labels:
        if label.casefold() in (word, _SPELLINGS.get(word)):
            return label
    started = [label for label in labels if label.casefold().startswith(word)]
    return started[0] if len(started) == 1 and word.isalpha() and cell not in MISSING else None
