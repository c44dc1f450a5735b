"""What a reader is given, and what it gives back."""

import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import IO

from tweetspacy.errors import InputError, unknown
from tweetspacy.records import Reject, Tweet

FIELDS = ("text", "id", "date", "author", "lang", "source", "location", "country", "retweet")
HEAD_BYTES = 1 << 16


@dataclass(frozen=True)
class ReadOptions:
    """What a file cannot say for itself."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """A field -> its column: a name, a dotted JSON path, or a number from 1. "" leaves it out."""
    format: str | None = None
    encoding: str | None = None
    timezone: str | None = None
    """The zone of the times that name none. UTC by default."""
    day_first: bool | None = None

    def __post_init__(self) -> None:
        for name in self.columns:
            if name not in FIELDS:
                raise InputError(unknown("field", name, FIELDS))


@dataclass(frozen=True)
class Source:
    """One file, already out of its gzip or zip. It can be opened any number of times."""

    name: str
    open: Callable[[], IO[bytes]]
    encoding: str | None = None

    @cached_property
    def suffix(self) -> str:
        """The lower-case extension: `.csv` for `a.CSV.gz`."""
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def head(self) -> bytes:
        """The first 64 KiB."""
        with self.open() as stream:
            return stream.read(HEAD_BYTES)

    def text(self) -> IO[str]:
        """Open the file as text, with its line ends as they are."""
        return io.TextIOWrapper(self.open(), self.encoding or "utf-8-sig", newline="")


@dataclass(frozen=True, slots=True)
class Skip:
    """A record that is sound and is not a tweet, such as an advert."""

    reason: str


Record = Tweet | Reject | Skip


@dataclass(frozen=True)
class Reader:
    """A file format, as a plugin gives it to the `register_readers` hook."""

    accepts: Callable[[Source], bool]
    """Whether a file is of this format, judged from its `suffix` and `head`."""
    read: Callable[[Source, ReadOptions], Iterable[Record]]
    priority: int = 0
    """Readers are asked from the highest down. The built-in ones are below zero."""
