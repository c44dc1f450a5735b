"""A slice of a store, and the scans of it that several statistics share."""

import functools
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import orjson

from tweetspacy.study.options import StudyOptions

if TYPE_CHECKING:
    from sqlite3 import Cursor

    from tweetspacy.store import Filter, Store
    from tweetspacy.store.fields import Catalogue

Row = dict[str, Any]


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
        from tweetspacy.store.annotations import require_annotated
        from tweetspacy.store.filters import EVERYTHING

        self.store = store
        self.filters = filters or EVERYTHING
        self.options = options or StudyOptions()
        self.mined: Sequence[Mined] = ()
        """Patterns that were mined for this study alone, and not stored."""
        self.results: dict[Hashable, Any] = {}
        self._only: Sequence[int] | None = None
        self.require_annotated = functools.cache(functools.partial(require_annotated, store))
        """Refuses a store that is only partly annotated. It looks once for all the parts."""

    @property
    def fields(self) -> "Catalogue":
        """The store's fields by name. A run may add one, such as `topic`, to a study under way."""
        from tweetspacy.store.fields import catalogue

        key = ("fields", self.store.value("PRAGMA schema_version"))
        if key not in self.results:
            self.results[key] = catalogue(self.store)
        return self.results[key]

    @property
    def is_whole(self) -> bool:
        """Whether it is of every tweet in the store."""
        return not (self.filters.settings() or self.is_part)

    @property
    def is_part(self) -> bool:
        """Whether it is of fewer tweets than its filters give."""
        return self.options.count_once or self._only is not None

    def part(self, tweets: Sequence[int], options: StudyOptions | None = None) -> Study:
        """A study of only some of these tweets, given by their `n`."""
        part = Study(self.store, self.filters, options or self.options)
        part._only, part.require_annotated = tweets, self.require_annotated
        return part

    def name(self, account: str) -> str:
        """An account as it may be shown: its pseudonym, if the options ask for those."""
        return self.options.pseudonyms.of(account) if self.options.pseudonyms else account

    def condition(self) -> tuple[str, list[Any]]:
        """An SQL condition over `store.filters.TWEETS` for the study's tweets, and its values."""
        return self._condition

    @functools.cached_property
    def _condition(self) -> tuple[str, list[Any]]:
        from tweetspacy.store.baskets import TEMPLATE
        from tweetspacy.store.filters import TWEETS

        tweets = self._only
        if tweets is None:
            sql, values = self.filters.condition(self.store)
            if not self.options.count_once:
                return sql, values
            self.require_annotated()
            firsts = f"SELECT min(t.n) FROM {TWEETS} WHERE {sql} GROUP BY {TEMPLATE}"
            tweets = [n for (n,) in self.store.db.execute(firsts, values)]
        return "t.n IN (SELECT value FROM json_each(?))", [orjson.dumps(tweets).decode()]

    def query(
        self, columns: str, *, join: str = "", where: str = "1", tail: str = "",
        parameters: Sequence[Any] = (),
    ) -> tuple[str, list[Any]]:  # fmt: skip
        """A query over the slice, in which `t` is `tweets` and `a` is `annotations`.

        `tail` is a GROUP BY, ORDER BY or LIMIT. `parameters` fill the `?` of `where` and `tail`.
        """
        from tweetspacy.store.filters import TWEETS

        condition, values = self.condition()
        sql = f"SELECT {columns} FROM {TWEETS} {join} WHERE ({condition}) AND ({where}) {tail}"
        return sql, [*values, *parameters]

    def select(self, columns: str, **clauses: Any) -> "Cursor":
        """A cursor over the result of `query`."""
        return self.store.db.execute(*self.query(columns, **clauses))

    def rows(self, columns: str, **clauses: Any) -> list[Row]:
        """The result of `select`, as dicts."""
        cursor = self.select(columns, **clauses)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]

    def text(self, tweet: int) -> str:
        """The text of the tweet with this `n`."""
        return self.store.value("SELECT text FROM tweets WHERE n = ?", [tweet])

    def has_column(self, name: str) -> bool:
        """Whether the pipeline that annotated the store declared this column."""
        return name in self.store.db.table("annotations").columns_dict


class Statistic(NamedTuple):
    """What `tweetspacy stats NAME` prints."""

    title: str
    rows: Callable[[Study], list[Row]]
    """It may raise `NoData` to say why there are none."""


def shared[Scan: Callable[..., Any]](scan: Scan) -> Scan:
    """Run a scan once for each study, and each set of further arguments."""

    @functools.wraps(scan)
    def once(study: Study, *arguments: Hashable) -> Any:
        key = (scan, *arguments)
        if key not in study.results:
            study.results[key] = scan(study, *arguments)
        return study.results[key]

    return cast(Scan, once)
