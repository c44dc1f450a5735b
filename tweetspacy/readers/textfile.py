"""The lines of a text file, numbered for error messages."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from tweetspacy.errors import InputError


def numbered_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    """Each line of a UTF-8 file, gzipped or not, with its number and without its line end."""
    opener = gzip.open if Path(path).suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                yield number, line.removesuffix("\n")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {reason}.") from error
