"""The table of one field's values by another's groups, from which every share is worked out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tweetspacy.errors import InputError
from tweetspacy.study.columns import Column, runs, texts, weights
from tweetspacy.study.findings import Evidence
from tweetspacy.study.intervals import difference_z, share_interval, two_sided
from tweetspacy.study.study import Study
from tweetspacy.values.fields import Field, Role

MAX_CELLS = 1_000_000
_MIN_OVERLAP = 0.05


@dataclass(frozen=True)
class Counts:
    """`hits[g, v]` of the `sizes[g, 0]` tweets or texts of group `g` have value `v`."""

    hits: np.ndarray
    sizes: np.ndarray
    bases: np.ndarray
    """The tweets or texts of each group. They differ from `sizes` where those count words."""

    @cached_property
    def shares(self) -> np.ndarray:
        return self.hits / np.maximum(self.sizes, 1e-9)


class Tally:
    """A group's shares are of its tweets for which the field is known."""

    dispersion: np.ndarray | float = 1.0
    """How many times more the hits vary than independent ones would."""

    def __init__(self, study: Study, column: Column, by: Column | None = None) -> None:
        self.study, self.column, self.by = study, column, by or _one_group(len(column.known))
        self.shape = (len(self.by.values), len(column.values))
        if self.shape[0] * self.shape[1] > MAX_CELLS:
            raise InputError(
                f"{column.field.name} by {self.by.field.name} would have over {MAX_CELLS:,} rows. "
                "Use a longer period, a filter, or a lower --top."
            )

    @property
    def tweets(self) -> Counts:
        """With every copy counted."""
        return self._both_ways[0]

    @property
    def texts(self) -> Counts:
        """With each text counted once, and shared out among its copies' groups."""
        return self._both_ways[1]

    @cached_property
    def other_tweets(self) -> Counts:
        """For each group, the tweets that are outside it and whose group is known."""
        return self._outside(self.tweets, self.by.known)

    @cached_property
    def other_texts(self) -> Counts:
        """The same, with each text counted once."""
        return self._outside(self.texts, weights(self.study) * self.by.known)

    @cached_property
    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        """95% intervals. Copies make a group's effective size smaller (Kish 1965)."""
        stride, sizes = max(len(self.column.known), 1), self.tweets.sizes
        members, groups = self._members(self.column.known & (weights(self.study) < 1))
        pairs, copies = np.unique(groups * stride + texts(self.study)[members], return_counts=True)
        excess = np.bincount(pairs // stride, copies * (copies - 1.0), self.shape[0])[:, None]
        effective = np.maximum(sizes**2 / np.maximum(sizes + excess, 1), 1)
        return share_interval(self.tweets.shares, effective)

    @cached_property
    def z(self) -> np.ndarray:
        """Each group against the rest, by texts. It is 0 where the tweets differ the other way."""
        own, rest = self.texts, self.other_texts
        counts = (own.hits, own.sizes, rest.hits, rest.sizes)
        z = difference_z(*(count / self.dispersion for count in counts))
        return np.where(z * (self.tweets.shares - self.other_tweets.shares) > 0, z, 0)

    @cached_property
    def _comparisons(self) -> int:
        return int(np.count_nonzero(self.tweets.sizes)) * self.shape[1]

    def evidence(self, group: int, value: int) -> Evidence:
        """That a group's share differs from the rest's, when any cell could have been picked."""
        thinner = min(self.texts.bases[group], self.other_texts.bases[group])
        return Evidence(round(thinner), two_sided(self.z[group, value]), self._comparisons)

    def each_tweet(self, value: int) -> tuple[np.ndarray, np.ndarray]:
        """What each of the study's tweets adds to a value's hits, and to the sizes."""
        return self.column.holding(self.column.values[value]), self.column.known

    def gap_within(self, group: int, value: int, strata: Column) -> float | None:
        """A group's share less the rest's, among texts of the same stratum (Mantel-Haenszel).

        It is None where the group and the rest have hardly any stratum in common.
        """
        inside = self.by.holding(self.by.values[group])[strata.tweets]
        cells, worth = 2 * strata.codes + inside, weights(self.study) * self.by.known
        hits, sizes = (
            np.bincount(cells, (own * worth)[strata.tweets], 2 * len(strata.values)).reshape(-1, 2)
            for own in self.each_tweet(value)
        )
        shares = hits / np.maximum(sizes, 1e-9)
        overlaps = sizes.prod(axis=1) / np.maximum(sizes.sum(axis=1), 1e-9)
        if overlaps.sum() <= _MIN_OVERLAP * sizes.sum(axis=0).prod() / max(sizes.sum(), 1e-9):
            return None
        return float(overlaps @ (shares[:, 1] - shares[:, 0]) / overlaps.sum())

    def _members(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The tweets of a mask, once for each of their groups, and those groups."""
        kept = chosen[self.by.tweets]
        return self.by.tweets[kept], self.by.codes[kept]

    @cached_property
    def _both_ways(self) -> list[Counts]:
        """Only the small tables are kept, since a report holds many tallies."""
        members, groups = self._members(self.column.known)
        held = np.bincount(self.column.tweets, minlength=len(self.column.known))
        repeats = held[members]
        codes = self.column.codes[runs((held.cumsum() - held)[members], repeats)]
        cells, found = groups.repeat(repeats) * self.shape[1] + codes, []
        for worth in (np.ones(len(members)), weights(self.study)[members]):
            hits = np.bincount(cells, worth.repeat(repeats), self.shape[0] * self.shape[1])
            sizes = np.bincount(groups, worth, self.shape[0])
            found.append(Counts(hits.reshape(self.shape), sizes[:, None], sizes))
        return found

    def _whole(self, worth: np.ndarray) -> tuple[np.ndarray, float]:
        """The hits and the size of all the tweets together."""
        hits = np.bincount(self.column.codes, worth[self.column.tweets], self.shape[1])
        return hits, worth[self.column.known].sum()

    def _outside(self, inside: Counts, worth: np.ndarray) -> Counts:
        whole = (*self._whole(worth), worth[self.column.known].sum())
        parts = zip(whole, (inside.hits, inside.sizes, inside.bases), strict=True)
        return Counts(*(np.maximum(total - own, 0).round(6) for total, own in parts))


def _one_group(size: int) -> Column:
    return Column.coded(Field("", str, Role.CATEGORY), [""], np.zeros(size, np.int64))
