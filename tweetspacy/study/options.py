"""The choices that shape a study."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tweetspacy.errors import InputError, unknown
from tweetspacy.study.periods import PERIODS
from tweetspacy.values.records import EMOTIONS

if TYPE_CHECKING:
    from tweetspacy.text.pseudonyms import Pseudonyms

MEASURES = ("tweets", *EMOTIONS)
MAX_LAG = 60


@dataclass(frozen=True)
class Cases:
    """New cases a day, and how to set them beside the tweets."""

    new: Mapping[str | None, Mapping[str, int]]
    """Country code, or None for a table without countries -> ISO day -> new cases."""
    countries: Sequence[str] = ()
    """Whose cases to use. Default: the country with the most tweets."""
    all_tweets: bool = False
    """Use every tweet, and not only those from the country."""
    measure: str = "tweets"
    max_lag: int = 7
    path: Path | None = None
    cumulative: bool = False
    """Whether the file held running totals."""

    def __post_init__(self) -> None:
        if self.measure not in MEASURES:
            raise InputError(unknown("measure for the cases", self.measure, MEASURES))
        if not 0 <= self.max_lag <= MAX_LAG:
            raise InputError(f"The largest lag must be 0 to {MAX_LAG} days, not {self.max_lag}.")
        for country in self.countries:
            if country not in self.new and None not in self.new:
                codes = filter(None, self.new)
                raise InputError(unknown(f"country in {self.path or 'the cases'}", country, codes))


@dataclass(frozen=True)
class StudyOptions:
    """Everything but the slice of the corpus."""

    title: str | None = None
    collected_by: Sequence[str] = ()
    """Hashtags to leave out of the top hashtags, besides those that are evident."""
    regions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Region name -> ISO 3166 codes."""
    period: str | None = None
    """One of `PERIODS`. Default: by the span of the corpus."""
    top: int = 20
    examples: bool = True
    cases: Cases | None = None
    by: Sequence[str] = ()
    """The fields to group by. The report's default: the user's own columns with few values."""
    count_once: bool = False
    """Keep only the first copy of each text."""
    masked: bool = True
    """Whether the report's quotes hide handles, links and email addresses."""
    pseudonyms: "Pseudonyms | None" = None

    def __post_init__(self) -> None:
        if self.period not in (None, *PERIODS):
            raise InputError(unknown("period", str(self.period), PERIODS))
        if self.top < 1:
            raise InputError(f"A top list needs at least one row, not {self.top}.")
        tags = re.findall(r"[^\s,#＃]+", " ".join(_listed(self.collected_by)).lower())
        object.__setattr__(self, "collected_by", tuple(f"#{tag}" for tag in tags))
        object.__setattr__(self, "by", tuple(_listed(self.by)))
        regions = {name: _country_codes(name, codes) for name, codes in self.regions.items()}
        object.__setattr__(self, "regions", regions)


def _listed(values: Sequence[str]) -> Sequence[str]:
    return [values] if isinstance(values, str) else values


def _country_codes(region: str, given: Sequence[str]) -> tuple[str, ...]:
    from tweetspacy.study.names import country_name

    codes = tuple(dict.fromkeys(code.strip().upper() for code in _listed(given)))
    for code in codes or [""]:
        if country_name(code) == code:
            raise InputError(
                f"{code!r}, in the region {region!r}, is not an ISO 3166 code such as GB or US."
            )
    return codes
