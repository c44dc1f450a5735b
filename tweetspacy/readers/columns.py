"""Decide which row of a table is the header, and which column holds which field."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tweetspacy.errors import InputError
from tweetspacy.readers.base import NotTweetsError
from tweetspacy.readers.dates import is_date
from tweetspacy.readers.fields import HINTS, MARKUP, MISSING, OTHER_THINGS, SENTIMENT140
from tweetspacy.readers.names import LOOSE_NAMES, TEXT_NAMES, fold, names_for
from tweetspacy.readers.tables import TITLE_ROWS, column_names, count_filled, find_header

# In these, a later column stands in for an empty cell. A row number must never stand in for an id.
_FALLING_BACK = ("text", "original", "original_id", "country", "place", "author")
_LONG_ID = re.compile(r"\d{15,20}")


@dataclass
class Layout:
    """How to read one table."""

    header: int
    """The header's place among the rows that are not empty, or -1."""
    names: list[str]
    cells: list[tuple[str, int]]
    """Each field and a column that holds it, the best column last."""
    nested: list[tuple[str, int]]
    """The columns whose cells are whole objects, each with its folded name."""
    constants: dict[str, str]


def find_layout(sample: list[list[str]], given: Mapping[str, str], file: str) -> Layout:
    """The layout of a table that starts with these rows. `given` has the user's columns."""
    header = _header(sample, given)
    body = sample[header + 1 :]
    names = column_names(sample[header], body) if header >= 0 else _names_by_content(body)
    values = [
        [cell for row in body if at < len(row) and (cell := row[at].strip()) not in MISSING]
        for at in range(len(names))
    ]
    folded = [fold(name) for name in names]
    known = names_for(given)
    ranked: dict[str, list[tuple[int, int]]] = {}
    nested = []
    for at, name in enumerate(folded):
        if name in known.branches and all(value[0] == "{" for value in values[at]):
            nested.append((name, at))
        if name not in known.branches or not any(value[0] == "{" for value in values[at]):
            for field, rank in known.fields.get(name, {}).items():
                if field not in given and _fits(field, name, values[at]):
                    # Of two columns, one that has values beats one with a better name.
                    unused = field not in _FALLING_BACK and not values[at]
                    ranked.setdefault(field, []).append((rank + 1000 * unused, at))
    columns = {field: [at for _, at in sorted(found)] for field, found in ranked.items()}
    shown = list(map(_short, names if header >= 0 else sample[0]))
    for field, column in given.items():
        if column:
            columns[field] = [_locate(field, column, names, shown, file)]
    for field in HINTS:
        if field not in columns and field not in given:
            columns |= _by_hint(field, names, values, {ats[0] for ats in columns.values()})
    if "text" not in columns:
        raise NotTweetsError(
            f"{file}: no column looks like the tweets' text. Found: {', '.join(shown[:60])}. "
            "Name it, or give its number, with --text-column."
        )
    constants = next(({"markup": MARKUP[name]} for name in folded if name in MARKUP), {})
    if "date" in columns and re.search("utc|gmt", folded[columns["date"][0]]):
        constants["zone"] = "UTC"
    cells = [
        (field, at)
        for field, ats in columns.items()
        for at in reversed(_fallbacks(field, ats, folded))
    ]
    return Layout(header, names, cells, nested, constants)


def _fallbacks(field: str, columns: list[int], folded: list[str]) -> list[int]:
    if field == "kind":
        return columns
    if field == "text":
        return columns[:1] + [at for at in columns[1:] if folded[at].endswith("text")][:2]
    return columns if field in _FALLING_BACK and field != "author" else columns[:1]


def _header(sample: list[list[str]], given: Mapping[str, str]) -> int:
    """The row with the most known names, a text column among them. -1 if there is no header."""
    known = names_for(given).fields
    wanted = {fold(given["text"])} if "text" in given else TEXT_NAMES
    usual = find_header(sample)
    best, best_count = usual, 0
    for at, cells in enumerate(sample[:TITLE_ROWS]):
        names = set(map(fold, cells))
        count = len(names & known.keys())
        wide = 2 * count_filled(cells) > count_filled(sample[usual])
        named = names & wanted and not given.get("text", "").isdigit()
        if named and wide and count > best_count and (at <= usual or count > 1):
            best, best_count = at, count
    if best_count or not any(map(_is_data, sample[usual])):
        return best
    return -1


def _is_data(cell: str) -> bool:
    cell = cell.strip()
    return bool(_LONG_ID.fullmatch(cell)) or len(cell.split()) > 5 or (
        len(cell) > 5 and is_date(cell)
    )  # fmt: skip


def _names_by_content(rows: list[list[str]]) -> list[str]:
    """Names for a table without a header. A column in doubt gets only its number."""
    width = max(map(len, rows))
    first = rows[0]
    if len(first) == 6 and first[0] in "024" and first[1].isdigit() and is_date(first[2]):
        return list(SENTIMENT140)
    values = [[row[at].strip() for row in rows if at < len(row)] for at in range(width)]
    names = [str(at + 1) for at in range(width)]
    tests: dict[str, Callable[[str], object]] = {
        "id": _LONG_ID.fullmatch,
        "date": lambda value: not value.isdigit() and is_date(value),
        "text": lambda value: len(value.split()) > 2,
    }
    for field, test in tests.items():
        fitting = [at for at in range(width) if names[at].isdigit() and _mostly(test, values[at])]
        if len(fitting) == 1:
            names[fitting[0]] = field
    return names


def _mostly(test: Callable[[str], object], values: list[str]) -> bool:
    return 2 * sum(bool(test(value)) for value in values[:20]) > len(values[:20])


def _is_prose(value: str) -> bool:
    return (" " in value or not value.isascii()) and not is_date(value)


def _fits(field: str, name: str, values: list[str]) -> bool:
    """Whether the values bear a name out. `Tweets` may be a count, and `Time` a duration."""
    if not values:
        return True
    if field == "text":
        if name in LOOSE_NAMES:
            return any(map(_is_prose, values)) or _mostly(lambda value: value[0] in "#@", values)
        return name == "text" or not all(value.isdigit() for value in values)
    if field == "date":
        return name not in ("time", "day", "data") or any(map(is_date, values[:20]))
    if field == "kind":
        return not all(value.isdigit() for value in values)
    return True


def _by_hint(
    field: str, names: list[str], values: list[list[str]], taken: set[int]
) -> dict[str, list[int]]:
    """The one column whose name hints at the field and whose values agree, if there is one."""
    test = {"text": _is_prose, "date": is_date}.get(field, bool)
    found = []
    for at, name in enumerate(names):
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).lower().strip()
        hinted = re.search(HINTS[field], words) and not re.search(OTHER_THINGS, words)
        if hinted and at not in taken and _mostly(test, values[at]):
            found.append(at)
    return {field: found} if len(found) == 1 else {}


def _locate(field: str, column: str, names: list[str], shown: list[str], file: str) -> int:
    if column in names:
        return names.index(column)
    for at, name in enumerate(names):
        if fold(name) == fold(column):
            return at
    if column.isdecimal() and 1 <= int(column) <= len(names):
        return int(column) - 1
    raise (NotTweetsError if field == "text" else InputError)(
        f"{file} has no column {column!r} for --{field}-column. Found: {', '.join(shown[:60])}."
    )


def _short(cell: str) -> str:
    return cell if len(cell) <= 40 else cell[:39] + "…"
