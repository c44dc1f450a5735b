"""Plain text, with a tweet a line."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from tweetspacy.readers.base import NotTweetsError, ReadOptions, Record, Source
from tweetspacy.readers.values import build_tweets

_DOCUMENT = re.compile(
    r"read.?me|licen[cs]e|copying|change(s|log)|(?<![a-z])(notes?|notice|requirements|citation"
    r"|about|info|codebook|description|keywords|terms|query|queries|stop.?words|logs?|todo|authors"
    r"|credits|sources|makefile|dockerfile|manifest|metadata|report|summary)(?![a-z])"
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


def is_text(source: Source) -> bool:
    if source.suffix in (".txt", ".text"):
        return True
    binary = len(_CONTROL.findall(source.sample)) > 2 + len(source.sample) / 50
    return source.named and not source.suffix and not binary


def read_text(source: Source, options: ReadOptions) -> Iterator[Record]:
    lines = [line for line in map(str.strip, source.sample.splitlines()) if line]
    if not source.named and _DOCUMENT.search(PurePath(source.name).name.lower()):
        raise _notes(source)
    if not options.format and lines:
        if all(line.isdigit() for line in lines[1:] or lines):
            raise NotTweetsError(f"{source.name} lists ids and no text. Hydrate the tweets first.")
        if options.columns.get("text"):
            raise NotTweetsError(f"{source.name} has no columns. For a table, pass --format csv.")
        if not source.named:
            # Any text has lines, so a file that the user did not name must look the part.
            if 2 * sum(" " in line or not line.isascii() for line in lines) < len(lines):
                raise _notes(source)
            source.notes.append(f"{source.name} was read as plain text, a tweet a line.")

    def find() -> Iterator[dict[str, str]]:
        return ({"text": line.strip()} for line in source.lines() if not line.isspace())

    return build_tweets(find, source, options)


def _notes(source: Source) -> NotTweetsError:
    return NotTweetsError(
        f"{source.name} looks like notes. To read a tweet a line, give the file by name."
    )
