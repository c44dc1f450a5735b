"""What a reader is given, what it gives back, and the limits that it keeps to."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import IO

from tweetspacy.errors import InputError, unknown
from tweetspacy.readers.dates import zone_named
from tweetspacy.values.records import Reject, Tweet

FIELDS = ("text", "id", "date", "author", "lang", "source", "location", "country", "retweet")
HEAD_BYTES = 1 << 16
MAX_TEXT = 100_000  # Characters. X allows 25,000.
MAX_RECORD = 16_000_000  # Characters. A full page of API v2 results has about 3 million.
TOO_LARGE = f"larger than the limit of {MAX_RECORD:,} characters for a record"
# What a packed file may expand to. Tweets compress 3 to 30 times.
FREE_BYTES = 32_000_000
MAX_RATIO = 200
PROBED_BYTES = 1_000_000
"""This much of a packed file is expanded once before it is read, to refuse it at once."""
_HALF_EMOJI = re.compile(rb"\xf0\x9f[\x80-\xbf]?|\xe2[\x80-\xbf]|\xed[\xa0-\xbf][\x80-\xbf]")


class NotTweetsError(InputError):
    """A file holds no tweets that we can find. In a folder, it is noted and passed over."""


class DamagedError(InputError):
    """The rest of a file cannot be reached. What came before is sound."""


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
    include_private: bool = False
    """Also read the posts that were not public. The default is to count and skip them."""

    def __post_init__(self) -> None:
        for name in self.columns:
            if name not in FIELDS:
                raise InputError(unknown("field", name, FIELDS))
        if self.columns.get("text") == "":
            raise InputError("The text column cannot be left out.")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except LookupError:
            raise InputError(
                f"Unknown encoding {self.encoding!r}. Try utf-8, cp1252 or utf-16."
            ) from None
        if self.timezone:
            zone_named(self.timezone)


@dataclass(frozen=True)
class Source:
    """One file, already out of its gzip or zip. It can be opened any number of times."""

    name: str
    open: Callable[[], IO[bytes]]
    encoding: str | None = None
    named: bool = True
    """False for a file that was found in a folder or a zip."""
    room: float = float("inf")
    """The bytes that it may expand to."""
    sibling: Callable[[str], Source | None] = lambda name: None
    """Finds a file in the same folder."""
    notes: list[str] = field(default_factory=list)
    """What the user should know about this file. A reader may add to it."""
    path: Path | None = None
    """The file on disk that holds it, which for a member of a zip is the zip."""
    is_copy: bool = False
    """Whether `path` is only a temporary copy of a pipe."""
    columns: list[str] = field(default_factory=list)
    """The headers of the user's own columns in the table being read. A reader may set them."""

    @cached_property
    def suffix(self) -> str:
        """The lower-case extension: `.csv` for `a.CSV.gz`."""
        return PurePath(re.sub(r"\.(gz|bz2|xz|zst)$", "", self.name.lower())).suffix

    @cached_property
    def head(self) -> bytes:
        """The first 64 KiB."""
        head = b""
        with self.open() as stream, suppress(DamagedError):
            while len(head) < HEAD_BYTES and (more := stream.read1(HEAD_BYTES)):  # type: ignore[attr-defined]
                head += more
        return head[:HEAD_BYTES]

    @cached_property
    def sample(self) -> str:
        """The head as text, good enough to tell a format by."""
        return self.head.decode(self.encoding or "utf-8", "replace").removeprefix("\ufeff")

    def text(self, errors: str | None = None) -> IO[str]:
        """Open the file as text, with its line ends as they are."""
        utf8 = codecs.lookup(self.encoding or "utf-8").name == "utf-8"
        errors = errors or ("replace" if self.encoding and utf8 else MEND)
        encoding = "utf-8-sig" if utf8 else self.encoding
        return io.TextIOWrapper(self.open(), encoding, errors, newline="")

    def lines(self) -> Iterator[str]:
        """Each line with its ending. A line past the limit or in the wrong encoding is an error."""
        if self.sample.count("\0") > 8 + len(self.sample) / 4:
            raise self.wrong_encoding("it is full of NUL bytes")
        with self.text() as stream:
            try:
                for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD), ""), 1):
                    if len(line) == MAX_RECORD:
                        raise InputError(f"{self.name}, line {number}: it is {TOO_LARGE}.")
                    yield line
            except UnicodeError as error:
                raise self.wrong_encoding(error) from None

    def too_expanded(self) -> InputError:
        """The error for a file that holds more than its `room`."""
        return InputError(
            f"{self.name} expands past the limit of {FREE_BYTES // 10**6} MB plus {MAX_RATIO} "
            "times its size. If you trust it, unpack it or save it as CSV first."
        )

    def wrong_encoding(self, cause: UnicodeError | str) -> InputError:
        """The error for bytes that do not decode."""
        if isinstance(cause, UnicodeDecodeError):
            cause = f"it has {cause.object[max(cause.start - 20, 0) : cause.end + 10]!r}"
        return InputError(
            f"{self.name} is not {self.encoding or 'UTF-8'} text: {cause}. Pass its --encoding, "
            "such as cp1252 or utf-16. With --encoding utf-8, each bad byte is read as \ufffd."
        )


def _mend(error: UnicodeError) -> tuple[str, int]:
    """Tools that cut tweets by bytes leave half an emoji. Any other bad byte is an error."""
    if isinstance(error, UnicodeDecodeError) and (
        half := _HALF_EMOJI.match(error.object, error.start)
    ):
        return "\ufffd", half.end()
    raise error


MEND = "tweetspacy.mend"
codecs.register_error(MEND, _mend)


@dataclass(frozen=True, slots=True)
class Skip:
    """A record that is sound and is not a tweet, such as an advert."""

    reason: str


ADVERT, NOTICE, PRIVATE = Skip("advert"), Skip("notice"), Skip("private")

Record = Tweet | Reject | Skip


@dataclass(frozen=True)
class Reader:
    """A file format, as a plugin gives it to the `register_readers` hook."""

    accepts: Callable[[Source], bool]
    """Whether a file is of this format, judged from its `suffix`, `head` or `sample`."""
    read: Callable[[Source, ReadOptions], Iterable[Record]]
    priority: int = 0
    """Readers are asked from the highest down. The built-in ones are below zero."""
