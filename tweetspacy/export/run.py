"""Choose the rows and the format, and replace the output only once it is complete."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from tweetspacy.errors import InputError, unknown
from tweetspacy.export import tables, treebanks
from tweetspacy.export.pseudonyms import Pseudonyms
from tweetspacy.export.tables import Table
from tweetspacy.store import Store
from tweetspacy.store.annotations import count_pending
from tweetspacy.store.filters import EVERYTHING, TWEETS, Filter
from tweetspacy.store.outputs import replacing
from tweetspacy.store.tokens import token_reader

WRITERS: dict[str, Callable[[Table, IO[bytes]], None]] = {
    "csv": tables.write_csv,
    "jsonl": tables.write_jsonl,
    "parquet": tables.write_parquet,
    "xlsx": tables.write_xlsx,
    "conllu": treebanks.write_conllu,
    "spacy": treebanks.write_spacy,
}
_WITH_TOKENS = ("conllu", "spacy")
_INTERNAL = {"n", "input", "tweet", "template", "in_language"}
_TOKENS = "(SELECT tokens FROM token_lists WHERE tweet = t.n)"


def export(
    store: Store,
    output: str | Path | IO[bytes],
    filters: Filter = EVERYTHING,
    *,
    format: str | None = None,
    pseudonym_key: bytes | None = None,
) -> int:
    """Write the tweets that pass the filters, and return their number.

    With a `pseudonym_key`, authors and mentions are replaced, and profile locations left out.
    """
    path = Path(output) if isinstance(output, str | Path) else None
    format = (format or (path.suffix.lstrip(".") if path else "csv")).lower()
    if format not in WRITERS:
        raise InputError(unknown("export format", format, WRITERS) + " Name one with --format.")
    if format in _WITH_TOKENS and count_pending(store):
        raise InputError(f"{format} needs tokens. Run `tweetspacy annotate --db {store.path}`.")
    pseudonyms = None if pseudonym_key is None else Pseudonyms(pseudonym_key)
    columns, selected = {}, []
    for alias, name in (("t", "tweets"), ("a", "annotations")):
        for column, kind in store.db.table(name).columns_dict.items():
            if column not in _INTERNAL and not (pseudonyms and column == "location"):
                columns[column] = kind
                selected.append(f'{alias}."{column}"')
    if format in _WITH_TOKENS:
        selected.append(f"{_TOKENS} AS tokens")
    where, parameters = filters.condition(store)
    sql = f"SELECT {', '.join(selected)} FROM {TWEETS} WHERE {where} ORDER BY t.n"
    written, read_tokens = 0, token_reader(store)

    def rows() -> Iterator[dict[str, Any]]:
        nonlocal written
        for row in store.db.query(sql, parameters):
            if format in _WITH_TOKENS:
                row["tokens"] = read_tokens(row["tokens"])
            written += 1
            yield pseudonyms.apply(row) if pseudonyms else row

    table = Table(columns, rows())
    if isinstance(output, str | Path):
        with replacing(store, Path(output)) as stream:
            WRITERS[format](table, stream)
    else:
        WRITERS[format](table, output)
    return written
