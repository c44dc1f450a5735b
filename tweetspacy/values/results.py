"""What passes between a worker and the store's writer. Neither imports the other's libraries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tweetspacy.values.fields import Field
from tweetspacy.values.token_lists import TokenClass

Pending = tuple[int, str, str | None]
"""A tweet's `n`, text and language."""


@dataclass(frozen=True)
class Source:
    """What a worker builds a pipeline from."""

    config: str
    """A config's name, or the path of a file or a saved pipeline."""
    text: str | None
    """A file's content, since a cluster's workers do not have the file."""
    overrides: Mapping[str, Any]
    trusted: bool = field(default=True, compare=False)
    """False if it was read from a database, which may be anyone's."""
    route: str | None = None
    """The language that it is the route of. None for the pipeline of the config that was named."""
    without: tuple[str, ...] = ()
    """Components to leave out."""
    light: bool = False
    """Whether to do without spaCy's class for the language. The French one takes seconds."""
    visitors: tuple[Source, tuple[str, ...]] | None = None
    """Another pipeline, and those of its components that run on tweets in any language."""


Job = tuple[Source, str, list[Pending]]
"""A pipeline, the fingerprint that it must have, and tweets for it."""


@dataclass(frozen=True)
class Layout:
    """What a pipeline stores, and a fingerprint of everything that decides its results."""

    fingerprint: str
    config: str
    settings: Mapping[str, Any]
    fields: Sequence[Field]
    lookups: Mapping[str, Mapping[str, type]]
    token_classes: Sequence[TokenClass]
    lang: str
    visitors: tuple[str, ...]
    """The components that also run on tweets in other languages."""

    @property
    def columns(self) -> list[str]:
        """The columns of `annotations` after `tweet`. The first two are not fields."""
        return ["in_language", "template", *(own.name for own in self.fields)]


@dataclass
class Results:
    """A batch of annotations, as plain rows."""

    annotations: list[tuple[Any, ...]] = field(default_factory=list)
    """The tweet's `n`, then a value for each of the layout's columns."""
    baskets: list[tuple[int, str]] = field(default_factory=list)
    token_lists: list[tuple[int, str]] = field(default_factory=list)
    failures: list[tuple[int, str, str]] = field(default_factory=list)
    lookups: dict[str, list[tuple[Any, ...]]] = field(default_factory=dict)
    """Rows by table, `implications` among them."""
