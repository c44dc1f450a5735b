"""Keep mining runs, and read back their patterns, rules, weekly changes and example tweets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson

from tweetspacy.store.baskets import BASKETS, TEMPLATE
from tweetspacy.store.database import Store
from tweetspacy.store.filters import EVERYTHING, Filter

Row = dict[str, Any]

_JSON_COLUMNS = ("settings", "filter", "left_out", "phrases", "items", "antecedent", "consequent")
_RESULT_TABLES = ("mined_patterns", "mined_rules", "mined_changes")
_RUNS = "SELECT m.*, started_at FROM {} m JOIN runs r ON r.id = m.run ORDER BY m.run"


def save_run(
    store: Store, run: Row, patterns: Sequence[Row], rules: Sequence[Row], changes: Sequence[Row]
) -> None:
    """Store a run with its ranked results. It replaces an earlier run of the very same job."""
    run = run | {"revision": store.get_state("revision")}
    same = (
        "SELECT run FROM mining_runs WHERE (revision, settings, filter) = (?, ?, ?) "
        "AND coalesce(lang = ?, 1)"
    )
    job = [run["revision"], _json(run["settings"]), _json(run["filter"]), run["lang"]]
    with store.db.atomic():
        for table in (*_RESULT_TABLES, "mining_runs"):
            store.db.execute(f"DELETE FROM {table} WHERE run IN ({same})", job)
        _insert(store, "mining_runs", [run])
        for table, rows in zip(_RESULT_TABLES, (patterns, rules, changes), strict=True):
            ranked = ({"run": run["run"], "rank": rank} | row for rank, row in enumerate(rows, 1))
            _insert(store, table, ranked)


def all_runs(store: Store) -> list[Row]:
    """Every mining run, oldest first."""
    return _read(store, _RUNS.format("mining_runs"))


def current_run(store: Store) -> Row | None:
    """The latest run, unless tweets or annotations have changed since.

    It is of the largest language. Of its `tweets`, `baskets` were counted: every support
    is a share of that number.
    """
    return next(iter(_read(store, _RUNS.format("current_mining_run"))), None)


def current_runs(store: Store) -> list[Row]:
    """The current run, and then those of the same job's smaller languages."""
    return _read(store, _RUNS.format("current_mining_runs"))[::-1]


def top_patterns(
    store: Store, limit: int = 100, *, labelled: bool | None = None, lang: str | None = None
) -> list[Row]:
    """The current run's patterns, best first. `labelled` picks those with or without a label."""
    return _top(store, "patterns", "1", limit, labelled, lang)


def top_rules(
    store: Store,
    limit: int = 100,
    *,
    labelled: bool | None = None,
    every: bool = False,
    lang: str | None = None,
) -> list[Row]:
    """The current run's rules, best first: the surest rule of each itemset, or `every` one."""
    return _top(store, "rules", "1" if every else "leading", limit, labelled, lang)


def weekly_changes(store: Store) -> list[Row]:
    """The patterns that rose (positive `strength`) and fell most in each week of the run."""
    return _read(
        store,
        "SELECT week, other_week, items, count, support, other_count, other_support, p_value, "
        "strength FROM mined_changes JOIN current_mining_run USING (run) ORDER BY rank",
    )


def examples(
    store: Store, itemsets: Sequence[Iterable[str]], each: int = 3, filters: Filter = EVERYTHING
) -> list[list[Row]]:
    """For each itemset, tweets that hold it and are not copies of each other, in one pass."""
    wanted = [frozenset(items) for items in itemsets]
    found: list[dict[int, int]] = [{} for _ in wanted]
    waiting = defaultdict(set)
    for number, items in enumerate(wanted):
        if items and each > 0:
            # Any one item will do as the key. A plain long word is likely to be the rarest.
            waiting[max(items, key=lambda item: (":" not in item, len(item)))].add(number)
    where, parameters = filters.condition(store)
    sql = f"SELECT t.n, {TEMPLATE}, b.items FROM {BASKETS} WHERE {where} ORDER BY t.n"
    cursor = store.db.execute(sql, parameters)
    for tweet, template, text in cursor:
        if not waiting:
            break
        basket = orjson.loads(text)
        for key in waiting.keys() & basket:
            for number in [n for n in waiting[key] if wanted[n].issubset(basket)]:
                found[number].setdefault(template, tweet)
                if len(found[number]) == each:
                    waiting[key].remove(number)
            if not waiting[key]:
                del waiting[key]
    cursor.close()
    one = "SELECT id, created_at, author, text FROM tweets WHERE n = ?"
    return [[store.rows(one, [tweet])[0] for tweet in tweets.values()] for tweets in found]


def _top(
    store: Store, kind: str, where: str, limit: int, labelled: bool | None, lang: str | None
) -> list[Row]:
    run = "SELECT max(run) FROM current_mining_runs WHERE lang IS coalesce(?, lang)"
    where = f"run = ({run}) AND {where} AND labelled = coalesce(?, labelled)"
    sql = f"SELECT * FROM mined_{kind} WHERE {where} ORDER BY rank LIMIT ?"
    return _read(store, sql, [lang, labelled, limit])


def _read(store: Store, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
    return [
        row | {name: orjson.loads(row[name]) for name in _JSON_COLUMNS if name in row}
        for row in store.rows(sql, parameters)
    ]


def _insert(store: Store, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
    names = [column.name for column in store.db.table(table).columns]
    store.db.conn.executemany(
        f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})",
        ([_json(row[n]) if n in _JSON_COLUMNS else row[n] for n in names] for row in rows),
    )


def _json(value: Any) -> str:
    return orjson.dumps(value).decode()
