"""Write a result file whole or not at all, and never over the user's data."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO

from tweetspacy.errors import InputError
from tweetspacy.store.database import SIDE_FILES, Store
from tweetspacy.store.inputs import place_of, stamp_of

_SQLITE_MAGIC = b"SQLite format 3\0"


def protect(store: Store, path: Path) -> None:
    """Keep every later output of the store off a file that it has read."""
    if path.is_file():
        sql = "INSERT OR IGNORE INTO protected VALUES (?, ?)"
        store.db.execute(sql, [place_of(path), stamp_of(path)])


def check_output(path: Path, precious: Iterable[Path] = (), db: Path | None = None) -> None:
    """Refuse a path that cannot be written, or that is a database or one of `precious`."""
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: give a file name in a folder that exists.")
    own = [Path(f"{db.resolve()}{ending}") for ending in ("", *SIDE_FILES)] if db else []
    # Closing a file of the open database would drop SQLite's locks, so those are told by name.
    if any(_is_same(path, other) for other in (*own, *precious)) or _is_database(path):
        raise _refusal(path)


def check_store_output(store: Store, path: Path, precious: Iterable[Path] = ()) -> None:
    """As `check_output`, and refuse any file that the store has read, even if it has moved."""
    check_output(path, precious, store.path)
    if not path.is_file():
        return
    sql = "SELECT 1 FROM protected WHERE place = ? OR stamp = ?"
    stamp = stamp_of(path) if path.stat().st_size else None
    if store.value(sql, [place_of(path), stamp]):
        raise _refusal(path)
    typed = store.db.execute("SELECT DISTINCT path FROM inputs WHERE place IS NULL AND read > 0")
    if any(_may_be(path, name, store.path) for (name,) in typed):
        raise _refusal(path)


@contextmanager
def replacing(store: Store, path: Path, precious: Iterable[Path] = ()) -> Iterator[IO[bytes]]:
    """A stream whose content becomes `path` if the block ends without an error.

    `precious` are the files that this command reads, besides the store's inputs.
    """
    check_store_output(store, path, precious)
    if path.exists() and not path.is_file():  # A pipe or a device must not be renamed over.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as stream:
            yield stream
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _may_be(path: Path, typed: str, db: Path) -> bool:
    """Whether a file may be one of which release 0.1.0 kept only the path as it was typed.

    That was relative to a folder that is not known, and may go on into a zip.
    """
    parts = PureWindowsPath(typed).parts
    names = {name.casefold() for name in parts}
    if {Path(place_of(path)).name.casefold(), path.name.casefold()} & names:
        return True
    starts = (Path(*parts[:end]) for end in range(1, len(parts) + 1))
    return any(_is_same(path, folder / start) for start in starts for folder in (Path(), db.parent))


def _is_same(path: Path, other: Path) -> bool:
    both_exist = path.exists() and other.exists()
    return path.samefile(other) if both_exist else path.resolve() == other.resolve()


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as existing:
        return existing.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def _refusal(path: Path) -> InputError:
    return InputError(f"{path} is a database or an input, and is not written over.")
