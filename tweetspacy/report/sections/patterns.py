"""The sections that show what the miner found in this slice, and never in another."""

from collections.abc import Sequence
from datetime import date

from tweetspacy.report.wording import listed, long_date, percent, plural, quoted
from tweetspacy.store import Filter
from tweetspacy.store import patterns as stored
from tweetspacy.study import reasons
from tweetspacy.study.baskets import example_texts
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Table, Text
from tweetspacy.study.study import Mined, Row, Study, shared

MAX_ROWS = 150
MAX_LABEL_RULES = 50
MAX_LINKS = 30
MAX_CHANGES = 200
MAX_TREND_WEEKS = 12
EXAMPLES = 2

_MEASURES = ("confidence", "lift", "count", "support", "leverage", "conviction", "p_value")
_LINK = ("if", "then", "confidence", "lift", "count")
_SHARES = ("support", "confidence", "support_before", "gain")


def stored_run(study: Study) -> Row | None:
    """The store's mining run, if it is up to date and of this study's slice."""
    run = stored.current_run(study.store)
    return run if run and Filter(**run["filter"]) == study.filters else None


@shared
def mined(study: Study) -> Mined:
    """The patterns, rules and weekly changes of the slice."""
    if study.mined:
        return study.mined
    store, run = study.store, stored_run(study)
    if run is None:
        reason = "These tweets have not been mined. Run `tweetspacy mine` with the same filters."
        raise NoData(reasons.not_analysed(study, reason))
    rules = [r for kind in (False, True) for r in stored.top_rules(store, MAX_ROWS, labelled=kind)]
    return Mined(run, stored.top_patterns(store, MAX_ROWS), rules, stored.weekly_changes(store))


def _joined(items: Sequence[str]) -> str:
    return " + ".join(item.removeprefix("phrase:") for item in items)


def _with_examples(study: Study, tables: Sequence[tuple[list[Row], list[Row]]]) -> None:
    """Add example tweets to the rows of each pair of (mined rows, table rows), in one pass."""
    if not study.options.examples:
        return
    pairs = [pair for found, shown in tables for pair in zip(found, shown, strict=True)]
    wanted = [
        (row.get("items") or [*row["antecedent"], *row["consequent"]], _fuller_week(row))
        for row, _ in pairs
    ]
    for (_, shown), texts in zip(pairs, example_texts(study, wanted, EXAMPLES), strict=True):
        shown["examples"] = texts


def _fuller_week(row: Row) -> range | None:
    """For a weekly change, the days of the week in which the pattern was commoner."""
    if "week" not in row:
        return None
    monday = date.fromisoformat(row["week" if row["strength"] > 0 else "other_week"]).toordinal()
    return range(monday, monday + 7)


def _rule_row(rule: Row) -> Row:
    row = {"if": _joined(rule["antecedent"]), "then": _joined(rule["consequent"])}
    row |= {measure: rule[measure] for measure in _MEASURES}
    return row | ({"conviction": float("inf")} if rule["conviction"] is None else {})


def patterns(study: Study) -> Section:
    """The network of rules, and the tables of rules and patterns."""
    run, itemsets, every_rule, _ = mined(study)
    basis = _basis(run)
    if not itemsets:
        raise NoData(f"No pattern is frequent enough. {basis} Try a lower `mine --min-count`.")
    leading = [rule for rule in every_rule if rule["leading"]]
    rules = [rule for rule in leading if not rule["labelled"]][:MAX_ROWS]
    label_rules = [rule for rule in leading if rule["labelled"]][:MAX_LABEL_RULES]
    itemsets = list(itemsets[:MAX_ROWS])
    rule_rows, label_rows = [list(map(_rule_row, some)) for some in (rules, label_rules)]
    pattern_rows = [
        {"items": _joined(row["items"])}
        | {k: row[k] for k in ("length", "count", "support", "lift")}
        for row in itemsets
    ]
    pairs = [row for row in rule_rows if " + " not in row["if"] + row["then"]]
    links = [{key: row[key] for key in _LINK} for row in (pairs or rule_rows)[:MAX_LINKS]]
    _with_examples(study, [(rules, rule_rows), (label_rules, label_rows), (itemsets, pattern_rows)])
    unfold = " Select a row to read example tweets." if study.options.examples else ""
    blocks: list[Block] = [Text(basis)]
    if rules:
        blocks += [
            Chart(
                "The strongest rules", links, "if", "then", kind="network", value="confidence",
                percent=_SHARES,
                note="An arrow from A to B means that a text with A tends to have B. A thicker "
                "arrow is a surer rule.",
            ),
            Table(
                "Rules", rule_rows, percent=_SHARES,
                note=f"The best {len(rules):,} of {plural(run['rules'], 'rule')}. Confidence is "
                "how often the rule holds, and lift is how many times more often than by chance. "
                f"The p-value is from Fisher's exact test; 0 means too small to store.{unfold}",
            ),
        ]  # fmt: skip
    else:
        blocks.append(Text("No rule between words passed the thresholds.", title="Rules"))
    if label_rules:
        title = "Rules with an emotion or another label"
        blocks.append(Table(title, label_rows, percent=_SHARES, note=unfold.strip()))
    note = f"The best {len(itemsets):,} of {plural(run['patterns'], 'pattern')}.{unfold}"
    blocks.append(Table("Patterns", pattern_rows, percent=_SHARES, note=note))
    settings = [{"setting": name, "value": value} for name, value in run["settings"].items()]
    blocks.append(Table("Mining settings", settings, folded=True))
    surest = [
        f"{quoted(row['if'])} → {quoted(row['then'])} ({percent(row['confidence'])})"
        for row in rule_rows[:5]
    ]
    findings = [f"The strongest rules, with how often each holds: {listed(surest)}."]
    return Section("Patterns", blocks, findings if surest else [])


def _basis(run: Row) -> str:
    counted = (
        f"{plural(run['baskets'], 'distinct text')} among {plural(run['tweets'], 'tweet')}, so "
        "that a retweeted, templated or nearly copied text counts once. Patterns that come mostly "
        "from one account are dropped"
        if run["settings"]["distinct"]
        else f"{plural(run['baskets'], 'tweet')}, retweets included"
    )
    left_out = f" Left out: {listed(map(quoted, run['left_out']))}." if run["left_out"] else ""
    return (
        f"Each support is a share of {counted}. A pattern must occur in at least "
        f"{run['min_count']:,} of them.{left_out}"
    )


def trends(study: Study) -> Section:
    """The patterns that rose and fell most from one week to the next."""
    changes = mined(study).changes
    if not changes:
        raise NoData(
            "No pattern rose or fell by more than chance from one week to the next, or the tweets "
            "span less than two weeks."
        )
    strongest = sorted(changes, key=lambda row: -abs(row["strength"]))[:MAX_CHANGES]
    rows = [
        {
            "pattern": _joined(row["items"]),
            "week": row["week"],
            "change": "rose" if row["strength"] > 0 else "fell",
            "count": row["count"],
            "support": row["support"],
            "support_before": row["other_support"],
            "p_value": row["p_value"],
        }
        for row in strongest
    ]
    risers = [dict(row) for row in rows if row["change"] == "rose"]
    weeks = sorted(list(dict.fromkeys(row["week"] for row in risers))[:MAX_TREND_WEEKS])
    tops = [
        row | {"gain": row["support"] - row["support_before"]}
        for week in weeks
        for row in [r for r in risers if r["week"] == week][:5]
    ]
    tops.sort(key=lambda row: (row["week"], -row["gain"]))
    _with_examples(study, [(strongest, rows)])
    note = "Each week is named by its Monday, and compared with the week before."
    blocks: list[Block] = [Table("Rising and falling patterns", rows, percent=_SHARES, note=note)]
    if not risers:
        return Section("Trends", blocks)
    chart = Chart(
        "What rose most in each week", tops, "pattern", "gain", facet="week", percent=_SHARES,
        note="The gain on the week before, in points of the share of texts with the pattern.",
    )  # fmt: skip
    top = risers[0]
    finding = (
        f"The clearest rise is {quoted(top['pattern'])}, from {percent(top['support_before'])} of "
        f"texts to {percent(top['support'])} in the week of {long_date(top['week'])}."
    )
    return Section("Trends", [chart, *blocks], [finding])
