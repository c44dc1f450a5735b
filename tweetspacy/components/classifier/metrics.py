"""The IPSH paper's five measures, and how far the probabilities can be taken at face value."""

from typing import Any

import numpy as np

from tweetspacy.components.classifier.examples import THRESHOLD, Labelled

MEASURES = ("accuracy", "precision", "recall", "f1", "roc_auc", "calibration_error")


def measure(truth: np.ndarray, chances: np.ndarray, chosen: np.ndarray | None = None) -> dict:
    """`MEASURES` for one label, from 0 to 1. ROC AUC is None where `truth` has one class.

    Calibration error is the mean gap between probability and outcome over ten equal-width bins.
    """
    from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

    chosen = chances >= THRESHOLD if chosen is None else chosen
    found = precision_recall_fscore_support(truth, chosen, average="binary", zero_division=0)
    area = float(roc_auc_score(truth, chances)) if 0 < truth.sum() < len(truth) else None
    gaps = np.bincount(np.minimum(10 * chances, 9).astype(int), weights=chances - truth)
    values = (float((truth == chosen).mean()), *map(float, found[:3]), area)
    return dict(zip(MEASURES, (*values, float(np.abs(gaps).sum() / len(truth))), strict=True))


def report(data: Labelled[Any], chances: np.ndarray, exclusive: bool) -> dict[str, Any]:
    """The measures of each label, and their means.

    Of exclusive labels the likeliest is chosen, and overall accuracy is how often it is right.
    """
    truth = data.targets >= THRESHOLD
    chosen = chances >= THRESHOLD
    if exclusive:
        chosen = chances.argmax(axis=1)[:, None] == np.arange(len(data.labels))
    labels = {}
    for index, label in enumerate(data.labels):
        known = ~np.isnan(data.targets[:, index])
        if known.any():
            own = (column[known, index] for column in (truth, chances, chosen))
            labels[label] = {"examples": int(truth[:, index].sum()), **measure(*own)}
    overall: dict[str, Any] = {"texts": len(chances)}
    for name in MEASURES:
        values = [own[name] for own in labels.values() if own["examples"] and own[name] is not None]
        overall[name] = sum(values) / len(values) if values else None
    if exclusive:
        overall["accuracy"] = float(truth[chosen].mean())
    return overall | {"labels": labels}
