"""The section that shows what the miner found in this slice, and never in another."""

from collections.abc import Sequence

from tweetspacy.report.wording import listed, percent, plural, quoted
from tweetspacy.store import Filter
from tweetspacy.store import patterns as stored
from tweetspacy.study import reasons
from tweetspacy.study.baskets import example_texts, rule_evidence
from tweetspacy.study.blocks import MAX_TABLE_ROWS, Block, Chart, NoData, Section, Table, Text
from tweetspacy.study.findings import MIN_TEXTS, Evidence, Finding
from tweetspacy.study.labels import label_fields, on_subject
from tweetspacy.study.study import Mined, Row, Study, shared

MAX_PATTERNS = 3000
MAX_QUOTED_ROWS = 100
MAX_LINKS = 30
MAX_NAMED = 3
EXAMPLES = 2

_MEASURES = ("confidence", "lift", "count", "support", "leverage", "conviction", "p_value")
_LINK = ("if", "then", "confidence", "lift", "count")
_SHARES = ("support", "confidence")


def stored_run(study: Study) -> Row | None:
    """The store's mining run, if it is up to date and of this study's slice."""
    run = stored.current_run(study.store)
    fits = run and Filter(**run["filter"]) == study.filters
    return run if run and fits and (run["settings"]["distinct"] or not study.is_part) else None


@shared
def mined(study: Study) -> Mined:
    """The patterns and rules of the slice."""
    if study.mined:
        return study.mined
    store, run = study.store, stored_run(study)
    if run is None:
        reason = "These tweets have not been mined. Run `tweetspacy mine` with the same filters."
        raise NoData(reasons.not_analysed(study, reason))
    rules = stored.top_rules(store, 2 * MAX_TABLE_ROWS, every=True)
    return Mined(run, stored.top_patterns(store, MAX_PATTERNS), rules, ())


def _joined(items: Sequence[str]) -> str:
    return " + ".join(item.removeprefix("phrase:") for item in items)


def _items(row: Row) -> list[str]:
    return row.get("items") or [*row["antecedent"], *row["consequent"]]


def _rule_row(rule: Row) -> Row:
    row = {"if": _joined(rule["antecedent"]), "then": _joined(rule["consequent"])}
    row |= {measure: rule[measure] for measure in _MEASURES}
    return row | ({"conviction": float("inf")} if rule["conviction"] is None else {})


def _pattern_row(pattern: Row) -> Row:
    figures = {key: pattern[key] for key in ("length", "count", "support", "lift")}
    return {"items": _joined(pattern["items"])} | figures


def _table(study: Study, title: str, found: list[Row], note: str) -> Table:
    rows = [_pattern_row(row) if "items" in row else _rule_row(row) for row in found]
    if study.options.examples:
        quotes = example_texts(study, list(map(_items, found[:MAX_QUOTED_ROWS])), EXAMPLES)
        rows[: len(quotes)] = [r | {"examples": q} for r, q in zip(rows, quotes, strict=False)]
        note += " A row with an arrow opens example tweets."
    return Table(title, rows, percent=_SHARES, note=note.strip())


def patterns(study: Study) -> Section:
    """The network of rules, and the tables of rules and patterns."""
    run, itemsets, every_rule, _ = mined(study)
    hidden = {f"is:{s.name}" for s in label_fields(study) if not on_subject(study, s)}
    itemsets = [row for row in itemsets if hidden.isdisjoint(row["items"])][:MAX_PATTERNS]
    if not itemsets:
        few = f"No pattern is in {run['min_count']:,} of {plural(run['baskets'], 'text')}."
        raise NoData(reasons.not_analysed(study, few))
    # The surest rule of each itemset comes first, and its other arrangements follow.
    ranked = sorted(every_rule, key=lambda rule: not rule["leading"])
    rules = [rule for rule in ranked if not rule["labelled"]]
    labelled = [rule for rule in ranked if rule["labelled"] and hidden.isdisjoint(_items(rule))]
    best = [rule for rule in rules[:MAX_QUOTED_ROWS] if rule["leading"]]
    sides = [(rule["antecedent"], rule["consequent"]) for rule in best]
    clear = [(r, e) for r, e in zip(best, rule_evidence(study, sides), strict=True) if e.holds]
    blocks: list[Block] = [Text(_basis(run)), *_network([rule for rule, _ in clear])]
    if rules:
        note = (
            "Confidence is how often a rule holds, and lift is how many times more often than by "
            "chance. The p-value is from Fisher's exact test, with no correction; 0 means too "
            "small to store."
        )
        if len(every_rule) < run["rules"]:
            note += f" Of {plural(run['rules'], 'rule')}, the view `rules` has the rest."
        blocks.append(_table(study, "Rules", rules, note))
    if labelled:
        blocks.append(_table(study, "Rules with an emotion or another label", labelled, ""))
    note = f"The best {len(itemsets):,} of {plural(run['patterns'], 'pattern')}."
    blocks.append(_table(study, "Patterns", itemsets, note))
    settings = [{"setting": name, "value": value} for name, value in run["settings"].items()]
    blocks.append(Table("Mining settings", settings, folded=True))
    return Section("Patterns", blocks, [_strongest(run, clear[:MAX_NAMED], best)])


def _network(rules: list[Row]) -> list[Block]:
    pairs = [rule for rule in rules if len(_items(rule)) == 2] or rules
    links = [{key: row[key] for key in _LINK} for row in map(_rule_row, pairs[:MAX_LINKS])]
    note = (
        "An arrow from A to B means that a text with A tends to have B, and a thicker one is "
        f"surer. Each rule holds in {MIN_TEXTS} distinct texts or more."
    )
    chart = Chart(
        "The strongest rules", links, "if", "then", kind="network", value="confidence",
        percent=_SHARES, note=note,
    )  # fmt: skip
    return [chart] if links else []


def _strongest(run: Row, named: list[tuple[Row, Evidence]], best: list[Row]) -> Finding:
    parts = listed(
        f"{quoted(_joined(rule['antecedent']))} → {quoted(_joined(rule['consequent']))} "
        f"(holds {rule['count']:,} times, or {percent(rule['confidence'])})"
        for rule, _ in named
    )
    unproven = Evidence(max((rule["count"] for rule in best), default=0), 1.0)
    return Finding(
        f"The strongest {'rules are' if len(named) > 1 else 'rule is'} {parts}.",
        base=plural(run["baskets"], "distinct text" if run["settings"]["distinct"] else "tweet"),
        against="chance",
        evidence=min((e for _, e in named), key=lambda e: e.texts, default=unproven),
        question="which terms go together",
    )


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
