"""A slice of a store, and the scans of it that several statistics share."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tweetspacy.study.options import StudyOptions

if TYPE_CHECKING:
    from sqlite3 import Cursor

    from tweetspacy.store import Filter, Store

Row = dict[str, Any]
_Result = TypeVar("_Result")


class Mined(NamedTuple):
    """A mining run of one slice. The rows are those of `store.patterns`, best first."""

    run: Row
    patterns: Sequence[Row]
    rules: Sequence[Row]
    changes: Sequence[Row]


class Study:
    """What a statistic or a section is given. Make a new one after the tweets change."""

    def __init__(
        self, store: "Store", filters: "Filter | None" = None, options: StudyOptions | None = None
    ) -> None:
        from tweetspacy.store.filters import EVERYTHING

        self.store = store
        self.filters = filters or EVERYTHING
        self.options = options or StudyOptions()
        self.mined: Mined | None = None
        """Patterns that were mined for this study alone, and not stored."""
        self.results: dict[Callable[..., Any], Any] = {}

    def select(
        self, columns: str, *, join: str = "", where: str = "1", tail: str = "",
        parameters: Sequence[Any] = (),
    ) -> "Cursor":  # fmt: skip
        """A cursor over the slice, in which `t` is `tweets` and `a` is `annotations`.

        `tail` is a GROUP BY, ORDER BY or LIMIT. `parameters` fill the `?` of `where` and `tail`.
        """
        from tweetspacy.store.filters import TWEETS

        condition, values = self.filters.condition(self.store)
        return self.store.db.execute(
            f"SELECT {columns} FROM {TWEETS} {join} WHERE ({condition}) AND ({where}) {tail}",
            [*values, *parameters],
        )

    def rows(self, columns: str, **clauses: Any) -> list[Row]:
        """The result of `select`, as dicts."""
        cursor = self.select(columns, **clauses)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]

    def has_column(self, name: str) -> bool:
        """Whether the pipeline that annotated the store declared this column."""
        return name in self.store.db.table("annotations").columns_dict


class Statistic(NamedTuple):
    """What `tweetspacy stats NAME` prints."""

    title: str
    rows: Callable[[Study], list[Row]]
    """It may raise `NoData` to say why there are none."""


def shared(scan: Callable[[Study], _Result]) -> Callable[[Study], _Result]:
    """Run a scan once for each study."""

    @functools.wraps(scan)
    def once(study: Study) -> _Result:
        if scan not in study.results:
            study.results[scan] = scan(study)
        return study.results[scan]

    return once
