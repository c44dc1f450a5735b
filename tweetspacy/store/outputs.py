"""Write a result file whole or not at all, and never over the user's data."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tweetspacy.errors import InputError
from tweetspacy.store.database import Store


def check_output(path: Path, precious: Iterable[Path]) -> None:
    """Refuse a path that cannot be written, or that is a database or one of `precious`."""
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: give a file name in a folder that exists.")
    is_database = False
    if path.is_file():
        with path.open("rb") as existing:
            is_database = existing.read(16) == b"SQLite format 3\0"
    if is_database or path.resolve() in {other.resolve() for other in precious}:
        raise InputError(f"{path} is a database or an input, and is not written over.")


@contextmanager
def replacing(store: Store, path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content becomes `path` if the block ends without an error."""
    check_output(path, (Path(row["path"]) for row in store.rows("SELECT path FROM inputs")))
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
