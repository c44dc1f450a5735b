"""Decide which row of a table is the header, and which column holds which field."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tweetspacy.errors import InputError
from tweetspacy.readers.base import NotTweetsError, Source
from tweetspacy.readers.dates import is_date
from tweetspacy.readers.fields import HINTS, MARKUP, MISSING, OTHER_THINGS, SENTIMENT140
from tweetspacy.readers.names import LOOSE_NAMES, TEXT_NAMES, fold, names_for
from tweetspacy.readers.tables import TITLE_ROWS, column_names, count_filled, find_header

# In these, a later column stands in for an empty cell. A row number must never stand in for an id.
_FALLING_BACK = ("text", "original", "original_id", "country", "place")
_BYLINE = re.compile(r".*\n@\w+\n·\n.{1,20}$")  # Scweet's `Text` is the line above the tweet.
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


def find_layout(sample: list[list[str]], given: Mapping[str, str], source: Source) -> Layout:
    """The layout of a table that starts with these rows. `given` has the user's columns."""
    header = _header(sample, given)
    body = sample[header + 1 :]
    names = column_names(sample[header], body) if header >= 0 else _names_by_content(body)
    values = [
        [cell for row in body if at < len(row) and (cell := row[at].strip()) not in MISSING]
        for at in range(len(names))
    ]
    folded = [fold(name) for name in names]
    nested = [
        (name, at)
        for at, name in enumerate(folded)
        if name in names_for(given).branches and any(value[0] == "{" for value in values[at])
    ]
    columns = _by_name(folded, values, given, {at for name, at in nested if name not in TEXT_NAMES})
    located = {field: _locate(column, names) for field, column in given.items() if column}
    columns |= {field: [at] for field, at in located.items() if at is not None}
    for field in HINTS:
        if field not in columns and field not in given:
            columns |= _by_hint(field, names, values, {ats[0] for ats in columns.values()})
    found = f"Found: {', '.join(map(_short, (names if header >= 0 else sample[0])[:60]))}."
    if "text" not in given and not _has_tweets(columns, folded, header >= 0, source.named):
        raise NotTweetsError(
            f"{source.name}: no column looks like the tweets' text. {found} "
            "Name it, or give its number, with --text-column."
        )
    for field in sorted(located.keys() - columns.keys(), key=lambda field: field != "text"):
        raise (NotTweetsError if field == "text" else InputError)(
            f"{source.name} has no column {given[field]!r} for --{field}-column. {found}"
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


def _by_name(
    folded: list[str], values: list[list[str]], given: Mapping[str, str], nested: set[int]
) -> dict[str, list[int]]:
    """Each field's columns, best first."""
    ranked = sorted(
        (_is_poor(field, values[at]), rank, at, field)
        for at, name in enumerate(folded)
        for field, rank in names_for(given).fields.get(name, {}).items()
        if field not in given and at not in nested and _fits(field, name, values[at])
    )
    columns: dict[str, list[int]] = {}
    for *_, at, field in ranked:
        columns.setdefault(field, []).append(at)
    return columns


def _is_poor(field: str, values: list[str]) -> bool:
    """Whether a column with a worse name would do better: this is empty, or has no handles."""
    if field == "author" and values:
        return any(" " in value for value in values) or all(map(str.isdigit, values))
    return field not in _FALLING_BACK and not values


def _has_tweets(
    columns: dict[str, list[int]], folded: list[str], headed: bool, named: bool
) -> bool:
    """In a folder, a column such as `comment` needs the rest of a tweet beside it."""
    if "text" not in columns:
        return False
    name = folded[columns["text"][0]]
    plain = headed and ("tweet" in name or name in TEXT_NAMES - LOOSE_NAMES)
    return named or plain or len(columns.keys() & {"id", "date", "author"}) > headed


def _fallbacks(field: str, columns: list[int], folded: list[str]) -> list[int]:
    if field == "kind":
        return columns
    if field == "text":
        return columns[:1] + [at for at in columns[1:] if folded[at].endswith("text")][:2]
    return columns if field in _FALLING_BACK else columns[:1]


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
    if field in ("text", "plain_text") and _mostly(_BYLINE.match, values):
        return False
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
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name.partition("(")[0]).lower().strip()
        hinted = re.search(HINTS[field], words) and not re.search(OTHER_THINGS, words)
        if hinted and at not in taken and _mostly(test, values[at]):
            found.append(at)
    return {field: found} if len(found) == 1 else {}


def _locate(column: str, names: list[str]) -> int | None:
    if column in names:
        return names.index(column)
    for at, name in enumerate(names):
        if fold(name) == fold(column):
            return at
    return int(column) - 1 if column.isdecimal() and 1 <= int(column) <= len(names) else None


def _short(cell: str) -> str:
    return cell if len(cell) <= 40 else cell[:39] + "…"
