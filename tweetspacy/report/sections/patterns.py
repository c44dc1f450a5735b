"""The section that shows what the miner found in this slice, and never in another."""

from collections.abc import Sequence

from tweetspacy.mining.findings import MIN_RULE_COUNT
from tweetspacy.report.wording import listed, percent, plural, quoted
from tweetspacy.store import Filter
from tweetspacy.store import patterns as stored
from tweetspacy.study import reasons
from tweetspacy.study.baskets import (
    example_texts,
    in_language,
    is_minor,
    rule_evidence,
    studied_languages,
)
from tweetspacy.study.blocks import MAX_TABLE_ROWS, Block, Chart, NoData, Section, Table, Text
from tweetspacy.study.findings import MIN_TEXTS, Evidence, Finding
from tweetspacy.study.labels import label_fields, on_subject
from tweetspacy.study.study import Mined, Row, Study
from tweetspacy.values.items import phrased, plain

MAX_PATTERNS = 3000
MAX_OTHER_PATTERNS = 300
MAX_QUOTED_ROWS = 100
MAX_LINKS = 30
MAX_NAMED = 3
EXAMPLES = 2

_MEASURES = ("confidence", "lift", "count", "support", "leverage", "conviction", "p_value")
_LINK = ("if", "then", "confidence", "lift", "count")
_SIDES = {"if": "antecedent", "then": "consequent"}
_SHARES = ("support", "confidence")


def stored_run(study: Study) -> Row | None:
    """The store's mining run, if it is up to date and of this study's slice."""
    run = stored.current_run(study.store)
    fits = run and Filter(**run["filter"]) == study.filters
    return run if run and fits and (run["settings"]["distinct"] or not study.is_part) else None


def _mined(study: Study) -> Sequence[Mined]:
    """The patterns and rules of each of the slice's languages."""
    if study.mined:
        return study.mined
    if stored_run(study) is None:
        reason = "These tweets have not been mined. Run `tweetspacy mine` with the same filters."
        raise NoData(reasons.not_analysed(study, reason))
    return [
        Mined(
            run,
            stored.top_patterns(study.store, 2 * MAX_PATTERNS, lang=run["lang"]),
            stored.top_rules(study.store, 2 * MAX_TABLE_ROWS, every=True, lang=run["lang"]),
            (),
        )
        for run in stored.current_runs(study.store)
    ]


def patterns(study: Study) -> Section | list[Section]:
    """For each language, the network of rules, and the tables of rules and patterns."""
    languages = _mined(study)
    sections = [
        section
        for place, one in enumerate(languages)
        if (section := _section(study, one, MAX_OTHER_PATTERNS if place else MAX_PATTERNS))
    ]
    if not sections:
        run = languages[0].run
        least, texts = max(run["min_count"], MIN_RULE_COUNT), plural(run["baskets"], "text")
        raise NoData(reasons.not_analysed(study, f"No two terms meet in {least:,} of {texts}."))
    return sections if len(studied_languages(study)) > 1 else sections[0]


class _Tables:
    """Shows the patterns and rules of one run, with each name and fixed phrase as one item."""

    def __init__(self, study: Study, run: Row) -> None:
        self.study, self.lang = study, run["lang"] or studied_languages(study)[0]
        self._phrases = set(map(tuple, run["phrases"]))

    def terms(self, items: Sequence[str]) -> list[str]:
        return list(map(plain, phrased(items, self._phrases)))

    def row(self, found: Row) -> Row:
        if "items" in found:
            figures = {key: found[key] for key in ("length", "count", "support", "lift")}
            return {"items": " + ".join(self.terms(found["items"]))} | figures
        row: Row = {key: " + ".join(self.terms(found[side])) for key, side in _SIDES.items()}
        row |= {measure: found[measure] for measure in _MEASURES}
        return row | ({"conviction": float("inf")} if found["conviction"] is None else {})

    def table(self, title: str, found: list[Row], note: str) -> Table:
        rows = list(map(self.row, found))
        if self.study.options.examples:
            itemsets = list(map(_items, found[:MAX_QUOTED_ROWS]))
            quotes = example_texts(self.study, self.lang, itemsets, EXAMPLES)
            rows[: len(quotes)] = [r | {"examples": q} for r, q in zip(rows, quotes, strict=False)]
            note += " A row with an arrow opens example tweets."
        return Table(title, rows, percent=_SHARES, note=note.strip())


def _items(row: Row) -> list[str]:
    return row.get("items") or [*row["antecedent"], *row["consequent"]]


def _section(study: Study, mined: Mined, most_patterns: int) -> Section | None:
    run, itemsets, every_rule, _ = mined
    tables = _Tables(study, run)
    hidden = {f"is:{s.name}" for s in label_fields(study) if not on_subject(study, s)}
    itemsets = [row for row in itemsets if hidden.isdisjoint(row["items"])]
    if run["settings"]["prune"]:
        common = (row for row in itemsets if row["count"] >= MIN_RULE_COUNT)
        itemsets = [row for row in common if len(tables.terms(row["items"])) > 1]
    if not (itemsets or every_rule):
        return None
    # The surest rule of each itemset comes first, and its other arrangements follow.
    ranked = sorted(every_rule, key=lambda rule: not rule["leading"])
    rules = [rule for rule in ranked if not rule["labelled"]]
    labelled = [rule for rule in ranked if rule["labelled"] and hidden.isdisjoint(_items(rule))]
    best = [rule for rule in rules[:MAX_QUOTED_ROWS] if rule["leading"]]
    sides = [(rule["antecedent"], rule["consequent"]) for rule in best]
    tested = zip(map(tables.row, best), rule_evidence(study, tables.lang, sides), strict=True)
    clear = [(row, evidence) for row, evidence in tested if evidence.holds]
    blocks: list[Block] = [Text(_basis(run)), *_network([row for row, _ in clear])]
    if rules:
        note = (
            "Confidence is how often a rule holds, and lift is how many times more often than by "
            "chance. The p-value is from Fisher's exact test, with no correction; 0 means too "
            "small to store."
        )
        if len(every_rule) < run["rules"]:
            note += f" Of {plural(run['rules'], 'rule')}, the table `mined_rules` has the rest."
        blocks.append(tables.table("Rules", rules, note))
    if labelled:
        blocks.append(tables.table("Rules with an emotion or another label", labelled, ""))
    if itemsets := itemsets[:most_patterns]:
        note = f"The best {len(itemsets):,} of {plural(run['patterns'], 'pattern')}."
        blocks.append(tables.table("Patterns", itemsets, note))
    settings = [{"setting": name, "value": value} for name, value in run["settings"].items()]
    blocks.append(Table("Mining settings", settings, folded=True))
    where = in_language(study, tables.lang)
    finding = _strongest(run, where, clear[:MAX_NAMED], best)
    return Section(f"Patterns{where}", blocks, [finding], is_minor(study, tables.lang))


def _network(rules: list[Row]) -> list[Block]:
    pairs = [rule for rule in rules if " + " not in rule["if"] + rule["then"]] or rules
    links = [{key: row[key] for key in _LINK} for row in pairs[:MAX_LINKS]]
    note = (
        "An arrow from A to B means that a text with A tends to have B, and a thicker one is "
        f"surer. Each rule holds in {MIN_TEXTS} distinct texts or more."
    )
    chart = Chart(
        "The strongest rules", links, "if", "then", kind="network", value="confidence",
        percent=_SHARES, note=note,
    )  # fmt: skip
    return [chart] if links else []


def _strongest(run: Row, where: str, named: list[tuple[Row, Evidence]], best: list[Row]) -> Finding:
    parts = listed(
        f"{quoted(rule['if'])} → {quoted(rule['then'])} "
        f"(holds {rule['count']:,} times, or {percent(rule['confidence'])})"
        for rule, _ in named
    )
    unproven = Evidence(max((rule["count"] for rule in best), default=0), 1.0)
    return Finding(
        f"The strongest {f'rules{where} are' if len(named) > 1 else f'rule{where} is'} {parts}.",
        base=plural(run["baskets"], "distinct text" if run["settings"]["distinct"] else "tweet"),
        against="chance",
        evidence=min((e for _, e in named), key=lambda e: e.texts, default=unproven),
        question=f"which terms{where} go together",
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
