"""Mine a store and keep the results in it, or mine a plain file of transactions."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from tweetspacy.corpus.compare import weekly_changes
from tweetspacy.corpus.executors import Executor
from tweetspacy.corpus.slices import background_hashtags, job_map, load_slice, store_settings
from tweetspacy.errors import InputError
from tweetspacy.mining.findings import Findings, Source, find
from tweetspacy.mining.settings import Settings, matcher
from tweetspacy.mining.thresholds import default_count
from tweetspacy.readers.transactions import read_transactions
from tweetspacy.store import Filter, Store, patterns
from tweetspacy.store.filters import EVERYTHING
from tweetspacy.store.indexing import indexing
from tweetspacy.study.baskets import studied_languages
from tweetspacy.study.study import Mined, Study
from tweetspacy.study.terms import keep_terms
from tweetspacy.values.baskets import Baskets

Row = dict[str, Any]

_RECORDED = ("settings", "filter")
_FILE_DEFAULTS = {"max_length": 0, "min_confidence": 0.5, "distinct": False}


def mine_store(
    store: Store,
    settings: Mapping[str, Any] | None = None,
    filters: Filter = EVERYTHING,
    executor: Executor | None = None,
    *,
    study: Study | None = None,
    rows: int = 10,
) -> Row:
    """Mine a slice, store a run for each language, and return the summary of the largest.

    It has the best `rows` of each table, and the summaries of the `other_languages`.
    """
    study = study or Study(store, filters)
    with indexing(store):
        languages = mine_slice(store, settings, filters, executor, study=study)
    summaries = []
    with store.db.atomic():
        for mined in reversed(languages):  # The views show the last run.
            with store.run("mine", {name: mined.run[name] for name in _RECORDED}) as run:
                record = {"run": run} | mined.run
                patterns.save_run(store, record, mined.patterns, mined.rules, mined.changes)
            summaries.append(record | _summary(mined.patterns, mined.rules, rows))
    keep_terms(study)  # The baskets are at hand, and `stats` would have to read them again.
    return summaries.pop() | {"other_languages": summaries[::-1]}


def mine_slice(
    store: Store,
    settings: Mapping[str, Any] | None = None,
    filters: Filter = EVERYTHING,
    executor: Executor | None = None,
    *,
    study: Study | None = None,
) -> list[Mined]:
    """Mine each language of a slice that has enough tweets, the largest first, and store nothing.

    `settings` are those of `mining.settings.Settings`, over the defaults of the store's config.
    A `study` of the same slice lends its collection hashtags, and shares its read of the baskets.
    """
    chosen = store_settings(store, settings)
    study = study or Study(store, filters)
    left_out, map_jobs = background_hashtags(study, chosen), job_map(executor, chosen)
    mined: list[Mined] = []
    for lang in studied_languages(study):
        corpus = load_slice(study, lang, chosen, left_out)
        baskets = corpus.source.baskets
        found = find(corpus.source, _for_few(chosen, len(baskets)) if mined else chosen, map_jobs)
        run = _record(chosen, baskets, found) | {"lang": lang, "phrases": found.phrases}
        run |= {"filter": filters.settings(), "tweets": corpus.tweets, "left_out": left_out}
        changes = [] if mined else list(weekly_changes(corpus, chosen))
        mined.append(Mined(run, found.patterns, found.rules, changes))
    return mined


def _for_few(settings: Settings, baskets: int) -> Settings:
    """A support that suits the largest language may be a single tweet of a small one."""
    if settings.min_support and settings.min_support * baskets < default_count(baskets):
        return replace(settings, min_support=None)
    return settings


def mine_file(
    path: Path,
    settings: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    *,
    rows: int | None = None,
) -> Row:
    """Mine a file with one basket a line. With no `rows`, the summary has every result."""
    chosen = Settings.merge(_FILE_DEFAULTS, settings)
    if chosen.distinct or chosen.items:
        raise InputError("A transactions file has no copies or kinds of item to choose from.")
    baskets = Baskets.encode(read_transactions(path))
    if not len(baskets):
        raise InputError(f"{path} has no baskets. Put one on each line.")
    excluded = matcher(chosen.exclude)
    baskets = baskets.keep_items(lambda item: not excluded(item))
    found = find(Source(baskets), chosen, job_map(executor, chosen))
    return _record(chosen, baskets, found) | _summary(found.patterns, found.rules, rows)


def _record(settings: Settings, baskets: Baskets, found: Findings) -> Row:
    return {
        "settings": asdict(settings),
        "baskets": len(baskets),
        "min_count": found.min_count,
        "patterns": len(found.patterns),
        "rules": len(found.rules),
    }


def _summary(ranked_patterns: Sequence[Row], ranked_rules: Sequence[Row], rows: int | None) -> Row:
    rules = [rule for rule in ranked_rules if rule["leading"] or rows is None]
    return {
        "top_patterns": ranked_patterns[:rows],
        "top_rules": [rule for rule in rules if not rule["labelled"]][:rows],
        "top_label_rules": [rule for rule in rules if rule["labelled"]][:rows],
    }
