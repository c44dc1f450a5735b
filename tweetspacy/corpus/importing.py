"""Store one file, in batches that are each committed whole."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from tweetspacy.corpus import rereading
from tweetspacy.errors import StoreError
from tweetspacy.readers.base import NotTweetsError, ReadOptions, Record, Source
from tweetspacy.readers.stream import choose_format, read_source, storable
from tweetspacy.store import Store, completeness
from tweetspacy.store import inputs as readings
from tweetspacy.store.cells import MAX_COLUMNS
from tweetspacy.store.inputs import Reading, place_of, printable, stamp_of
from tweetspacy.store.outputs import protect
from tweetspacy.store.tweets import TweetWriter
from tweetspacy.store.versions import settle_versions
from tweetspacy.values.records import Reject, Tweet

BATCH_RECORDS = 10_000
BATCH_CHARACTERS = 20_000_000
COUNTS = ("read", "added", "merged", "rejected", "skipped", "conflicts")
_NAMES_SHOWN = 5
_NEWER_WON = "Its values replaced those of earlier files."
_FIRST_ROW_KEPT = (
    "Each repeats a tweet of an earlier row, whose values stay. The table `conflicts` has the rest."
)
_FIRST_KEPT = (
    "The values read first stay, and the table `conflicts` has the others. With --newer-wins, a "
    "file's values replace those of earlier files."
)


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
    conflicts: int = 0
    """The records that disagree with a stored tweet."""


@dataclass(frozen=True)
class Policy:
    """What an ingest may do to the tweets that are already stored."""

    newer_wins: bool = False
    """Whether a file's values replace the stored ones that they conflict with."""
    mix: bool = True
    """Whether tweets may be added to those of inputs that this ingest is not given."""


@dataclass
class Job:
    """What the files of one ingest share."""

    store: Store
    run: int
    options: ReadOptions
    policy: Policy
    places: list[str]
    """The given files and folders that have not been gone through."""
    others: list[str] = field(default_factory=list)
    """The stored inputs that these may not be mixed with."""
    has_changed: bool = False


class FileImport:
    """One file's way into the store, and its row of the inputs table."""

    def __init__(self, job: Job, source: Source) -> None:
        self._job, self._store = job, job.store
        self._source = replace(source, sibling=lambda name: self._protected(source.sibling(name)))
        self._writer: TweetWriter | None = None
        self._reading: Reading | None = None
        self._others = job.others
        self._disputed: Counter[str] = Counter()
        self._within = 0
        self.summary = FileSummary(source.name)
        with self._store.db.atomic():
            self._id = self._store.db.execute(
                "INSERT INTO inputs (run, path) VALUES (?, ?) RETURNING id", [job.run, source.name]
            ).fetchall()[0][0]

    def batches(self) -> Iterator[None]:
        """Commit the file's records, pausing after each batch."""
        summary, options, db = self.summary, self._job.options, self._store.db
        if self._source.suffix != ".html":  # A folder may hold its own report.
            self._protected(self._source)
        summary.format = choose_format(self._source, options)
        try:
            for tweets, rejects, skipped in _batches(
                read_source(self._source, summary.format, options)
            ):
                with db.atomic():
                    if tweets:
                        self._add(tweets)
                    readings.reject(self._store, summary.path, rejects)
                    summary.rejected += len(rejects)
                    summary.skipped += skipped
                    self._save()
                yield
        except _MixingError:
            db.execute("DELETE FROM inputs WHERE id = ? AND read = 0", [self._id])
            raise
        with db.atomic():
            if self._reading:
                self._settle(self._reading)
            elif not summary.rejected:  # An earlier release may have seen tweets in it.
                self._drop_leftovers(readings.of_release(self._store, self._identify()[-1]))

    def fail(self, error: Exception) -> None:
        passed_over = isinstance(error, NotTweetsError) and not self.summary.read
        self._source.notes.append(f"Passed over: {error}" if passed_over else str(error))
        if passed_over:
            self.summary.format = None

    def finish(self) -> None:
        notes = [*self._source.notes, *self._remarks()]
        self.summary.notes = list(map(storable, dict.fromkeys(notes)))
        with self._store.db.atomic():
            self._save()

    def _add(self, tweets: list[Tweet]) -> None:
        job, summary = self._job, self.summary
        self._writer = self._writer or self._begin(tweets[0])
        outcome = self._writer.add(tweets, list(map(storable, self._source.columns)))
        if outcome.added and self._others:
            raise _MixingError(
                f"{self._store.path} already holds other tweets, from {self._others[0]}. Pass "
                f"--db with a new name for {summary.path}, or --db {self._store.path} to add it."
            )
        if outcome.changed:
            self._store.db.execute("UPDATE inputs SET partial = 1 WHERE id = ?", [self._id])
            if not job.has_changed:  # A named file is covered by its own row.
                completeness.expect(self._store, job.places[1 if self._source.named else 0 :])
            job.has_changed = True
        summary.read += len(tweets)
        summary.added += outcome.added
        summary.merged += len(tweets) - outcome.added
        summary.conflicts += outcome.conflicts
        self._disputed += outcome.fields
        self._within += outcome.within

    def _begin(self, first: Tweet) -> TweetWriter:
        """Settle how this reading stands to the file's earlier ones."""
        store, source, job = self._store, self._source, self._job
        place, stamp, head = self._identify()
        if not job.policy.mix and rereading.is_replaced(store, source, place, job.options):
            self._others = [f"an earlier {source.name}"]
        if undone := rereading.contradicted(store, source, place, job.options, first):
            source.notes.append(
                f"{source.name} had been read in another way. The "
                f"{readings.forget(store, undone):,} tweets from then were replaced."
            )
        self._reading = readings.begin(store, self._id, source.name, place, stamp, head)
        store.db.execute(
            "UPDATE inputs SET first_id = ?, first_date = ? WHERE id = ?",
            [rereading.key_of(first), first.created_at, self._id],
        )
        return TweetWriter(store, self._reading, newer_wins=job.policy.newer_wins)

    def _identify(self) -> tuple[str, str, str]:
        """The file's place, stamp and head. A pipe has only its head to be known by."""
        source, head = self._source, rereading.head_of(self._source)
        if source.is_copy or not (file := source.path):
            return head, "", head
        return place_of(file) + source.name.removeprefix(printable(file)), stamp_of(file), head

    def _settle(self, reading: Reading) -> None:
        """Square a file that has been read to its end with what it held before."""
        summary, notes = self.summary, self._source.notes
        readings.finish(self._store, reading)
        changes = settle_versions(self._store, reading, newer_wins=self._job.policy.newer_wins)
        moved = min(changes.merged, summary.added)
        summary.added, summary.merged = summary.added - moved, summary.merged + moved
        summary.conflicts += changes.conflicts
        self._disputed += Counter(text=changes.conflicts)
        if changes.gone:
            notes.append(
                f"{summary.path} no longer has {changes.gone:,} tweets that were read from it "
                "before. They stay. For results without them, use a new --db."
            )
        self._drop_leftovers(reading.earlier)

    def _drop_leftovers(self, earlier: frozenset[int]) -> None:
        if dropped := readings.drop_leftovers(self._store, earlier):
            self._source.notes.append(
                f"{self.summary.path}: {dropped:,} private posts, notices or misread rows that "
                "an earlier release had stored were removed."
            )

    def _protected(self, source: Source | None) -> Source | None:
        if source and source.path:
            protect(self._store, source.path)
        return source

    def _remarks(self) -> Iterator[str]:
        summary = self.summary
        if summary.conflicts:
            fields = ", ".join(f"{f} ({n:,})" for f, n in self._disputed.most_common(_NAMES_SHOWN))
            result = _NEWER_WON if self._job.policy.newer_wins else _FIRST_KEPT
            result = _FIRST_ROW_KEPT if self._within == summary.conflicts else result
            yield f"{summary.path}: {summary.conflicts:,} records conflict, in {fields}. {result}"
        if self._writer and (left_out := self._writer.tables.cells.left_out):
            yield (
                f"{summary.path}: {len(left_out):,} columns past the limit of {MAX_COLUMNS} were "
                "not kept. The view `file_rows` joins results back to the file's rows."
            )

    def _save(self) -> None:
        counts = [getattr(self.summary, count) for count in COUNTS]
        self._store.db.execute(
            f"UPDATE inputs SET format = ?, notes = ?, {', '.join(f'{c} = ?' for c in COUNTS)} "
            "WHERE id = ?",
            [self.summary.format, "\n".join(self.summary.notes) or None, *counts, self._id],
        )


class _MixingError(StoreError):
    """Tweets would be added to another corpus."""


def _batches(records: Iterable[Record]) -> Iterator[tuple[list[Tweet], list[Reject], int]]:
    """Tweets, rejects and the number skipped."""
    records, done = iter(records), 0
    while True:
        tweets: list[Tweet] = []
        rejects: list[Reject] = []
        count = size = 0
        for count, record in enumerate(records, 1):
            if isinstance(record, Tweet):
                tweets.append(record)
                record.row = record.row or done + count
                size += len(record.text)
                if record.extra:
                    size += len("".join(record.extra.values()))
            elif isinstance(record, Reject):
                rejects.append(record)
                size += len(record.record)
            if count == BATCH_RECORDS or size > BATCH_CHARACTERS:
                break
        if not count:
            return
        done += count
        yield tweets, rejects, count - len(tweets) - len(rejects)
