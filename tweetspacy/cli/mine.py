"""`tweetspacy mine`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tweetspacy.cli.options import (
    DEFAULT_DB,
    Db,
    Json,
    Scheduler,
    in_panel,
    option_group,
    with_filters,
)
from tweetspacy.cli.output import print_json, print_table, say, working
from tweetspacy.errors import InputError, unknown
from tweetspacy.values.items import Phrase, phrased

if TYPE_CHECKING:
    from tweetspacy.store import Filter

Row = Mapping[str, Any]
Names = list[str] | None

_ROWS = 10
_ITEM_LISTS = ("items", "antecedent", "consequent")
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


_option = in_panel("Mining")


def _settings(
    min_count: Annotated[
        int | None, _option(help="The fewest tweets a pattern needs. Default: by corpus size.")
    ] = None,
    min_support: Annotated[float | None, _option(help="The same as a share, such as 0.01.")] = None,
    top_k: Annotated[int | None, _option(help="Find the k most frequent patterns instead.")] = None,
    max_length: Annotated[
        int | None, _option(help="The most items in a pattern; 0 for any number. Default: 4.")
    ] = None,
    keep: Annotated[str | None, _option(help="Keep all, closed or maximal itemsets.")] = None,
    items: Annotated[
        Names, _option(help="Kinds to mine, such as word,hashtag. Default: all but phrase.")
    ] = None,
    exclude: Annotated[Names, _option(help="Items to leave out.")] = None,
    collection_hashtags: Annotated[
        bool | None,
        _option("--collection-hashtags", help="Also mine the hashtags that found the corpus."),
    ] = None,
    distinct: Annotated[
        bool | None,
        _option(help="Count copies once, and drop one account's patterns. Default: yes."),
    ] = None,
    prune: Annotated[
        bool | None, _option(help="Drop what is redundant or holds by construction. Default: yes.")
    ] = None,
    min_confidence: Annotated[
        float | None, _option(help="The lowest confidence of a rule. Default: 0.3.")
    ] = None,
    min_lift: Annotated[float | None, _option(help="The lowest lift of a rule.")] = None,
    max_p: Annotated[float | None, _option(help="The highest p-value of a rule.")] = None,
    min_consequent: Annotated[int | None, _option(help="The fewest items a rule ends in.")] = None,
    max_consequent: Annotated[
        int | None, _option(help="The most items a rule ends in. Default: 1.")
    ] = None,
    antecedent: Annotated[Names, _option(help="Rules that start with one of these items.")] = None,
    consequent: Annotated[
        Names, _option(help="Rules that end in these, such as emotion:fear or 'emotion:*'.")
    ] = None,
    miner: Annotated[str | None, _option(help="The algorithm. Default: fpgrowth.")] = None,
    max_results: Annotated[
        int | None, _option(help="Stop at this many patterns or rules. Default: 1,000,000.")
    ] = None,
    memory_mb: Annotated[
        int | None, _option(help="Mine in parts that need at most this memory. Default: 512.")
    ] = None,
) -> dict[str, Any]:
    given = {name: value for name, value in locals().items() if value not in (None, [])}
    from tweetspacy.mining.settings import Settings

    Settings.merge(given)  # `run` should not find a mistake only after it has annotated.
    return given


with_mining_options = option_group("settings", _settings)


@with_filters
@with_mining_options
def mine(
    settings: dict[str, Any],
    filters: "Filter",
    transactions: Annotated[
        Path | None, typer.Argument(help="A file with a basket a line, in place of the database.")
    ] = None,
    db: Db = DEFAULT_DB,
    versus: Annotated[
        Names,
        typer.Option(help="Compare with the slice that differs in this filter, as in country=US."),
    ] = None,
    weekly: Annotated[
        bool, typer.Option("--weekly", help="Also print what rose and fell in each week.")
    ] = False,
    examples: Annotated[
        str | None, typer.Option(help="Only print tweets that hold these items, as in wash,hand.")
    ] = None,
    runs: Annotated[bool, typer.Option("--runs", help="Only list the stored runs.")] = False,
    rows: Annotated[int | None, typer.Option(min=1, help="Rows to print. Default: 10.")] = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Find frequent patterns and association rules."""
    modes: dict[str, Any] = {"a file": transactions, "--versus": versus, "--weekly": weekly}
    modes |= {"--examples": examples, "--runs": runs}
    if len(asked := [name for name, given in modes.items() if given]) > 1:
        raise InputError(f"{' and '.join(asked)} cannot be used together.")
    if transactions and filters.settings():
        raise InputError("Filters select tweets in a database, not lines of a file.")
    if runs or examples:
        return _look_up(db, filters, examples, rows or _ROWS, as_json)

    from tweetspacy.corpus.compare import compare_slices
    from tweetspacy.corpus.executors import open_executor
    from tweetspacy.corpus.mine import mine_file, mine_store
    from tweetspacy.store import open_store, patterns

    shown = rows or _ROWS
    with open_executor(1, scheduler) as executor, working("Mining"):
        if transactions:
            result = mine_file(transactions, settings, executor, rows=rows if as_json else shown)
        elif versus:
            others = _other_slice(filters, versus)
            with open_store(db) as store:
                result = compare_slices(store, filters, others, settings, executor, rows=shown)
        else:
            with open_store(db, write=True) as store:
                result = mine_store(store, settings, filters, executor, rows=shown)
                if weekly:
                    result["weekly"] = patterns.weekly_changes(store)
    if as_json:
        print_json(result)
    elif versus:
        _print_comparison(result)
    else:
        print_summary(result)


def print_summary(summary: Row) -> None:
    """Print what `mine_store` or `mine_file` returned."""
    baskets, tweets = summary["baskets"], summary.get("tweets")
    if tweets == 0:
        return say("There are no tweets to mine: check the filters.")
    counted = f"{baskets:,} {'tweets' if tweets else 'baskets'}"
    if tweets and tweets != baskets:
        counted = f"{baskets:,} distinct texts among {tweets:,} tweets"
    others = summary.get("other_languages", ())
    lang = f" in {summary['lang']}" if others else ""
    say(
        f"Found {_totals(summary)}{lang} at a minimum count "
        f"of {summary['min_count']:,}. Support is a share of {counted}."
    )
    if others:
        totals = "; ".join(f"{_totals(other)} in {other['lang']}" for other in others)
        say(f"Mined apart, for the report or for --lang: {totals}.")
    if summary.get("left_out"):
        say(f"Left out, as the corpus was collected by them: {' '.join(summary['left_out'])}")
    named = [*summary["settings"]["antecedent"], *summary["settings"]["consequent"]]
    if named and not summary["rules"]:
        say(f"Check the spelling of {', '.join(named)}, or lower --min-confidence or --min-count.")
    say("")
    phrases = set(summary.get("phrases", ()))
    found = _columns(summary["top_patterns"], "items count support lift", phrases)
    print_table("Top patterns", found)
    measures = "antecedent consequent count confidence lift"
    if summary["top_rules"] or not summary["top_label_rules"]:
        print_table("Top rules", _columns(summary["top_rules"], measures, phrases))
    if labelled := summary["top_label_rules"]:
        print_table("Top rules with an emotion or a label", _columns(labelled, measures, phrases))
    if "weekly" in summary:
        print_table("Rise and fall by week", _changes(summary["weekly"], "week"))


def _totals(summary: Row) -> str:
    return f"{summary['patterns']:,} patterns and {summary['rules']:,} rules"


def _print_comparison(result: Row) -> None:
    first, other = (_describe(result[name]) for name in ("filter", "other_filter"))
    say(f"Support is a share of {result['baskets']:,} texts in the first slice ({first}),")
    say(f"and of {result['other_baskets']:,} in the other ({other}).")
    print_table("Commoner in the first", _changes(result["rising"]))
    print_table("Commoner in the other", _changes(result["falling"]))


def _look_up(db: Path, filters: "Filter", items: str | None, rows: int, as_json: bool) -> None:
    from tweetspacy.mining.settings import split_items
    from tweetspacy.store import open_store, patterns

    with open_store(db) as store:
        if items:
            parts = ([item] if ":" in item else item.lower().split() for item in split_items(items))
            wanted = [item for part in parts for item in part]
            (found,) = patterns.examples(store, [wanted], rows, filters)
        else:
            found = patterns.all_runs(store)
    if as_json:
        print_json(found)
    elif items:
        print_table(f"Tweets that hold {items}", _columns(found, "id created_at text"))
    else:
        names = "run started_at filter lang baskets min_count patterns rules"
        print_table("Mining runs", _columns(found, names))


def _other_slice(filters: "Filter", changes: list[str]) -> "Filter":
    """The filter with some conditions replaced. An empty value lifts a condition."""
    replaced: dict[str, Any] = {}
    for change in changes:
        name, equals, text = change.partition("=")
        if not equals:
            raise InputError(f"--versus takes FILTER=VALUE, as in country=US, not {change!r}.")
        if name not in vars(filters):
            raise InputError(unknown("filter", name, vars(filters)))
        replaced[name] = text or None
        if text and name in ("retweets", "informative"):
            if text.lower() not in _SWITCHES:
                raise InputError(unknown(f"value of {name}", text, _SWITCHES))
            replaced[name] = _SWITCHES[text.lower()]
    return replace(filters, **replaced)


def _describe(conditions: Row) -> str:
    return ", ".join(
        f"{name} {'/'.join(value) if isinstance(value, tuple) else value}"
        for name, value in conditions.items()
    ) or "all tweets"  # fmt: skip


def _changes(rows: Iterable[Row], lead: str = "") -> list[Row]:
    return _columns(rows, f"{lead} items count support other_count other_support")


def _columns(rows: Iterable[Row], names: str, phrases: Collection[Phrase] = ()) -> list[Row]:
    return [
        {n: phrased(row[n], phrases) if n in _ITEM_LISTS else row[n] for n in names.split()}
        for row in rows
    ]
