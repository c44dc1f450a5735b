"""What an export format is given, and what it must provide."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

from tweetspacy.values.fields import Field

Row = dict[str, Any]

TOKENS = "\ttokens"
"""The key of a row's tokens, which no field can have."""
ENTITY_SPANS, SENTENCE_STARTS = "entity_spans", "sentence_starts"
"""The fields that hold offsets into the text, as JSON."""


@dataclass(frozen=True)
class Table:
    """The tweets to write."""

    columns: Mapping[str, type]
    """Name -> `str`, `int`, `float`, or `list` for a set of strings."""
    rows: Iterator[Row]
    """A dict a tweet, in the order of `columns`. An unknown value is None."""
    fields: Sequence[Field] = ()
    """What the columns mean."""
    warn: Callable[[str], None] = warnings.warn
    """Tells the user of anything that the format could not hold."""


@dataclass(frozen=True)
class Exporter:
    """An export format."""

    write: Callable[[Table, IO[bytes]], None]
    tokens: bool = False
    """Whether each row needs `row[TOKENS]`: tuples of text, norm, lemma, part of speech and tag."""
    binary: bool = False
    """Whether it is anything but UTF-8 text, and so must not go to a terminal."""
