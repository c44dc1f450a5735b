"""Turn a slice of the store into the baskets that a mining run counts."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np
import orjson

from tweetspacy.corpus.executors import Executor
from tweetspacy.corpus.fixed_phrases import fixed_phrases
from tweetspacy.errors import ConfigError, WorkerError, unknown
from tweetspacy.mining.copies import near_copies
from tweetspacy.mining.findings import Source
from tweetspacy.mining.jobs import find_miner
from tweetspacy.mining.search import Map
from tweetspacy.mining.settings import Settings, matcher
from tweetspacy.mining.trivial import READINGS
from tweetspacy.store import Store
from tweetspacy.store.annotations import require_annotated
from tweetspacy.store.baskets import implications
from tweetspacy.study.baskets import by_language, loaded
from tweetspacy.study.study import Study
from tweetspacy.study.terms import collection_hashtags
from tweetspacy.values.items import WORDING, item_kind


class Slice(NamedTuple):
    tweets: int
    """How many tweets there were before copies were dropped."""
    source: Source
    days: np.ndarray
    """Each basket's date as `date.toordinal` gives it, or 0."""


def store_settings(store: Store, given: Mapping[str, Any] | None) -> Settings:
    """The given settings, over those of the config that annotated the store."""
    require_annotated(store)
    return Settings.merge(orjson.loads(store.get_state("settings") or "{}").get("mining"), given)


def job_map(executor: Executor | None, settings: Settings) -> Map | None:
    """The `map` of a cluster whose workers can all mine as this process would."""
    if not (executor and executor.remote):
        return None  # On one machine the miner's own threads are quicker than a pool.
    own = _version_with(settings.miner)
    for worker, theirs in executor.on_each_worker(_version_with, settings.miner).items():
        if theirs != own:
            raise WorkerError(f"The worker at {worker} has tweetspacy {theirs}. Install {own}.")
    return executor.map


def _version_with(miner: str) -> str:
    find_miner(miner)
    return version("tweetspacy")


def background_hashtags(study: Study, settings: Settings) -> list[str]:
    """The hashtags that the slice was collected by, unless the settings ask for them."""
    if settings.collection_hashtags or (settings.items and "hashtag" not in settings.items):
        return []
    named = {name.lower() for name in (*settings.antecedent, *settings.consequent)}
    return [row["hashtag"] for row in collection_hashtags(study) if row["hashtag"] not in named]


def load_slice(study: Study, lang: str, settings: Settings, left_out: Collection[str]) -> Slice:
    """The slice's baskets in one language, with the items and copies that the settings allow."""
    numbers, found, templates, days, authors = loaded(study)
    _check_kinds(settings.items, found.vocabulary)
    counted = by_language(study).get(lang, np.zeros(len(found), bool)).copy()
    tweets = np.flatnonzero(counted)
    if settings.distinct:
        counted[:] = False
        counted[tweets[np.unique(templates[tweets], return_index=True)[1]]] = True
        words = found.keep_items(lambda item: item_kind(item) == "word", counted)
        counted[np.flatnonzero(counted)[near_copies(words)]] = False
    excluded = matcher([*settings.exclude, *left_out])

    def wanted(item: str) -> bool:
        kind = item_kind(item)
        chosen = kind in settings.items if settings.items else kind != "phrase"
        return chosen and not excluded(item)

    source = Source(found, implications(study.store), authors).select(counted, wanted)
    phrases_among = partial(fixed_phrases, study.store, numbers[counted], source.baskets)
    return Slice(len(tweets), replace(source, phrases_among=phrases_among), days[counted])


def _check_kinds(kinds: Collection[str], vocabulary: Iterable[str]) -> None:
    known = {*WORDING, *READINGS}
    if not known.issuperset(kinds):
        known.update(map(item_kind, vocabulary))
    for kind in set(kinds) - known:
        raise ConfigError(unknown("kind of item", kind, known))
