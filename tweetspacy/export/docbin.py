"""Export as spaCy's `DocBin`, in the layout that https://spacy.io/api/docbin documents.

`DocBin` itself holds every Doc in memory, several times over while it is saved. Here each part of
the file gathers on disk, and no Doc is built.
"""

import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache
from tempfile import TemporaryFile
from typing import IO, Any

from tweetspacy.errors import InputError
from tweetspacy.export.formats import TOKENS, Row, Table
from tweetspacy.export.tokens import entities, locate, sentence_starts
from tweetspacy.store.tokens import CACHED_TOKENS, Token
from tweetspacy.text.rewriting import Span
from tweetspacy.values.fields import Field, Role

_ATTRS = ("ORTH", "NORM", "LEMMA", "POS", "TAG", "ENT_IOB", "ENT_TYPE", "SENT_START")
_pack_word, _pack_place = struct.Struct("5Q").pack, struct.Struct("QQq").pack
_UNKNOWN, _INSIDE, _OUTSIDE, _BEGINS = range(4)
_BYTES, _LISTS = ("tokens", "spaces", "lengths"), ("cats", "flags", "span_groups", "user_data")
_BYTES_MARK, _LIST_MARK, _LARGEST_PART = b"\xc6", b"\xdd", 2**31 - 1  # From msgpack.
_CHUNK = 1 << 20


def write_docbin(table: Table, stream: IO[bytes]) -> None:
    """A Doc a tweet, with its fields as user data."""
    from spacy.attrs import IDS
    from spacy.strings import get_string_id
    from srsly.msgpack import Packer

    pack = Packer(use_bin_type=True).pack  # Making one reads every package's entry points.
    with ExitStack() as stack:
        parts = {
            name: stack.enter_context(TemporaryFile()) for name in (*_BYTES, *_LISTS, "strings")
        }
        strings = docs = 0

        @lru_cache(CACHED_TOKENS)
        def string_id(text: str | None) -> int:
            nonlocal strings
            strings += 1  # A string may be listed twice.
            parts["strings"].write(pack(text or ""))
            return get_string_id(text or "")

        word = lru_cache(CACHED_TOKENS)(lambda token: _pack_word(*map(string_id, token)))
        place = lru_cache(lambda iob, label, start: _pack_place(iob, string_id(label), start))
        scores, flags = _Scores(table.fields), pack({"has_unknown_spaces": False})
        for row in table.rows:
            tokens, spans, spaces = _with_whitespace(row["text"], row.pop(TOKENS))
            cells = zip(
                map(word, tokens), map(place, *_places(row, spans), strict=True), strict=True
            )
            parts["tokens"].write(b"".join([first + rest for first, rest in cells]))
            parts["spaces"].write(bytes(spaces))
            parts["lengths"].write(struct.pack("i", len(tokens)))
            parts["cats"].write(pack(scores.cats(row)))
            parts["flags"].write(flags)
            parts["span_groups"].write(pack(b""))
            parts["user_data"].write(pack(pack(scores.user_data(row))))
            docs += 1
            if parts["tokens"].tell() > _LARGEST_PART:
                raise InputError(
                    f"A DocBin cannot hold more than {docs:,} of these tweets. Filter."
                )
        head = {"version": "0.1", "attrs": [int(IDS[name]) for name in _ATTRS]}
        sizes = dict.fromkeys(_LISTS, docs) | {"strings": strings}
        compressor = zlib.compressobj(1)
        for chunk in _message(pack, head, parts, sizes):
            stream.write(compressor.compress(chunk))
        stream.write(compressor.flush())


def _message(
    pack: Any, head: dict[str, Any], parts: Mapping[str, IO[bytes]], sizes: dict[str, int]
) -> Iterator[bytes]:
    """One msgpack map of `head` and `parts`. A part is a list if `sizes` has it, and else bytes."""
    yield bytes([0x80 + len(head) + len(parts)])
    yield from (pack(name) + pack(value) for name, value in head.items())
    for name, part in parts.items():
        mark, size = (_LIST_MARK, sizes[name]) if name in sizes else (_BYTES_MARK, part.tell())
        yield pack(name) + mark + struct.pack(">I", size)
        part.seek(0)
        while chunk := part.read(_CHUNK):
            yield chunk


class _Scores:
    """Puts a row's scores where the components put them on a Doc."""

    def __init__(self, fields: Sequence[Field]) -> None:
        results = [field for field in fields if field.type is float and field.owner != "input"]
        self._cats = [f.name for f in results if f.role == Role.PROBABILITY and not f.detail_of]
        self._groups: dict[str, dict[str, str]] = {}
        for field in results:
            if group := field.detail_of:
                self._groups.setdefault(group, {})[field.name.removeprefix(f"{group}_")] = (
                    field.name
                )

    def cats(self, row: Row) -> dict[str, float]:
        return {name.upper(): row[name] for name in self._cats if row[name] is not None}

    def user_data(self, row: Row) -> dict[Any, Any]:
        data: dict[Any, Any] = {name: value for name, value in row.items() if value is not None}
        del data["text"]
        for group, names in self._groups.items():
            if values := {label: data[name] for label, name in names.items() if name in data}:
                data["._.", group, None, None] = values  # Where spaCy keeps `doc._.GROUP`.
        return data


def _with_whitespace(
    text: str, stored: Sequence[Token]
) -> tuple[list[Token], list[Span], list[bool]]:
    """The tokens as spaCy has them, their places, and whether each owns a space."""
    tokens: list[Token] = []
    spans, spaces, done = [], [], 0
    for token, (start, end) in zip(
        [*stored, None], [*locate(text, stored), (len(text), 0)], strict=True
    ):
        if gap := text[done:start]:
            tokens.append((gap, gap, None, None, None))
            spans.append((done, start))
            spaces.append(False)
        if token:
            tokens.append(token)
            spans.append((start, end))
            spaces.append(text[end : end + 1] == " ")
            done = end + spaces[-1]
    return tokens, spans, spaces


def _places(row: Row, spans: Sequence[Span]) -> tuple[list[int], list[str], list[int]]:
    """Each token's `ENT_IOB`, entity label and `SENT_START`."""
    named, starts = entities(row, spans), sentence_starts(row, spans)
    iob, labels = [_UNKNOWN if named is None else _OUTSIDE] * len(spans), [""] * len(spans)
    for first, after, label in named or ():
        iob[first:after] = [_BEGINS] + [_INSIDE] * (after - first - 1)
        labels[first:after] = [label] * (after - first)
    firsts = [0 if starts is None else -1] * len(spans)
    for first in [0, *(starts or ())] if spans else ():
        firsts[first] = 1
    return iob, labels, firsts
