"""Fit the n-gram classifier, and calibrate it on examples that it has not seen (Platt 1999)."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from spacy.attrs import ORTH
from spacy.tokens import Doc

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.classifier.features import arrange, describe
from tweetspacy.components.classifier.linear import LETTER_WEIGHT, NgramModel, probabilities
from tweetspacy.learning.examples import MIN_EXAMPLES, THRESHOLD, Labelled

INVERSE_PENALTY = 5.0


def fit(
    data: Labelled[Doc], taught: Labelled[Doc] | None = None, dev: Labelled[Doc] | None = None
) -> tuple[NgramModel, np.ndarray]:
    """The model, and the probabilities that it was calibrated on.

    Those are for `dev` if it is given, and otherwise out-of-fold for `data`. `taught` is more
    text, with a teacher's probabilities as its targets.
    """
    parts = [data, *filter(None, [taught])]
    docs = [doc for part in parts for doc in part.items]
    targets = np.vstack([part.targets for part in parts])
    bits = int(np.clip((8 * sum(map(len, docs))).bit_length(), 16, 20))
    features = featurize(docs, bits)
    dev_features = featurize(dev.items, bits) if dev else None
    weights, bias, held_out = [], [], []
    for index, column in enumerate(targets.T):
        slopes, intercept = _regress(features, column)
        if dev:
            scores, truth = dev_features @ slopes + intercept, dev.targets[:, index]
        else:
            truth = data.targets[:, index]
            scores = _out_of_fold(features, column, truth)
        scale, shift = _platt(scores, truth)
        weights.append(scale * slopes)
        bias.append(scale * intercept + shift)
        held_out.append(scale * scores + shift)
    model = NgramModel.from_weights(
        data.labels, data.exclusive, np.column_stack(weights), np.array(bias)
    )
    return model, probabilities(np.column_stack(held_out), data.exclusive)


def featurize(docs: Sequence[Doc], bits: int) -> sparse.csr_matrix:
    """The matrix whose product with a model's weights gives the scores that it predicts."""
    batch = Batch(docs)
    hashes, rows = np.unique(batch.read(ORTH).ravel(), return_inverse=True)
    ids, whole, letters = describe([batch.vocab.strings[key] for key in hashes.tolist()], bits)
    words, pairs = arrange(ids[rows], batch.offsets, bits)
    words = words._replace(indices=rows[words.indices], width=len(ids))
    by_type = whole.to_scipy() + LETTER_WEIGHT * letters.to_scipy()
    features = words.to_scipy() @ by_type + pairs.to_scipy()
    features.sum_duplicates()  # Or each fold would sort its own copy.
    return features


def _regress(features: sparse.csr_matrix, targets: np.ndarray) -> tuple[np.ndarray, float]:
    """Logistic regression on the rows whose target is known.

    Each feature is first scaled by how unevenly the classes use it (Wang and Manning 2012).
    """
    known = np.flatnonzero(~np.isnan(targets))
    features, targets = features[known], targets[known]
    present = features.sign().T
    yes, no = present @ targets, present @ (1 - targets)
    odds = targets.sum() / (1 - targets).sum()
    prior = 4 * targets.mean()
    scales = np.sqrt(0.1 + np.abs(np.log((yes + prior) / (no + 4 - prior) / odds)))
    used = np.flatnonzero(yes + no > 0)
    scaled = features[:, used]
    scaled.data = scaled.data * scales[used][scaled.indices]
    fitted = _soft_fit(
        LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", dual=True, random_state=0),
        scaled,
        targets,
    )
    slopes = np.zeros(features.shape[1])
    slopes[used] = fitted.coef_[0] * scales[used]
    return slopes, float(fitted.intercept_[0])


def _soft_fit(
    regression: LogisticRegression, features: sparse.csr_matrix | np.ndarray, targets: np.ndarray
) -> LogisticRegression:
    """Fit to probabilities: a row counts as a yes with weight p, and as a no with 1 - p."""
    yes, no = np.flatnonzero(targets > 0), np.flatnonzero(targets < 1)
    answers = np.repeat([1, 0], [len(yes), len(no)])
    weights = np.concatenate([targets[yes], 1 - targets[no]])
    return regression.fit(features[np.concatenate([yes, no])], answers, sample_weight=weights)


def _out_of_fold(features: sparse.csr_matrix, targets: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Scores for the first `len(truth)` rows, each from a model that did not see it."""
    scores = np.zeros(len(truth))
    folds = StratifiedKFold(MIN_EXAMPLES, shuffle=True, random_state=0)
    known = np.flatnonzero(~np.isnan(truth))
    for _, part in folds.split(known, truth[known] >= THRESHOLD):
        held, rest = known[part], targets.copy()
        rest[held] = np.nan
        slopes, intercept = _regress(features, rest)
        scores[held] = features[held] @ slopes + intercept
    return scores


def _platt(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The scale and shift that turn scores into log odds."""
    known = ~np.isnan(truth)
    scores, truth = scores[known], truth[known]
    yes, no = truth.sum(), (1 - truth).sum()
    # Platt's targets keep a few well-separated examples from giving certainty.
    targets = truth * (yes + 1) / (yes + 2) + (1 - truth) / (no + 2)
    fitted = _soft_fit(LogisticRegression(C=1e4), scores[:, None], targets)
    if fitted.coef_[0, 0] <= 0:
        # Nothing that carries over was learned: give the label's share, never a reversed model.
        return 0.0, float(np.log((yes + 1) / (no + 1)))
    return float(fitted.coef_[0, 0]), float(fitted.intercept_[0])
