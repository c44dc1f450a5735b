"""Decide which row of a table is the header, and which column holds which field."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from tweetspacy.errors import InputError
from tweetspacy.readers.base import NotTweetsError, Source
from tweetspacy.readers.dates import is_date
from tweetspacy.readers.fields import (
    ADDRESSES,
    FLAGS,
    HINTS,
    LISTS,
    MARKUP,
    MISSING,
    OTHER_THINGS,
    SENTIMENT140,
)
from tweetspacy.readers.identifiers import STATUS_LINK
from tweetspacy.readers.language import language_code
from tweetspacy.readers.names import LOOSE_NAMES, TEXT_NAMES, fold, is_used_up, names_for
from tweetspacy.readers.tables import TITLE_ROWS, column_names, count_filled, find_header

# In these, a later column stands in for an empty cell. A row number must never stand in for an id.
_FALLING_BACK = ("text", "original", "retweet_of", "country", "place", "reposter")
_BYLINE = re.compile(r".*\n@\w+\n·\n.{1,20}$")  # Scweet's `Text` is the line above the tweet.
_LONG_ID = re.compile(r"\d{15,20}")
_EXACT = {
    "country": re.compile("[A-Z]{2}"),
    "lang": re.compile("[a-z]{2,3}"),
    **dict.fromkeys(("likes", "reposts", "followers"), re.compile(r"\d[\d,.]* ?[kKM]?")),
}
_NO_TEXT = frozenset({"", "NA", "NaN", "nan"})


class Column(NamedTuple):
    """A column to read."""

    name: str
    """Of its field, or its own."""
    at: int
    blanks: frozenset[str]
    """The cells that say nothing."""


@dataclass
class Layout:
    """How to read one table."""

    header: int
    """The header's place among the rows that are not empty, or -1."""
    names: list[str]
    cells: list[Column]
    """The columns that hold fields, each field's best one last."""
    flags: list[Column]
    others: list[Column]
    """The columns to keep under their own names."""
    nested: list[tuple[str, int]]
    """The columns whose cells are whole objects, each with its folded name."""
    constants: dict[str, Any]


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
    constants: dict[str, Any] = next(
        ({"markup": MARKUP[name]} for name in folded if name in MARKUP), {}
    )
    if "date" in columns and re.search("utc|gmt", folded[columns["date"][0]]):
        constants["zone"] = "UTC"
    if "links" in columns and values[columns["links"][0]]:
        constants["links"] = []
    blanks = _blanks(body, values)
    cells = [
        Column(field, at, _NO_TEXT if field in ("text", "plain_text") else blanks[at])
        for field, ats in columns.items()
        for at in reversed(_fallbacks(field, ats, folded))
    ]
    used = {
        at
        for field, at, _ in cells
        if is_used_up(names[at], field) and _is_kept_whole(field, values[at])
    }
    others = [
        Column(name if header >= 0 and name else f"column_{at + 1}", at, blanks[at])
        for at, name in enumerate(names)
        if at not in used
    ]
    if header < 0:
        others = [c if names[c.at].isdigit() else c._replace(name=names[c.at]) for c in others]
    flags = [column for column in cells if column.name in FLAGS]
    cells = [column for column in cells if column.name not in FLAGS]
    return Layout(header, names, cells, flags, others, nested, constants)


def _is_kept_whole(field: str, values: list[str]) -> bool:
    """Whether a field says all that its column does. `England` and `pt-BR` say more."""
    return field not in _EXACT or all(map(_EXACT[field].fullmatch, values))


def _blanks(body: list[list[str]], values: list[list[str]]) -> list[frozenset[str]]:
    """What each column writes for an unknown value. Among words, `None` is one more word."""
    with_na = {at for row in body for at, cell in enumerate(row) if cell == "NA"}
    blanks = []
    for at, known in enumerate(values):
        is_words = any(value.replace(" ", "").isalpha() for value in known)
        # North America or Namibia, unless the table writes NA in other columns too.
        is_codes = is_words and with_na <= {at} and all(v.isupper() and len(v) < 6 for v in known)
        blanks.append(MISSING.difference(["None"] * is_words, ["NA"] * is_codes))
    return blanks


def _by_name(
    folded: list[str], values: list[list[str]], given: Mapping[str, str], nested: set[int]
) -> dict[str, list[int]]:
    """Each field's columns, best first."""
    beside = set(folded)
    ranked = sorted(
        (_is_poor(field, values[at]), rank, at, field)
        for at, name in enumerate(folded)
        for field, rank in names_for(given).fields_of(name, beside).items()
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
    if field == "kind" or field in FLAGS:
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
    if field == "kind" or field in LISTS - {"versions"}:
        return not all(re.fullmatch(r"[\d.]+", value) for value in values)
    if field == "link":
        return _mostly(lambda value: "://" in value or STATUS_LINK.search(value), values)
    if field in ("reply_to", "retweet_of", "quote_of"):  # Some tools put a handle here.
        return _mostly(lambda value: re.search(r"\d{5}|://|^[\W\d]", value), values)
    if field in ("retweeted_author", "quoted_author", "reply_to_author"):
        return not any(" " in value for value in values)
    return True


def _by_hint(
    field: str, names: list[str], values: list[list[str]], taken: set[int]
) -> dict[str, list[int]]:
    """The one column whose name hints at the field and whose values agree, if there is one."""
    tests: dict[str, Callable[[str], object]] = {
        "text": _is_prose,
        "date": is_date,
        "link": STATUS_LINK.search,
        "lang": lambda value: len(value) < 20 and language_code(value),
    }
    test = tests.get(field, bool)
    other_things = OTHER_THINGS if field == "link" else f"{OTHER_THINGS}|{ADDRESSES}"
    found = []
    for at, name in enumerate(names):
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name.partition("(")[0]).lower().strip()
        hinted = re.search(HINTS[field], words) and not re.search(other_things, words)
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
