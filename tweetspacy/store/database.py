"""Open a store safely: one writer, migrations, and no change to a file that is not ours."""

import functools
import os
import shutil
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from platform import python_version
from tempfile import TemporaryDirectory
from typing import Any

import orjson
import regex
from filelock import FileLock, Timeout
from sqlite_utils import Database, Migrations
from sqlite_utils.db import quote_identifier as quote

from tweetspacy.errors import StoreError
from tweetspacy.plugins import registry
from tweetspacy.store.completeness import require_whole
from tweetspacy.store.fields import refresh_view
from tweetspacy.store.respellings import remove_respellings

APPLICATION_ID = 0x74777370  # "twsp"
OLDEST_SQLITE = (3, 38)
WRITER_WAIT_SECONDS = 3
SIDE_FILES = ("-wal", "-shm", "-lock", "-journal")
"""The endings of the files that lie beside a database while it is being written."""
LISTED = "IN (SELECT value FROM json_each(?))"
"""SQL for being among the members of a JSON array."""
ANNOTATION_TABLES = ("annotations", "baskets", "token_lists", "failures")
_SCRIPTS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_INDEX_STEP = 20_000
_LOG_BYTES = 64 << 20  # With a long log, index pages are copied back less often.
_HEADER_FIELDS = ("application_id", "user_version")
# SQLite's text index knows Unicode 6.1, and would take later emoji for letters of the next word.
_NEWER_SYMBOLS = "".join(
    chr(code)
    for first, last in ((0x2066, 0x2069), (0x20BA, 0x20C0), (0x23F4, 0x23FF), (0x1F321, 0x1FAFF))
    for code in range(first, last + 1)
)
_RECORDED_PACKAGES = ("tweetspacy", "spacy", "numpy", "numba", "nrclex", "spacy-lookups-data")


class Store:
    """An open database. `db` is the sqlite-utils `Database`."""

    def __init__(self, db: Database, path: Path) -> None:
        self.db = db
        self.path = path
        self.rewrites = 0
        """How often this connection has changed the text or language of stored tweets."""

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[dict[str, Any]]:
        """A query's rows, as dicts."""
        return list(self.db.query(sql, parameters))

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first value of a query's first row, or None."""
        row = self.db.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def get_state(self, key: str) -> Any:
        return self.value("SELECT value FROM state WHERE key = ?", [key])

    def set_state(self, key: str, value: Any) -> None:
        self.db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", [key, value])

    def bump_revision(self) -> None:
        """Mark mined results as out of date. Call it in the transaction that changes the data."""
        self.db.execute("UPDATE state SET value = value + 1 WHERE key = 'revision'")

    def forget_annotations(self, tweets: Sequence[int]) -> None:
        """Have these tweets, given by `n`, annotated again. Call it inside a transaction."""
        self.rewrites += 1
        for table in ANNOTATION_TABLES:
            self.db.conn.executemany(f"DELETE FROM {table} WHERE tweet = ?", zip(tweets))

    def remove_tweets(self, tweets: Sequence[int]) -> None:
        """Delete these tweets, and every row that refers to one. Call it inside a transaction."""
        self.rewrites += 1
        references = self.db.execute(
            "SELECT m.name, k.[from] FROM sqlite_master m, pragma_foreign_key_list(m.name) k "
            "WHERE m.type = 'table' AND k.[table] = 'tweets' AND coalesce(k.[to], 'n') = 'n'"
        ).fetchall()
        for table, column in (*references, ("tweets", "n")):
            sql = f"DELETE FROM {quote(table)} WHERE {quote(column)} {LISTED}"
            self.db.execute(sql, [_json(tweets)])
        # The highest numbers will be given out again.
        self.db.execute(
            "UPDATE state SET value = min(value, (SELECT coalesce(max(n), 0) FROM tweets)) "
            "WHERE key IN ('indexed', 'digested')"
        )
        self.bump_revision()

    def forget_indexed_words(self) -> None:
        """Take the words of replaced texts out of the file. An index only marks them as deleted."""
        for index in ("tweets_fts", "annotations_fts"):
            self.db.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")

    def index_tweets(self) -> bool:
        """Add some new tweets to the text index. Return whether there were any."""
        done = self.get_state("indexed")
        last = min(done + _INDEX_STEP, self.value("SELECT max(n) FROM tweets") or 0)
        if last > done:
            with self.db.atomic():
                self.db.execute(
                    "INSERT INTO tweets_fts (rowid, text) "
                    "SELECT n, text FROM tweets WHERE n > ? AND n <= ?",
                    [done, last],
                )
                self.set_state("indexed", last)
        return last > done

    @contextmanager
    def run(self, command: str, settings: Mapping[str, Any]) -> Iterator[int]:
        """Record a run's settings and versions, and give its id."""
        versions = {"python": python_version()} | {p: version(p) for p in _RECORDED_PACKAGES}
        versions |= {p.package: p.version for p in registry().plugins.values()}
        with self.db.atomic():
            run = self.db.execute(
                "INSERT INTO runs (command, started_at, settings, versions) VALUES (?, ?, ?, ?)",
                [command, _now(), _json(settings), _json(versions)],
            ).lastrowid
        assert run is not None
        yield run
        with self.db.atomic():
            self.db.execute("UPDATE runs SET finished_at = ? WHERE id = ?", [_now(), run])


@contextmanager
def open_store(
    path: str | Path, *, write: bool = False, create: bool = False, partial: bool = False
) -> Iterator[Store]:
    """Open the database to read, or as its only writer. `create` also makes a missing one.

    One whose inputs were only partly read is refused, but for `create` and `partial`.
    """
    path, write = Path(path), write or create
    _check_place(path, write, create)
    try:
        with ExitStack() as stack:
            store = Store(_connect(stack, path, write, create), path)
            store.db.conn.create_function("regexp", 2, _regexp, deterministic=True)
            if not (create or partial):
                require_whole(store)
            yield store
            while write and store.index_tweets():
                pass
    except sqlite3.DatabaseError as error:
        raise StoreError(_explain(error, path)) from error


def _check_place(path: Path, write: bool, create: bool) -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and tweetspacy needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install Python from python.org, "
            "conda-forge or uv, which bring their own."
        )
    if not path.is_file() and not (create and path.parent.is_dir() and not path.exists()):
        raise StoreError(
            f"Cannot create {path}: give a file name in a folder that exists."
            if create
            else f"No database at {path}. Make one with `tweetspacy ingest FILE --db {path}`."
        )
    if write and not _is_writable(path):
        raise StoreError(f"{path} or its folder is read-only. Work on a copy in another folder.")


def _is_writable(path: Path) -> bool:
    folder = path.resolve().parent
    return os.access(folder, os.W_OK) and (os.access(path, os.W_OK) or not path.exists())


def _connect(stack: ExitStack, path: Path, write: bool, create: bool) -> Database:
    """A connection to the database in today's schema, which `stack` will close."""
    if not _is_writable(path) and not _can_be_read_in_place(path):
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="tweetspacy-")))
        for ending in ("", "-wal", "-journal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path.resolve()}{ending}", folder / f"copy{ending}")
        connection = sqlite3.connect(folder / "copy")
        lock: AbstractContextManager[None] = nullcontext()
    else:
        connection = sqlite3.connect(path, timeout=30)
        lock = _writer_lock(path)
    db = Database(stack.enter_context(closing(connection)), execute_plugins=False)
    if _check_owner(db, path, create) or write:
        with ExitStack() as writing:
            writing.enter_context(lock)
            writing.callback(_leave_one_file, connection)
            _prepare(db)
            with db.atomic():
                refresh_view(Store(db, path))
            if write:
                stack.enter_context(writing.pop_all())
    return db


def _can_be_read_in_place(path: Path) -> bool:
    """Whether a database needs no migration, and no log file beside it."""
    try:
        uri = f"{path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, timeout=30, uri=True)) as connection:
            return not _check_owner(Database(connection, execute_plugins=False), path, False)
    except sqlite3.OperationalError:
        return False


def _leave_one_file(connection: sqlite3.Connection) -> None:
    """Fold the log into the database. While another program has it open, the log stays."""
    with suppress(sqlite3.DatabaseError):
        connection.rollback()
        connection.execute("PRAGMA busy_timeout = 0")
        connection.execute("PRAGMA journal_mode = DELETE")
    connection.execute("PRAGMA busy_timeout = 30000")


def _check_owner(db: Database, path: Path, create: bool) -> bool:
    """Refuse a file that is not ours to change. Return whether it needs migrating."""
    owner, schema = (db.execute(f"PRAGMA {p}").fetchone()[0] for p in _HEADER_FIELDS)
    blank = not owner and not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if owner != APPLICATION_ID and not (blank and create):
        raise StoreError(f"{path} is not a tweetspacy database, so it was left alone.")
    if schema > len(_SCRIPTS):
        raise StoreError(f"{path} was written by a newer tweetspacy. Upgrade to open it.")
    return schema < len(_SCRIPTS)


@contextmanager
def _writer_lock(path: Path) -> Iterator[None]:
    # The operating system drops this lock when its process dies, so none is ever stale.
    file = Path(f"{path.resolve()}-lock")
    try:
        lock = FileLock(file).acquire(timeout=WRITER_WAIT_SECONDS)
    except Timeout:
        raise StoreError(
            f"Another tweetspacy command is writing to {path}. Try again when it has finished."
        ) from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # On Windows, filelock removes the file itself.
                file.unlink()


def _prepare(db: Database) -> None:
    db.execute("PRAGMA page_size = 16384")  # Only a new file takes it.
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.enable_wal()
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA cache_size = -32768")
    (page_size,) = db.execute("PRAGMA page_size").fetchone()
    db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_BYTES // page_size}")
    own = Migrations("tweetspacy")
    for script in _SCRIPTS:
        own(name=script.stem)(functools.partial(_migrate, script=script))  # type: ignore[type-var]
    for migrations in (own, *registry().all("migrations").values()):
        migrations.apply(db)


def _migrate(db: Database, script: Path) -> None:
    db.executescript(script.read_text(encoding="utf-8").replace("{newer_symbols}", _NEWER_SYMBOLS))
    if script.stem.endswith("_respellings"):
        remove_respellings(db)
    (applied,) = db.execute("PRAGMA user_version").fetchone()
    db.execute(f"PRAGMA user_version = {applied + 1}")


def _explain(error: sqlite3.DatabaseError, path: Path) -> str:
    remedy = {
        "SQLITE_FULL": "What was stored is safe. Free some disk space and run the command again.",
        "SQLITE_IOERR_WRITE": "What was stored is safe. Check the disk and run the command again.",
        "SQLITE_NOTADB": "It was left alone. Choose another file for --db.",
        "SQLITE_BUSY": "Close the program that is writing to it and try again.",
    }.get(getattr(error, "sqlite_errorname", ""), "")
    return f"{path}: {error}. {remedy}".strip()


_compiled = functools.lru_cache(regex.compile)


def _regexp(pattern: str, text: str | None) -> bool:
    return text is not None and _compiled(pattern).search(text) is not None


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _json(value: Any) -> str:
    return orjson.dumps(value, default=str).decode()
