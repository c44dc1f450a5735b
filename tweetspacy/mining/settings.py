"""The settings of a mining run, as they come from a config and the command line."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from tweetspacy.errors import ConfigError, unknown
from tweetspacy.mining.thresholds import check_rule_settings, check_thresholds, check_whole
from tweetspacy.values.items import item_kind

KEEP = ("all", "closed", "maximal")
_THRESHOLDS = ("min_count", "min_support", "top_k")
_LISTS = ("items", "exclude", "antecedent", "consequent")


@dataclass(frozen=True)
class Settings:
    """docs/mining.md describes each setting."""

    min_count: int | None = None
    min_support: float | None = None
    top_k: int | None = None
    max_length: int = 4
    """0 for any length."""
    keep: str = "all"
    items: Sequence[str] = ()
    """The kinds of item to mine. Empty for every kind but phrases."""
    exclude: Sequence[str] = ()
    collection_hashtags: bool = False
    distinct: bool = True
    prune: bool = True
    min_confidence: float = 0.3
    min_lift: float = 0.0
    max_p: float = 1.0
    min_consequent: int = 1
    max_consequent: int = 1
    antecedent: Sequence[str] = ()
    consequent: Sequence[str] = ()
    miner: str = "fpgrowth"
    max_results: int = 1_000_000
    memory_mb: int = 512

    @classmethod
    def merge(cls, *layers: Mapping[str, Any] | None) -> Settings:
        """Later layers win. None stands for a setting that was not given."""
        merged: dict[str, Any] = {}
        names = [field.name for field in fields(cls)]
        for layer in layers:
            given = {name: value for name, value in (layer or {}).items() if value is not None}
            for name in given.keys() - names:
                raise ConfigError(unknown("mining setting", name, names))
            if given.keys() & _THRESHOLDS:
                merged |= dict.fromkeys(_THRESHOLDS)
            merged |= given
        merged.setdefault("max_consequent", merged.get("min_consequent", 1))
        return cls(**merged)

    @property
    def has_threshold(self) -> bool:
        """Whether one was given, and not left to the size of the corpus."""
        return any(getattr(self, name) for name in _THRESHOLDS)

    def __post_init__(self) -> None:
        for name in _LISTS:
            object.__setattr__(self, name, split_items(getattr(self, name)))
        check_thresholds(self.min_count, self.min_support, self.top_k)
        check_whole("maximum length", self.max_length or None, " 0 stands for any length.")
        check_whole("limit on results", self.max_results)
        check_whole("memory budget", self.memory_mb)
        check_rule_settings(
            self.min_confidence, self.min_lift, self.max_p, self.min_consequent, self.max_consequent
        )
        if self.keep not in KEEP:
            raise ConfigError(unknown("kind of itemset to keep", self.keep, KEEP))


def split_items(given: str | Sequence[str]) -> tuple[str, ...]:
    """Names given one by one, or with commas between them."""
    listed = ",".join([given] if isinstance(given, str) else given).split(",")
    return tuple(filter(None, map(str.strip, listed)))


def matcher(names: Sequence[str]) -> Callable[[str], bool]:
    """A test for these items, in any letter case. `emotion:*` or `hashtag:*` names a kind."""
    wanted = {name.lower() for name in names}
    return lambda item: item.lower() in wanted or f"{item_kind(item)}:*" in wanted
