"""Read tweets and tables from the files that people have."""

# `--help` loads this package, so the parsers behind these names load on first use.
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tweetspacy.readers.base import Reader, ReadOptions, Record, Skip, Source
from tweetspacy.values.records import Reject, Tweet

if TYPE_CHECKING:
    from tweetspacy.readers.dates import parse_dates
    from tweetspacy.readers.stream import read_texts, read_tweets
    from tweetspacy.readers.tables import read_rows, read_table

__all__ = [
    "ReadOptions",
    "Reader",
    "Record",
    "Reject",
    "Skip",
    "Source",
    "Tweet",
    "parse_dates",
    "read_rows",
    "read_table",
    "read_texts",
    "read_tweets",
]

_HOMES = {
    "parse_dates": "dates",
    "read_rows": "tables",
    "read_table": "tables",
    "read_texts": "stream",
    "read_tweets": "stream",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
