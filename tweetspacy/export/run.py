"""Choose the fields, the rows and the format, and replace the output only once it is complete."""

import codecs
import io
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

import orjson

from tweetspacy.errors import InputError, unknown
from tweetspacy.export.formats import TOKENS, Exporter, Row, Table
from tweetspacy.export.privacy import Privacy
from tweetspacy.plugins import registry
from tweetspacy.store import Store
from tweetspacy.store.annotations import require_annotated
from tweetspacy.store.fields import Catalogue, StoredField, catalogue
from tweetspacy.store.filters import EVERYTHING, TWEETS, Filter
from tweetspacy.store.outputs import replacing
from tweetspacy.store.tokens import token_reader
from tweetspacy.text.pseudonyms import Pseudonyms
from tweetspacy.text.terminal import inert
from tweetspacy.values.fields import Field, Role
from tweetspacy.values.records import EMOTIONS

_ALWAYS = (
    Field("words", int, Role.NUMBER),
    *(Field(name, float, Role.NUMBER) for name in (*EMOTIONS, "informative")),
    Field("normalized", str, Role.TEXT),
)
"""Columns that every export has, even where the pipeline leaves them empty."""
_FIRST = (
    *("id", "created_at", "author", "lang", "source", "location", "country", "is_retweet"),
    *("lang_source", "country_source", "text", *(field.name for field in _ALWAYS)),
)
_PROGRESS_STEP = 1000
_TOKENS = "(SELECT tokens FROM token_lists WHERE tweet = t.n)"


def export(
    store: Store,
    output: str | Path | IO[bytes],
    filters: Filter = EVERYTHING,
    *,
    format: str | None = None,
    pseudonym_key: bytes | None = None,
    keep: Iterable[str] = (),
    warn: Callable[[str], None] = warnings.warn,
    on_progress: Callable[[int, int | None], None] | None = None,
) -> int:
    """Write the tweets that pass the filters, with every field, and return their number.

    With a `pseudonym_key`, only what is known to be safe is written, and the fields in `keep`.
    """
    path = Path(output) if isinstance(output, str | Path) else None
    format = (format or (path.suffix.lstrip(".") if path else "csv")).lower()
    exporter = _exporter(format)
    if exporter.tokens or store.value("SELECT 1 FROM annotations"):
        require_annotated(store)
    fields = catalogue(store)
    chosen, named = _in_order(fields), [fields.find(name).name for name in keep]
    privacy = None
    if pseudonym_key is not None:
        privacy = Privacy(Pseudonyms(pseudonym_key), [stored.field for stored in chosen], named)
        chosen = [stored for stored in chosen if privacy.allows(stored.name)]
    selected, written = _select(store, chosen, filters, exporter.tokens), 0
    total = None if filters.settings() else store.db.table("tweets").count

    def rows() -> Iterator[Row]:
        nonlocal written
        for row in selected:
            written += 1
            if on_progress and not written % _PROGRESS_STEP:
                on_progress(written, total)
            yield privacy.apply(row) if privacy else row

    declared = [stored.field for stored in chosen]
    columns = {field.name: list if field.role == Role.SET else field.type for field in declared}
    opened: Any = replacing(store, path) if path else nullcontext(output)
    try:
        with opened as stream:
            exporter.write(Table(columns, rows(), declared, warn), _for(stream, exporter, format))
    except OSError as error:
        if not path or isinstance(error, BrokenPipeError):
            raise
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    if on_progress:
        on_progress(written, written)
    return written


def _exporter(format: str) -> Exporter:
    known = registry().claims("exporters")
    if format not in known:
        hint = " Name one with --format." + registry().failure_hint()
        raise InputError(unknown("export format", format, known) + hint)
    return registry().get("exporters", format)


def _in_order(fields: Catalogue) -> list[StoredField]:
    taken = {name.lower() for name in fields}
    empty = {field.name: StoredField(field, "NULL") for field in _ALWAYS if field.name not in taken}
    every = empty | dict(fields)
    return [every[name] for name in dict.fromkeys([*_FIRST, *every]) if name in every]


def _select(
    store: Store, chosen: Sequence[StoredField], filters: Filter, with_tokens: bool
) -> Iterator[Row]:
    """The rows. A filter that cannot be met is refused at once, before anything is written."""
    expressions = {stored.name: stored.sql for stored in chosen}
    sets = [stored.name for stored in chosen if stored.field.role == Role.SET]
    if with_tokens:
        expressions[TOKENS] = _TOKENS
    where, parameters = filters.condition(store)
    sql = f"SELECT {', '.join(expressions.values())} FROM {TWEETS} WHERE {where} ORDER BY t.n"
    read_tokens = token_reader(store)

    def decode(values: Sequence[Any]) -> Row:
        row = dict(zip(expressions, values, strict=True))
        for name in sets:
            row[name] = row[name] and orjson.loads(row[name])
        if with_tokens:
            row[TOKENS] = read_tokens(row[TOKENS])
        return row

    return map(decode, store.db.execute(sql, parameters))


def _for(stream: IO[bytes], exporter: Exporter, format: str) -> Any:
    """The stream to give an exporter."""
    if not stream.isatty():
        return stream
    if exporter.binary:
        raise InputError(f"A terminal cannot show {format}. Give a file with --output.")
    return _Terminal(stream)


class _Terminal(io.RawIOBase):
    """Passes on UTF-8 text without the characters that would act on the terminal."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = self._decoder.decode(bytes(data)).replace("\r\n", "\n")
        self._stream.write(inert(text, keep="\n\t").encode())
        return len(data)
