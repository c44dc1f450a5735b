"""Read files and folders into the store."""

from collections.abc import Callable, Generator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tweetspacy.corpus.columns import type_columns
from tweetspacy.corpus.importing import COUNTS, FileImport, FileSummary, Job, Policy
from tweetspacy.errors import InputError, PluginError
from tweetspacy.readers.base import NotTweetsError, ReadOptions
from tweetspacy.readers.sources import Paths, check_inputs, find_sources, listed
from tweetspacy.store import Store, completeness
from tweetspacy.store import inputs as readings
from tweetspacy.store.database import SIDE_FILES
from tweetspacy.store.inputs import place_of, printable
from tweetspacy.store.tweets import name_referred_authors

_NAMES_SHOWN = 5


@dataclass
class IngestSummary:
    """What all the files gave."""

    read: int = 0
    added: int = 0
    merged: int = 0
    rejected: int = 0
    skipped: int = 0
    files: list[FileSummary] = field(default_factory=list)
    conflicts: int = 0


def ingest(
    store: Store,
    inputs: Paths,
    options: ReadOptions | None = None,
    on_progress: Callable[[int, int | None], None] | None = None,
    policy: Policy | None = None,
) -> IngestSummary:
    """Store the tweets of files and folders.

    A file that fails does not keep the others out: its error is raised once they are stored, and
    the corpus counts as partly read.
    """
    summary = IngestSummary()
    for read in ingest_steps(store, inputs, options, summary, policy):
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
    policy: Policy | None = None,
) -> Generator[int]:
    """`ingest`, into `summary`. After each committed batch it yields the number read so far."""
    options, policy, paths = options or ReadOptions(), policy or Policy(), listed(inputs)
    own = {Path(f"{store.path.resolve()}{end}") for end in ("", *SIDE_FILES)}
    check_inputs(paths, own)
    names, failures, unread = list(map(printable, paths)), [], []
    if policy.newer_wins:  # What loses may have been redacted, so it must not stay in free pages.
        store.db.execute("PRAGMA secure_delete = ON")
    with store.run("ingest", {"inputs": names, **asdict(options), **asdict(policy)}) as run:
        job = Job(store, run, options, policy, list(map(place_of, paths)))
        job.others = [] if policy.mix else readings.others(store, job.places)
        for path in paths:
            for source in find_sources([path], options.encoding, leave=own):
                file = FileImport(job, source)
                try:
                    for _ in file.batches():
                        yield summary.read + file.summary.read
                except (InputError, PluginError, OSError) as error:
                    file.fail(error)
                    if source.named or not isinstance(error, NotTweetsError):
                        failures.append(error)
                    if source.path and not (source.is_copy or isinstance(error, NotTweetsError)):
                        unread.append(place_of(source.path))
                file.finish()
                summary.files.append(file.summary)
                for count in COUNTS:
                    setattr(summary, count, getattr(summary, count) + getattr(file.summary, count))
            with store.db.atomic():
                completeness.gone_through(store, job.places.pop(0))
                completeness.expect(store, unread if summary.read else ())
        type_columns(store)
        if policy.newer_wins and summary.conflicts:
            store.forget_indexed_words()
        if job.has_changed:
            name_referred_authors(store)
        if failures:
            more = f" {len(failures) - 1:,} more files failed: see the inputs table."
            kept = f" The {summary.read:,} tweets read so far are stored."
            message = f"{failures[0]}{more * (len(failures) > 1)}{kept * bool(summary.read)}"
            raise (PluginError if isinstance(failures[0], PluginError) else InputError)(message)
        if not summary.read:
            raise InputError(_nothing_read(store, summary, ", ".join(names[:_NAMES_SHOWN])))


def accept_partial(store: Store) -> list[str]:
    """Take what an interrupted ingest stored as the corpus. Return the inputs left unfinished."""
    type_columns(store)
    return completeness.accept_partial(store)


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
    if summary.skipped:
        message += f" {summary.skipped:,} records are private posts, notices or adverts."
    return " ".join([message, *notes[:3]])
