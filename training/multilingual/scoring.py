"""The figure by which each head is judged."""

from collections.abc import Sequence

import numpy as np
from sklearn import metrics

from training.examples import Example
from tweetspacy.components.encoder.network.heads import TWEET_COLUMNS


def score(head: str, examples: Sequence[Example], chances: np.ndarray) -> float:
    """Sentiment's macro F1, as UMSAB reports it, or the mean AUC of the emotions that a set has."""
    truth = np.stack([example.tweet[TWEET_COLUMNS[head]] for example in examples])
    if head == "sentiment":
        return metrics.f1_score(truth.argmax(1), chances.argmax(1), average="macro")
    known = ~np.isnan(truth[0])
    return metrics.roc_auc_score(truth[:, known], chances[:, known])
