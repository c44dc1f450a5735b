"""What changed over time: bursts of tweets, and the terms that rose and fell in each period."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tweetspacy.study.columns import chosen_period, column, weights
from tweetspacy.study.findings import MIN_TEXTS, Evidence
from tweetspacy.study.intervals import difference_z, two_sided
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.telling import Term, language_masks, telling_terms, typical_text
from tweetspacy.study.timeline import fine_period, volume

BURST_RATIO = 1.75
"""A burst has this many times the usual number of texts."""
MAX_BURSTS = 12
_NEIGHBOURS = {"hour": 12, "day": 7, "week": 6, "month": 6}
_MIN_CYCLES = 4
_CYCLES = {"hour": 24, "day": 7}


class Burst(NamedTuple):
    """A run of periods with far more texts than those before and after it."""

    periods: list[str]
    tweets: int
    texts: float
    usual: float
    """The texts expected in so many periods."""
    terms: list[Term]
    """Commoner in it than in the periods around it, by the rule for findings."""
    example: str
    evidence: Evidence
    """For the number of texts."""
    inside: np.ndarray
    around: np.ndarray
    """Masks of its tweets, and of those that they were compared with."""


class Trend(NamedTuple):
    """A term that rose or fell since the last period that had enough texts."""

    period: str
    before: str
    term: str
    share: float
    share_before: float
    texts: int
    """How many distinct texts the period has in the term's language."""
    evidence: Evidence
    lang: str


@shared
def bursts(study: Study) -> list[Burst]:
    """The largest bursts, in order of the texts that they add."""
    period = fine_period(study)
    found, counts = column(study, period), volume(study, period)
    names, places = list(counts), {name: place for place, name in enumerate(counts)}
    when = np.full(len(found.known), -len(names) - _NEIGHBOURS[period])
    when[found.tweets] = np.array([places[name] for name in found.values], int)[found.codes]
    texts = np.bincount(when[found.tweets], weights(study)[found.tweets], len(names)).astype(float)
    texts[[count is None for count in counts.values()]] = np.nan
    usual, reach, result = _usual(texts, period), _NEIGHBOURS[period], []
    runs = sorted(_runs(texts >= BURST_RATIO * usual), key=lambda r: (usual[r] - texts[r]).sum())
    for run in runs[:MAX_BURSTS]:
        size, expected = float(texts[run].sum()), float(usual[run].sum())
        # Half of a burst's texts and the usual ones would be its own, if it were no burst.
        z = difference_z(size, size + expected, expected, size + expected) / 2**0.5
        evidence = Evidence(round(size), two_sided(float(z)), len(names))
        if evidence.holds:
            inside = (when >= run.start) & (when < run.stop)
            around = (when >= run.start - reach) & (when < run.stop + reach) & ~inside
            terms = telling_terms(study, inside, around, tries=MAX_BURSTS)
            terms = [term for term in terms if term.evidence.holds]
            example = typical_text(study, inside, [term.term for term in terms])
            figures = int(inside.sum()), size, expected
            result.append(Burst(names[run], *figures, terms, example, evidence, inside, around))
    return result


def _usual(texts: np.ndarray, period: str) -> np.ndarray:
    """What the periods on the busier side lead one to expect, given the hour or the weekday.

    A step up is therefore no burst. It is NaN where a side has no period.
    """
    cycle, rhythm = _CYCLES.get(period, 1), np.ones(len(texts))
    if len(texts) >= _MIN_CYCLES * cycle:
        for phase in range(cycle):
            rhythm[phase::cycle] = np.nan_to_num(_median(texts[phase::cycle])) + 1
    level, reach = texts / rhythm, _NEIGHBOURS[period]
    usual = np.full(len(texts), np.nan)
    for at in np.flatnonzero(texts >= 1):
        sides = level[max(at - reach, 0) : at], level[at + 1 : at + 1 + reach]
        usual[at] = np.max([*(_median(side) * rhythm[at] for side in sides), 1])
    return usual


def _median(values: np.ndarray) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else np.nan


def _runs(flags: np.ndarray) -> Iterator[slice]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return map(slice, edges[::2], edges[1::2], strict=True)


@shared
def full_periods(study: Study) -> dict[str, list[tuple[str, np.ndarray]]]:
    """For each language, the periods that have enough texts to compare, with their tweets."""
    periods, found = column(study, chosen_period(study)), {}
    for lang, mask in language_masks(study).items():
        groups = zip(periods.values, periods.within(mask).groups(), strict=True)
        found[lang] = [(n, own) for n, own in groups if weights(study)[own].sum() >= MIN_TEXTS]
    return found


@shared
def trends(study: Study) -> list[Trend]:
    """For each language and period, the largest rises and falls that pass the rule for findings."""
    found = []
    for lang, full in full_periods(study).items():
        compare = partial(telling_terms, study, top=10, tries=2 * len(full), by_gain=True)
        for (before, earlier), (name, own) in pairwise(full):
            texts = round(weights(study)[own].sum())
            rises = [(t, t.share, t.other_share) for t in compare(own, earlier)]
            falls = [(t, t.other_share, t.share) for t in compare(earlier, own)]
            found += [
                Trend(name, before, t.term, share, share_before, texts, t.evidence, lang)
                for t, share, share_before in rises + falls
            ]
    return found


def burst_rows(study: Study) -> list[Row]:
    """A row for each burst, in order of time. `texts` counts copies once."""
    return [
        {"from": burst.periods[0], "to": burst.periods[-1], "tweets": burst.tweets}
        | {"texts": round(burst.texts), "usual_texts": round(burst.usual)}
        | {"terms": [term.term for term in burst.terms]}
        | {"examples": [burst.example] if burst.example else []}
        for burst in sorted(bursts(study), key=lambda burst: burst.periods)
    ]


def trend_rows(study: Study) -> list[Row]:
    """A row for each period and term. Shares are of distinct texts, and of a `lang` if mixed."""
    is_mixed = len(language_masks(study)) > 1
    return [
        ({"lang": trend.lang} if is_mixed else {})
        | {chosen_period(study): trend.period, "compared_with": trend.before, "term": trend.term}
        | {"share": trend.share, "share_before": trend.share_before}
        | {"change": trend.share - trend.share_before, "texts": trend.texts}
        for trend in trends(study)
    ]
