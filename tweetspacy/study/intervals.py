"""A 95% confidence interval for a rate of words, when whole texts are what was sampled."""

from statistics import NormalDist

import numpy as np

Z = NormalDist().inv_cdf(0.975)
FEW_TEXTS = 30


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
