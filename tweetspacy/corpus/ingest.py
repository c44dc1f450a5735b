"""Read files into the store, in batches that are each committed whole."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from pathlib import Path

from tweetspacy.errors import InputError, PluginError
from tweetspacy.readers.base import NotTweetsError, ReadOptions, Record, Source
from tweetspacy.readers.sources import Paths, find_sources, listed
from tweetspacy.readers.stream import choose_format, read_source, storable
from tweetspacy.records import Reject, Tweet
from tweetspacy.store import Store
from tweetspacy.store.tweets import TweetWriter

BATCH_RECORDS = 10_000
BATCH_CHARACTERS = 20_000_000
_COUNTS = ("read", "added", "merged", "rejected", "skipped")
_DATABASE_ENDINGS = ("", "-wal", "-shm", "-lock", "-journal")


@dataclass
class FileSummary:
    """What one file gave. `read` is `added` plus `merged`. A file passed over has no format."""

    path: str
    format: str | None = None
    read: int = 0
    added: int = 0
    merged: int = 0
    rejected: int = 0
    skipped: int = 0
    notes: list[str] = field(default_factory=list)


@dataclass
class IngestSummary:
    """What all the files gave."""

    read: int = 0
    added: int = 0
    merged: int = 0
    rejected: int = 0
    skipped: int = 0
    files: list[FileSummary] = field(default_factory=list)


def ingest(
    store: Store,
    inputs: Paths,
    options: ReadOptions | None = None,
    on_progress: Callable[[int, int | None], None] | None = None,
) -> IngestSummary:
    """Store the tweets of files and folders.

    A file that fails does not keep the others out: its error is raised once they are stored.
    """
    summary = IngestSummary()
    for read in ingest_steps(store, inputs, options, summary):
        if on_progress:
            on_progress(read, None)
    if on_progress:
        on_progress(summary.read, summary.read)
    return summary


def ingest_steps(
    store: Store,
    inputs: Paths,
    options: ReadOptions | None,
    summary: IngestSummary,
) -> Generator[int, None, None]:
    """`ingest`, into `summary`. After each committed batch it yields the number read so far."""
    options, paths = options or ReadOptions(), listed(inputs)
    own = {Path(f"{store.path.resolve()}{end}") for end in _DATABASE_ENDINGS}
    failures: list[Exception] = []
    with store.run("ingest", {"inputs": list(map(str, paths)), **asdict(options)}) as run:
        for source in find_sources(paths, options.encoding, leave=own):
            file = _FileImport(store, run, source)
            try:
                for _ in file.batches(options):
                    yield summary.read + file.summary.read
            except (InputError, PluginError, OSError) as error:
                file.fail(error)
                if source.named or not isinstance(error, NotTweetsError):
                    failures.append(error)
            file.finish()
            summary.files.append(file.summary)
            for count in _COUNTS:
                setattr(summary, count, getattr(summary, count) + getattr(file.summary, count))
        if failures:
            more = f" {len(failures) - 1:,} more files failed: see the inputs table."
            kept = f" The {summary.read:,} tweets read so far are stored."
            message = f"{failures[0]}{more * (len(failures) > 1)}{kept * bool(summary.read)}"
            raise (PluginError if isinstance(failures[0], PluginError) else InputError)(message)
        if not summary.read:
            raise InputError(_nothing_read(store, summary, ", ".join(map(str, paths[:5]))))


class _FileImport:
    """One file's way into the store, and its row of the inputs table."""

    def __init__(self, store: Store, run: int, source: Source) -> None:
        self._store, self._source = store, source
        self.summary = FileSummary(source.name)
        with store.db.atomic():
            self._id = store.db.execute(
                "INSERT INTO inputs (run, path) VALUES (?, ?) RETURNING id", [run, source.name]
            ).fetchall()[0][0]
            self._writer = TweetWriter(store, self._id)

    def batches(self, options: ReadOptions) -> Iterator[None]:
        """Commit the file's records, pausing after each batch."""
        summary = self.summary
        summary.format = choose_format(self._source, options)
        for tweets, rejects, skipped in _batches(
            read_source(self._source, summary.format, options)
        ):
            with self._store.db.atomic():
                if tweets and not summary.read:
                    self._check_reading(tweets[0])
                added = self._writer.add(tweets)
                self._writer.reject(summary.path, rejects)
                summary.read += len(tweets)
                summary.added += added
                summary.merged += len(tweets) - added
                summary.rejected += len(rejects)
                summary.skipped += skipped
                self._save()
            yield

    def fail(self, error: Exception) -> None:
        passed_over = isinstance(error, NotTweetsError) and not self.summary.read
        self._source.notes.append(f"Passed over: {error}" if passed_over else str(error))
        if passed_over:
            self.summary.format = None

    def finish(self) -> None:
        self.summary.notes = list(map(storable, dict.fromkeys(self._source.notes)))
        with self._store.db.atomic():
            self._save()

    def _check_reading(self, first: Tweet) -> None:
        """Refuse to read a file again so that its tweets would be doubled or keep wrong dates."""
        # The room follows from the file's size, which tells apart workbooks that start alike.
        head = blake2b(b"%a%b" % (self._source.room, self._source.head), digest_size=10).hexdigest()
        key = first.id or f"{first.author} {first.text[:20]}"
        earlier = "SELECT first_id, first_date FROM inputs WHERE head = ? AND added > 0"
        for old_key, old_date in self._store.db.execute(earlier, [head]).fetchall():
            # With ids, another reading can safely fill in dates that were unknown.
            fills = first.id and None in (old_date, first.created_at)
            if old_key != key or (old_date != first.created_at and not fills):
                raise InputError(
                    f"{self._source.name} is already in {self._store.path}, read with other ids or "
                    "dates. Give the same options as before, or a new --db."
                )
        self._store.db.execute(
            "UPDATE inputs SET head = ?, first_id = ?, first_date = ? WHERE id = ?",
            [head, key, first.created_at, self._id],
        )

    def _save(self) -> None:
        counts = [getattr(self.summary, count) for count in _COUNTS]
        self._store.db.execute(
            f"UPDATE inputs SET format = ?, notes = ?, {', '.join(f'{c} = ?' for c in _COUNTS)} "
            "WHERE id = ?",
            [self.summary.format, "\n".join(self.summary.notes) or None, *counts, self._id],
        )


def _batches(records: Iterable[Record]) -> Iterator[tuple[list[Tweet], list[Reject], int]]:
    """Tweets, rejects and the number skipped."""
    records = iter(records)
    while True:
        tweets: list[Tweet] = []
        rejects: list[Reject] = []
        count = size = 0
        for count, record in enumerate(records, 1):
            if isinstance(record, Tweet):
                tweets.append(record)
                size += len(record.text)
            elif isinstance(record, Reject):
                rejects.append(record)
                size += len(record.record)
            if count == BATCH_RECORDS or size > BATCH_CHARACTERS:
                break
        if not count:
            return
        yield tweets, rejects, count - len(tweets) - len(rejects)


def _nothing_read(store: Store, summary: IngestSummary, inputs: str) -> str:
    message = f"No tweets were found in {inputs}."
    for file in summary.files:
        if file.rejected:
            first = store.rows("SELECT * FROM rejects WHERE file = ? LIMIT 1", [file.path])[0]
            return (
                f"{message} {summary.rejected:,} records were rejected, such as {file.path}, "
                f"{first['position']}: {first['reason']}."
            )
    notes = [note for file in summary.files for note in file.notes]
    skipped = [f"{summary.skipped:,} records are notices or adverts."] if summary.skipped else []
    return " ".join([message, *skipped, *notes[:3]])
