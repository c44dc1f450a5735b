"""95% confidence intervals and tests, where whole texts are what was sampled."""

from math import erfc
from statistics import NormalDist

import numpy as np

Z = NormalDist().inv_cdf(0.975)
FEW_TEXTS = 30

Counts = np.ndarray | float


def rate_interval(hits: np.ndarray, words: np.ndarray) -> tuple[float, float | None, float | None]:
    """The ratio of the sums, and its bounds. Each array has one value an independent text.

    The variance is the ratio estimator's (Cochran 1977, chapter 6). It sets the dispersion of a
    quasi-Poisson score interval, which is the usual ± interval in a large group but, in a small
    one, stays above zero and keeps its width when nothing matched.
    """
    total, texts = float(words.sum()), np.count_nonzero(words)
    rate = float(hits.sum()) / total
    if texts < 2:
        return rate, None, None
    variance = texts / (texts - 1) * float(np.square(hits - rate * words).sum()) / total**2
    dispersion = variance * total / rate if rate > 0 else 0.0
    if texts < FEW_TEXTS or not dispersion:
        dispersion = max(dispersion, 1.0)
    shift = Z**2 * dispersion / total / 2
    reach = (2 * shift * max(rate, 0.0) + shift**2) ** 0.5
    return rate, max(rate + shift - reach, 0.0) if rate else 0.0, rate + shift + reach


def mean_interval(
    values: np.ndarray, texts: np.ndarray
) -> tuple[float, float | None, float | None]:
    """The mean and its bounds. Values with the same number in `texts` are one observation."""
    mean, distinct = float(values.mean()), np.count_nonzero(np.bincount(texts))
    if distinct < 2:
        return mean, None, None
    squares = np.square(np.bincount(texts, values - mean)).sum() * distinct / (distinct - 1)
    reach = Z * float(squares) ** 0.5 / len(values)
    return mean, mean - reach, mean + reach


def share_interval(share: np.ndarray, size: Counts) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's bounds for shares of `size` independent observations."""
    pull = Z**2 / size
    middle = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return np.clip(middle - reach, 0, share), np.clip(middle + reach, share, 1)


def difference_z(hits: Counts, size: Counts, other_hits: Counts, other_size: Counts) -> np.ndarray:
    """How far one share is above another, in standard deviations. Counts need not be whole.

    It is the signed root of the likelihood-ratio test, with Yates's correction for small counts.
    """
    total, both = np.maximum(size + other_size, 1e-9), hits + other_hits
    expected = size * both / total
    excess = np.sign(hits - expected) * np.maximum(np.abs(hits - expected) - 0.5, 0)
    first = expected + excess
    cells = (first, size - first, both - first, other_size - both + first)
    margins = (size, other_size, both, total - both)
    ratio = sum(map(_n_log_n, cells)) - sum(map(_n_log_n, margins)) + _n_log_n(total)
    return np.sign(excess) * np.sqrt(2 * np.abs(ratio))


def two_sided(z: float) -> float:
    """The p-value of a standard normal deviate."""
    return erfc(abs(z) / 2**0.5)


def _n_log_n(count: Counts) -> np.ndarray:
    return count * np.log(np.maximum(count, 1e-300))
