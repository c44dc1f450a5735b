"""Tests of association in two-by-two tables, over whole arrays of tables.

In each table, `left` of `total` baskets have one property, `right` have the other, and `both`
have both.
"""

from math import lgamma

import numpy as np

CONVINCING = 10.83
"""The log-likelihood ratio that chance exceeds once in a thousand."""

Counts = np.ndarray | int
_log_gamma = np.vectorize(lgamma, otypes=[float])


def likelihood_ratio(both: np.ndarray, left: Counts, right: Counts, total: Counts) -> np.ndarray:
    """Dunning's G squared, negative where the two meet less often than by chance."""
    cells = (both, left - both, right - both, total - left - right + both)
    margins = (left, total - left, right, total - right)
    ratio = 2 * (sum(map(_n_log_n, cells)) - sum(map(_n_log_n, margins)) + _n_log_n(total))
    return np.sign(both * total - left * right) * np.abs(ratio)


def fisher_p(both: np.ndarray, left: Counts, right: Counts, total: Counts) -> np.ndarray:
    """Fisher's exact test, one-sided: the chance of `both` or more under independence."""
    # scipy.stats gives the same, but takes longer to import than a small corpus takes to mine.
    both, left, right, total = np.broadcast_arrays(both, left, right, total)
    # Below the mean, the short way is through the opposite tail: negate the second property.
    low = both * total < left * right
    tail = _upper_tail(
        np.where(low, left - both + 1, both), left, np.where(low, total - right, right), total
    )
    return np.clip(np.where(low, 1 - tail, tail), 0, 1)


def _upper_tail(both: np.ndarray, left: np.ndarray, right: np.ndarray, n: np.ndarray) -> np.ndarray:
    cells = np.array([both, left - both, right - both, n - left - right + both])
    margins = np.array([left, n - left, right, n - right])
    possible = (cells >= 0).all(axis=0)
    logs = _log_factorial(margins).sum(axis=0) - _log_factorial(n)
    logs -= _log_factorial(np.maximum(cells, 0)).sum(axis=0)
    tail = np.exp(logs, where=possible, out=np.zeros(len(both)))
    active = np.flatnonzero(tail)
    term, (a, b, c, d) = tail[active], cells[:, active].astype(float)
    while len(active):
        term = term * b * c / ((a + 1) * (d + 1))
        tail[active] += term
        going = term > tail[active] * 1e-12
        active, term, a, b, c, d = (x[going] for x in (active, term, a + 1, b - 1, c - 1, d + 1))
    return tail


def _log_factorial(counts: np.ndarray) -> np.ndarray:
    distinct, inverse = np.unique(counts, return_inverse=True)
    return _log_gamma(distinct + 1)[inverse].reshape(counts.shape)


def _n_log_n(count: Counts) -> np.ndarray:
    return count * np.log(np.maximum(count, 1))
