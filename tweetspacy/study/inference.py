"""What a coded sample says of a model: how far they agree, and the corpus's true shares."""

from typing import NamedTuple

import numpy as np


class Shares(NamedTuple):
    """Shares and their 95% bounds, with one entry a label."""

    share: np.ndarray
    low: np.ndarray
    high: np.ndarray


def coded_shares(coded: np.ndarray, tweets: int) -> Shares:
    """The shares in a corpus of this size, from its coded sample alone."""
    return corrected_shares(coded, np.zeros_like(coded), np.zeros(coded.shape[1]), tweets)


def corrected_shares(
    coded: np.ndarray, predicted: np.ndarray, corpus_means: np.ndarray, tweets: int
) -> Shares:
    """Prediction-powered shares (Angelopoulos et al. 2023), weighted as in their PPI++.

    `coded` and `predicted` have a row for each tweet of a simple random sample, and a column a
    label. The estimate is the model's mean over the corpus, less its bias on the sample. The model
    gets the weight that leaves the least variance, so a useless one does no harm, and all labels
    get the same weight, so shares that add up to 1 still do.
    """
    from scipy.special import stdtrit  # Every `stats` would wait for this import.

    size = len(coded)
    truth, guess = coded - coded.mean(axis=0), predicted - predicted.mean(axis=0)
    spread = float(np.square(guess).sum())
    weight = max(float((truth * guess).sum()) / spread, 0.0) if spread > 1e-12 else 0.0
    share = np.clip(coded.mean(axis=0) + weight * (corpus_means - predicted.mean(axis=0)), 0, 1)
    # One more error than was seen keeps a sample in which the model was always right from
    # proving it perfect.
    errors = np.square(truth - weight * guess).sum(axis=0) + 1
    worth = np.maximum(size * np.square(truth).sum(axis=0) / errors, size)
    # Wilson's interval, for as many coded tweets as the sample is worth with the model's help.
    reach = stdtrit(size - 1, 0.975) ** 2 * (1 - size / tweets) / worth
    middle = (share + reach / 2) / (1 + reach)
    half = np.sqrt(reach * share * (1 - share) + reach**2 / 4) / (1 + reach)
    return Shares(share, np.clip(middle - half, 0, share), np.clip(middle + half, share, 1))


def krippendorff_alpha(votes: np.ndarray) -> float | None:
    """Agreement beyond chance, from the votes for each label (columns) of each item (rows).

    It is None where no item has two votes, or all votes are for one label.
    """
    votes = votes[votes.sum(axis=1) > 1]
    each, totals = votes.sum(axis=1), votes.sum(axis=0)
    possible = float(totals.sum() ** 2 - np.square(totals).sum())
    if not possible:
        return None
    observed = ((np.square(each) - np.square(votes).sum(axis=1)) / (each - 1)).sum()
    return float(1 - (totals.sum() - 1) * observed / possible)
