"""JSON values from a file of any size: JSON Lines, arrays, or objects one after another.

Arrays go through the standard decoder an element at a time. Streaming parsers in C give up on
the whole array at half an emoji or a NaN, and real exports have both.
"""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import orjson

from tweetspacy.errors import InputError
from tweetspacy.readers.base import MAX_RECORD, MAX_TEXT, MEND, TOO_LARGE, DamagedError, Source
from tweetspacy.readers.fields import CONTAINERS
from tweetspacy.values.records import Reject

Located = tuple[str, int, Any]
"""A unit such as `line`, a number, and the value there or a Reject."""

SCRIPT = re.compile(r"\s*(?:window\.YTD\.(\w+)\.part\d+|Grailbird\.data\.(tweets)\w*)\s*=")
_START = re.compile(r'\s*(\{\s*["}]|\[\s*[{\["\]])')
_GAP = re.compile(r"[\s,:;\x00\x1e\ufeff]*")
_TOO_DEEP = "it is nested many thousands of levels deep"
_CHUNK = 1 << 18
_decode = json.JSONDecoder(strict=False).raw_decode


def is_json(source: Source) -> bool:
    if SCRIPT.match(source.sample) or source.suffix in (".json", ".jsonl", ".ndjson"):
        return True
    if source.suffix in (".ipynb", ".geojson", ".map"):
        return False
    # A stream's log may open with a status line or the end of a record.
    later = (
        source.suffix not in (".csv", ".tsv", ".md")
        and len(re.findall(r'(?m)^\{".*\}\r?$', source.sample))
        > len(source.sample.strip().splitlines()) / 4
    )
    return bool(_START.match(source.sample)) or later


def read_json(source: Source) -> Iterator[Located]:
    """The file's records, with a Reject for each that is malformed."""
    try:
        if _has_lines(source):
            with source.text("surrogateescape") as stream:
                yield from _lines(stream)
        else:
            with source.text() as stream:
                yield from _Document(stream, source).values()
    except UnicodeError as error:
        raise source.wrong_encoding(error) from None


def _has_lines(source: Source) -> bool:
    if source.head.startswith((b"\xff\xfe", b"\xfe\xff")) and not source.encoding:
        return False  # So that the error is about the encoding, and not about each line.
    opening = source.sample.lstrip()
    if SCRIPT.match(opening) or re.match(r'\[\s*[{\["\]]', opening):
        return False
    first, *rest = re.split(r"[\r\n]+", opening, maxsplit=2)
    if not opening.startswith("{"):
        return True
    if not rest:
        return False
    return first.rstrip(" ,").endswith("}") or (rest[0][:1] == "{" and first.rstrip()[-1] != "[")


def _lines(stream: IO[str]) -> Iterator[Located]:
    read = partial(stream.readline, MAX_RECORD)
    for number, line in enumerate(iter(read, ""), 1):
        if len(line) == MAX_RECORD:
            yield "line", number, Reject(f"line {number}", f"it is {TOO_LARGE}", line[:MAX_TEXT])
            while line and line[-1] not in "\r\n":
                line = read()
        elif not line.isspace():
            try:
                yield "line", number, orjson.loads(line)
            except orjson.JSONDecodeError:
                yield from (("line", number, value) for value in _lenient(line, number))


def _lenient(line: str, number: int) -> Iterator[Any]:
    """The values of a line with half an emoji, a NaN, or several objects."""
    at = 0
    try:
        line = line.encode(errors="surrogateescape").decode(errors=MEND)
        while (at := _skip(line, at)) < len(line):
            value, at = _decode(line, at)
            if not isinstance(value, dict | list):
                raise ValueError("it starts in the middle of a record")
            yield value
    except UnicodeError:
        yield Reject(f"line {number}", "it is not UTF-8; pass the file's --encoding", line)
    except (ValueError, RecursionError) as error:
        yield Reject(f"line {number}", _reason(error), line.rstrip())


def _skip(text: str, at: int) -> int:
    return _GAP.match(text, at).end()  # type: ignore[union-attr]


def _reason(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    return f"it is not valid JSON ({str(getattr(error, 'msg', error)).removesuffix(' at')})"


class _TooLargeError(Exception):
    pass


class _Document:
    """A window that slides over JSON text."""

    def __init__(self, stream: IO[str], source: Source) -> None:
        self._stream, self._source = stream, source
        self._text, self._at, self._count = "", 0, 0
        self._damage: DamagedError | None = None

    def values(self) -> Iterator[Located]:
        self._fill(_CHUNK)
        if script := SCRIPT.match(self._text):
            self._at = script.end()
        try:
            while opening := self._peek():
                if opening == "[":
                    yield from self._array()
                    continue
                try:
                    yield self._record()
                except _TooLargeError:
                    yield from self._wrapper(depth=0)
        except _TooLargeError:
            raise self._refusal(f"it is {TOO_LARGE}") from None
        if self._damage:
            raise self._damage

    def _array(self) -> Iterator[Located]:
        self._at += 1
        while (opening := self._peek()) not in ("]", ""):
            yield self._record()
        if not opening and self._text:
            self._source.notes.append(f"{self._source.name} ends before its list is closed.")
        self._at += 1

    def _wrapper(self, depth: int) -> Iterator[Located]:
        """Stream the lists of an object too large to hold, such as {"tweets": [...]}."""
        if self._peek() != "{" or depth > 3:
            raise _TooLargeError
        self._at += 1
        before = self._count
        while self._peek() not in ("}", ""):
            key = self._value()
            if self._peek() == "[" and key in CONTAINERS:
                yield from self._array()
                continue
            if key == "includes":
                self._source.notes.append(
                    f"{self._source.name} is one page {TOO_LARGE}, so its includes were not used."
                )
            try:
                self._value()
            except _TooLargeError:
                yield from self._array() if self._peek() == "[" else self._wrapper(depth + 1)
        if self._count == before:
            raise _TooLargeError
        self._at += 1

    def _record(self) -> Located:
        try:
            value = self._value()
        except InputError as error:
            if not isinstance(error.__cause__, ValueError):
                raise
            value = self._pass_over(error)
        self._count += 1
        return "record", self._count, value

    def _value(self) -> Any:
        while True:
            try:
                value, end = _decode(self._text, self._at)
                if end < len(self._text) or not self._fill(_CHUNK):
                    self._at = end
                    return value
            except RecursionError:
                raise self._refusal(_TOO_DEEP) from None
            except json.JSONDecodeError as error:
                held = len(self._text) - self._at
                if _ran_out(error) and held >= MAX_RECORD:
                    raise _TooLargeError from None
                if not (_ran_out(error) and self._fill(min(held + _CHUNK, MAX_RECORD - held))):
                    raise self._refusal(_reason(error)) from error

    def _pass_over(self, refusal: InputError) -> Reject:
        """Go on from the next line that is indented as this record is, or from the file's end."""
        error = refusal.__cause__
        assert isinstance(error, json.JSONDecodeError)
        if len(self._text) - self._at < _CHUNK:
            self._fill(_CHUNK)
        indent = re.search(r"\n *\Z", self._text[max(self._at - 80, 0) : self._at])
        end = self._text.find(indent[0] + "{", self._at) if indent else -1
        if end < 0:
            last = indent and len(self._text) - self._at < _CHUNK
            if not (last or _ran_out(error)):
                raise refusal
            end = len(self._text)
        record = self._text[self._at : end]
        self._at = end
        if end == len(self._text):
            self._text, self._at = "", 0
        return Reject(f"record {self._count + 1}", _reason(error), record)

    def _peek(self) -> str:
        while (at := _skip(self._text, self._at)) >= len(self._text):
            self._at = len(self._text)
            if not self._fill(_CHUNK):
                return ""
        self._at = at
        return self._text[at]

    def _fill(self, size: int) -> bool:
        """Read on, keeping enough of what went before to see a record's indent."""
        parts, wanted = [], size
        try:
            # Small reads lose little when the compressed stream is cut off.
            while wanted > 0 and not self._damage and (part := self._stream.read(4096)):
                parts.append(part)
                wanted -= len(part)
        except DamagedError as error:
            self._damage = error
        if parts:
            dropped = max(self._at - 80, 0)
            self._text, self._at = self._text[dropped:] + "".join(parts), self._at - dropped
        return bool(parts)

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"{self._source.name}, record {self._count + 1}: {reason}.")


def _ran_out(error: json.JSONDecodeError) -> bool:
    """Whether more text might put this error right."""
    return error.msg.startswith("Unterminated") or error.pos >= len(error.doc) - 12
