"""Read files into the store."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from tweetspacy.readers import ReadOptions, read_tweets
from tweetspacy.store import Store


@dataclass
class FileSummary:
    """What one file gave. `read` is `added` plus `merged`."""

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
    inputs: Iterable[str | Path],
    options: ReadOptions | None = None,
    on_progress: Callable[[int, int | None], None] | None = None,
) -> IngestSummary:
    """Store the tweets of files and folders."""
    summary = IngestSummary()
    tweets = read_tweets(inputs, options)
    with store.run("ingest", {}):
        while batch := list(islice(tweets, 10000)):
            with store.db.atomic():
                added = store.db.conn.executemany(
                    "INSERT OR IGNORE INTO tweets (id, text, created_at, author, lang, source, location, country, is_retweet) VALUES (?,?,?,?,?,?,?,?,?)",
                    [
                        (
                            t.id,
                            t.text,
                            t.created_at,
                            t.author,
                            t.lang,
                            t.source,
                            t.location,
                            t.country,
                            t.is_retweet,
                        )
                        for t in batch
                    ],
                ).rowcount
                if added:
                    store.bump_revision()
            summary.read += len(batch)
            summary.added += added
            summary.merged += len(batch) - added
    return summary
