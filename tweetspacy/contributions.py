"""How a component's results reach the store: it declares them, and one writer saves them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

Value = str | int | float | None


@dataclass
class Rows:
    """What a component found in a batch of Docs."""

    values: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    """For each declared column, one value a Doc."""
    items: Sequence[Iterable[str]] = ()
    """The basket items of each Doc, named `kind:value`. Empty if the component has none."""
    implications: Iterable[tuple[str, str]] = ()
    """Pairs in which the first item brings the second by construction. No rule reports them."""
    lookups: Mapping[str, Iterable[tuple[Value, ...]]] = field(default_factory=dict)
    """Rows for the declared lookup tables. A row that is already there is ignored."""


@dataclass(frozen=True)
class Contribution:
    """The columns and basket items that one pipeline component adds to the store."""

    collect: Callable[[Sequence["Doc"]], Rows]
    columns: Mapping[str, type] = field(default_factory=dict)
    """Columns of the `annotations` table: name -> `str`, `int` or `float`."""
    lookups: Mapping[str, Mapping[str, type]] = field(default_factory=dict)
    """Tables of facts that belong to no single tweet: table -> column -> type."""
    any_language: bool = False
    """Whether the component also runs on tweets that are not in the pipeline's language."""
