"""A component declares its results once. The store, exports, `to_rows` and `show` all read that."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from tweetspacy.values.fields import Field, Role, Value

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from tweetspacy.components.base import Batch, Spans


@dataclass
class Rows:
    """What a component found in a batch."""

    values: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """For each declared field, one value a text. A set's is a list of strings."""
    items: Sequence[Iterable[str]] = ()
    """The basket items of each text, named `kind:value`. Empty if the component has none."""
    implications: Iterable[tuple[str, str]] = ()
    """Pairs in which the first item brings the second by construction. No rule reports them."""
    lookups: Mapping[str, Iterable[tuple[Value, ...]]] = field(default_factory=dict)
    """Rows for the declared lookup tables. A row that is already there is ignored."""
    covered: "Spans | None" = None
    """The spans that the items stand for, whose words then stay out of the baskets."""


class Mark(NamedTuple):
    """A note that `show` puts on some tokens of a text."""

    column: str
    start: int
    end: int
    note: str


@dataclass(frozen=True)
class Contribution:
    """The fields and basket items of one pipeline component, and how to get them."""

    collect: Callable[[Sequence["Doc"]], Rows] | None = None
    """Gets the rows from Docs, which a corpus run must then build. `from_batch` needs none."""
    columns: Mapping[str, type] = field(default_factory=dict)
    """A short way to declare plain numbers and texts: name -> `str`, `int` or `float`."""
    lookups: Mapping[str, Mapping[str, type]] = field(default_factory=dict)
    """Tables of facts that belong to no single tweet: table -> column -> type."""
    any_language: bool = False
    """Whether the component also runs on tweets that are not in the pipeline's language."""
    _: KW_ONLY
    from_batch: Callable[["Batch"], Rows] | None = None
    fields: Sequence[Field] = ()
    replaces: Collection[str] = ()
    """Basket items that only this component may give while it is in the pipeline."""
    unstored: Callable[["Batch"], Mapping[str, Sequence[Any]]] | None = None
    """Gets values for `to_rows` and `show` alone, beside the stored ones or in their place."""
    explain: Callable[["Batch"], Iterable[Mark]] | None = None
    """Gets the marks for a batch of one text."""

    def declared(self) -> list[Field]:
        """`fields`, and a field for each of `columns`."""
        plain = (
            Field(name, kind, Role.TEXT if kind is str else Role.NUMBER)
            for name, kind in self.columns.items()
        )
        return [*self.fields, *plain]

    def rows(self, batch: "Batch") -> Rows:
        """The batch's rows, checked against the declaration."""
        if self.from_batch:
            rows = self.from_batch(batch)
        else:
            rows = self.collect(batch.docs) if self.collect else Rows()
        names = sorted(own.name for own in self.declared())
        if sorted(rows.values) != names:
            raise ValueError(f"it gave {sorted(rows.values)} for {names}")
        sizes = {*map(len, rows.values.values()), len(rows.items) or len(batch)}
        if sizes != {len(batch)}:
            raise ValueError("it did not give one value for each text")
        return rows


def named_apart(found: Mapping[str, Contribution]) -> dict[str, Contribution]:
    """A classifier may be named as another field is. Its label is then `result_NAME`."""
    apart = dict(found)
    for component, own in found.items():
        name = component.lower()
        others = (part for key in found.keys() - {component} for part in found[key].declared())
        if any(part.detail_of == name for part in own.fields) and name in (o.name for o in others):
            apart[component] = _renamed(own, name, f"result_{name}")
    return apart


def _renamed(contribution: Contribution, old: str, new: str) -> Contribution:
    def rename(name: str) -> str:
        return new if name == old else name

    def rows(batch: "Batch") -> Rows:
        found = contribution.rows(batch)
        return replace(found, values={rename(name): own for name, own in found.values.items()})

    fields = [
        replace(own, name=rename(own.name), detail_of=rename(own.detail_of))
        for own in contribution.fields
    ]
    return replace(contribution, from_batch=rows, fields=fields)
