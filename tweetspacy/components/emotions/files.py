"""Read lexicon files: NRC and its translations, AFINN, VADER, Bing, and users' own."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile
from pathlib import Path

import orjson

from tweetspacy.components.emotions.lexicon import Lexicon
from tweetspacy.errors import InputError
from tweetspacy.readers.separators import split_lines
from tweetspacy.readers.textfile import numbered_lines
from tweetspacy.values.records import EMOTIONS

Row = tuple[int, list[str]]
Found = Iterator[tuple[int, str, dict[str, float]]]

# Bing Liu's lists are ASCII but for one Latin-1 letter.
_BING_FILES = ("positive-words.txt", "negative-words.txt")
_COMMENT = re.compile(r"(?:;+|#)(?: .*)?")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
_FLAGS = {"": 0.0, "false": 0.0, "no": 0.0, "true": 1.0, "yes": 1.0}
_TERM_HEADINGS = ("term", "terms", "word", "words", "token", "phrase")
_EMOTION_HEADINGS = ("emotion", "emotions", "sentiment", "category", "label", "affectdimension")
_WEIGHT_HEADINGS = ("weight", "score", "value", "intensity", "association")


def read_lexicon(path: Path, column: str | None = None) -> Lexicon:
    """A lexicon file, whose layout is told from its content. `column` names the terms' column."""
    if path.name.lower() in _BING_FILES:
        lines = list(enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1))
    else:
        lines = list(numbered_lines(path))
    lexicon = Lexicon()
    if path.suffix.lower() == ".json":
        try:
            lexicon = Lexicon.from_mapping(orjson.loads("\n".join(t for _, t in lines)), str(path))
        except orjson.JSONDecodeError as error:
            raise InputError(f"{path} is not valid JSON: {error}.") from error
    else:
        for line, term, weights in _entries(_rows(lines, path), path, column):
            lexicon.add(term, weights, f"{path}, line {line}")
    if not lexicon.entries:
        raise InputError(f"{path} holds no terms. Give rows of a term, an emotion and a weight.")
    return lexicon


def _rows(lines: Sequence[tuple[int, str]], path: Path) -> list[Row]:
    """The cells of the rows that hold any, without comments or the titles above a table."""
    delimiter, split = split_lines((e for e in lines if not _COMMENT.fullmatch(e[1])), path)
    rows = list(split)
    widths = [sum(map(bool, cells)) for _, cells in rows]
    if 2 * widths.count(1) > len(rows) and not any(_is_emotion(_cell(c, 1)) for _, c in rows):
        return [(number, [delimiter.join(filter(None, cells))]) for number, cells in rows]
    rows = list(dropwhile(lambda row: _is_title(row[1]), rows))
    used = sorted({i for _, cells in rows for i, cell in enumerate(cells) if cell})
    return [(number, [_cell(cells, i) for i in used]) for number, cells in rows]


def _is_title(cells: list[str]) -> bool:
    """Whether a row above a table is one cell, or prose that its commas divide."""
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 or all(" " in cell for cell in filled)


def _entries(rows: list[Row], path: Path, column: str | None) -> Found:
    if not rows:
        return iter(())
    first = rows[0][1]
    if len(first) == 1:
        return _word_list(rows, path)
    named = [i for i, cell in enumerate(first) if _is_emotion(cell)]
    # Under a heading that names an emotion come weights. Under a term's emotion come emotions.
    is_heading = named and not any(map(_NUMBER.fullmatch, first))
    if (
        is_heading
        and _column_of(rows[1:], _is_emotion, named) is None
        and any(_cell(cells, i) for _, cells in rows[1:] for i in named)
    ):
        return _wide(rows, named, path, column)
    if (at := _column_of(rows, _is_emotion, range(len(first))[::-1])) is not None:
        return _long(rows, at, path)
    if (at := _column_of(rows, _NUMBER.fullmatch, range(1, len(first)))) is not None:
        return _valences(rows, at, path)
    raise InputError(
        f"{path}, line {rows[0][0]}: no column holds scores or emotions ({', '.join(EMOTIONS)})."
    )


def _word_list(rows: list[Row], path: Path) -> Found:
    """Bing: a term a line, in a file named for the emotion."""
    emotions = set(re.findall("[a-z]+", path.name.lower())) & set(EMOTIONS)
    if len(emotions) != 1:
        raise InputError(
            f"{path} lists terms alone, so its name must hold one emotion, as in fear-words.txt. "
            "Or follow each term with a tab and its emotion."
        )
    for line, cells in rows[rows[0][1][0].lower() in _TERM_HEADINGS :]:
        yield line, cells[0], dict.fromkeys(emotions, 1.0)


def _wide(rows: list[Row], named: list[int], path: Path, column: str | None) -> Found:
    """NRC's translations: a row a term and a column an emotion."""
    (line, header), *body = rows
    others = {i: name for i, name in enumerate(header) if name and i not in named}
    asked = [i for i in others if column and others[i].lower().startswith(column.lower())]
    plain = [i for i in others if others[i].lower() in _TERM_HEADINGS]
    translated = [i for i in others if not others[i].lower().startswith("english")]
    choices = asked or plain or ([] if column else translated or list(others))
    if len(choices) != 1:
        raise InputError(
            f"{path}, line {line}: set `column` to the one that holds the terms: "
            f"{', '.join(others.values())}."
        )
    for line, cells in body:
        if term := _cell(cells, choices[0]):
            yield line, term, {header[i]: _weight(_cell(cells, i), path, line) for i in named}


def _long(rows: list[Row], at: int, path: Path) -> Found:
    """NRC: a term, an emotion and perhaps a weight. A translation comes after the English."""
    term_at, weight_at = (at - 1, at + 1) if at else (1, 2)
    header = [cell.lower() for cell in rows[0][1]]
    if not _is_emotion(header[at]) and not set(header).isdisjoint(
        _TERM_HEADINGS + _EMOTION_HEADINGS
    ):
        rows = rows[1:]
        term_at = next(
            (i for i, name in enumerate(header) if name in _TERM_HEADINGS and i > at), term_at
        )
        weight_at = next(
            (i for i, name in enumerate(header) if name in _WEIGHT_HEADINGS), weight_at
        )
    for line, cells in rows:
        emotion, weight = _cell(cells, at), _weight(_cell(cells, weight_at) or "1", path, line)
        yield line, _cell(cells, term_at), {emotion: weight}


def _valences(rows: list[Row], at: int, path: Path) -> Found:
    """AFINN and VADER: a term and a signed score."""
    for line, cells in rows[not _NUMBER.fullmatch(rows[0][1][at]) :]:
        score = _weight(_cell(cells, at), path, line)
        yield line, _cell(cells, at - 1), {"positive" if score > 0 else "negative": abs(score)}


def _column_of(
    rows: list[Row], test: Callable[[str], object], columns: Sequence[int]
) -> int | None:
    """The column in which the most cells pass a test, if half of those filled do."""
    passed = {i: sum(bool(test(_cell(cells, i))) for _, cells in rows) for i in columns}
    best = max(passed, key=passed.__getitem__)
    filled = sum(bool(_cell(cells, best)) for _, cells in rows)
    return best if 2 * passed[best] >= filled > 0 else None


def _cell(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _is_emotion(cell: str) -> bool:
    return cell.lower() in EMOTIONS


def _is_weight(cell: str) -> bool:
    return cell.lower() in _FLAGS or bool(_NUMBER.fullmatch(cell))


def _weight(cell: str, path: Path, line: int) -> float:
    if not _is_weight(cell):
        raise InputError(f"{path}, line {line}: {cell!r} is not a number.")
    return _FLAGS[cell.lower()] if cell.lower() in _FLAGS else float(cell.replace(",", "."))
