"""Fit the default classifier, and calibrate it on examples that it has not seen."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from tweetspacy.components.classifier.linear import LinearModel, probabilities
from tweetspacy.components.classifier.matrix import Features, Tokens
from tweetspacy.components.encoder.network.interface import Encoder
from tweetspacy.components.encoder.trained import Pin
from tweetspacy.learning.examples import THRESHOLD, Labelled
from tweetspacy.learning.folds import FOLDS, deal, out_of_fold
from tweetspacy.learning.linear import Linear, fit_logistic, softmax
from tweetspacy.learning.tasks import Progress

NGRAM_VARIANCE = 5.0
"""How large the weights of n-grams may grow. Beside the encoder, few texts give them less."""
TEXTS_FOR_NGRAMS = 1000
MEANING_VARIANCES = (0.7, 2.0, 0.4)
"""The same for the three parts of `meaning_of`."""
BIAS_VARIANCE = 10.0
MOST_CROSS_VALIDATED = 15_000
"""With more texts than this, `HELD_OUT` of them are enough to calibrate and score on."""
HELD_OUT = 3000
STEPS = 30
"""Of the search for weights. Held-out scores stop rising after about twenty."""
_SHARPNESS = 4
_ROUNDS = 200


def fit(
    tokens: Tokens,
    encoder: Encoder | None,
    data: Labelled[Any],
    taught: Labelled[Any] | None,
    dev: Labelled[Any] | None,
    progress: Progress,
) -> tuple[LinearModel, Labelled[Any], np.ndarray]:
    """The model, the examples that it was calibrated on, and their probabilities.

    Those are `dev` if it is given, and otherwise out of fold from `data`. `taught` is more text,
    with a teacher's probabilities as its targets.
    """
    parts = list(filter(None, [data, taught, dev]))
    features = Features(tokens, [item for part in parts for item in part.items], encoder)
    targets = np.vstack([part.targets for part in parts])
    folds = np.full(len(targets), -1)
    if dev:
        folds[-len(dev.items) :] = 0
    else:
        folds[: len(data.items)] = _folds(data)
    # Dev texts are never learned from. Nor are a few of very many, which saves a second fit.
    refits = not dev and len(data.items) < 4 * MOST_CROSS_VALIDATED
    steps, total = iter(range(1, 1 << 62)), (folds.max() + 1 + refits) * len(data.labels)
    weights = np.empty((features.shape[1], len(data.labels)), np.float32)

    def answer(seen: np.ndarray, held: np.ndarray) -> np.ndarray:
        scores = []
        for label, column in enumerate(targets.T):
            known = np.full(len(column), np.nan)
            known[seen] = column[seen]
            weights[:, label] = fitted = _regress(features, known)
            scores.append((features @ fitted)[held])
            progress(next(steps), total)
        return np.column_stack(scores)

    scores = out_of_fold(answer, folds)
    if refits:
        answer(np.arange(len(targets)), np.arange(0))
    held_out = dev or data.take(np.flatnonzero(folds >= 0))
    calibrate: Callable[..., Any] = _calibrate_classes if data.exclusive else _calibrate_labels
    scale, shift = calibrate(scores, held_out.targets)
    ngrams, meaning, (bias,) = np.split(weights * np.float32(scale), [features.width, -1])
    meaning = (meaning * features.scales[:, None]).astype(np.float32)
    model = LinearModel(
        data.labels,
        data.exclusive,
        Linear(ngrams, (bias + shift).astype(np.float32)).rounded(),
        Linear(meaning, -features.centre @ meaning) if encoder else None,
        Pin.of(encoder) if encoder else None,
    )
    return model, held_out, probabilities(scale * scores + shift, data.exclusive)


def _folds(data: Labelled[Any]) -> np.ndarray:
    """Each text is dealt out by its rarest label, so that every fold has every label."""
    holds = data.targets >= THRESHOLD
    classes = np.where(holds.any(axis=1), (holds / (holds.sum(axis=0) + 1)).argmax(axis=1), -1)
    if len(classes) <= MOST_CROSS_VALIDATED:
        return deal(classes, FOLDS)
    return np.where(deal(classes, len(classes) // HELD_OUT) == 0, 0, -1)


def _regress(features: Features, targets: np.ndarray) -> np.ndarray:
    """Weights for how far a text's log odds are from those of the label's share.

    An n-gram's weight may be larger the more unevenly the classes use it (Wang and Manning 2012).
    """
    ayes, noes = np.nan_to_num(targets), np.nan_to_num(1 - targets)
    odds = (ayes.sum() + 0.5) / (noes.sum() + 0.5)
    yes, no, prior = features.users(ayes), features.users(noes), 4 * odds / (1 + odds)
    unevenness = 0.1 + np.abs(np.log((yes + prior) / (no + 4 - prior) / odds))
    share = np.clip((ayes + noes).sum() / TEXTS_FOR_NGRAMS / 3, 0.25, 1) if features.parts else 1
    ngrams = NGRAM_VARIANCE * share * unevenness * (yes + no > 0)
    meaning = np.repeat(MEANING_VARIANCES[: len(features.parts)], features.parts)
    variances = np.concatenate([ngrams, meaning, [BIAS_VARIANCE]])
    return fit_logistic(features, targets, variances, features.squares, np.log(odds), STEPS)


def _calibrate_labels(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """For each label, the scale and the shift that turn its scores into log odds (Platt 1999)."""
    found = []
    for own, column in zip(scores.T, truth.T, strict=True):
        yes, no = np.nansum(column), np.nansum(1 - column)
        # Platt's targets keep a few well-separated examples from giving certainty.
        targets = column * (yes + 1) / (yes + 2) + (1 - column) / (no + 2)
        inputs, base = np.column_stack([own, np.ones(len(own))]), np.log((yes + 1) / (no + 1))
        scale, shift = fit_logistic(inputs, targets, np.full(2, 1e4), (inputs**2).sum(0), base)
        # If nothing that carries over was learned, give the label's share, not a reversed model.
        found.append((scale, base + shift) if scale > 0 else (0, base))
    return np.array(found).T


def _calibrate_classes(scores: np.ndarray, truth: np.ndarray) -> tuple[float, np.ndarray]:
    """One scale, and shifts that make each class the likeliest about as often as it is true.

    Otherwise a model with little to go on picks the commonest class far too often, and the shares
    reported from it are wrong. A good model needs next to no such correction.
    """
    truth = np.nan_to_num(truth)
    shares = (truth.sum(axis=0) + 0.5) / (truth.sum() + 0.5 * truth.shape[1])
    shift, smoothed = np.log(shares / (1 - shares)), truth + shares / len(truth)

    def logs(scale: float) -> np.ndarray:
        return np.log(probabilities(scale * scores + shift, exclusive=True) + 1e-300)

    scale = minimize_scalar(lambda scale: -(smoothed * logs(scale)).sum(), bounds=(0, 10)).x
    for _ in range(_ROUNDS):
        chosen = softmax(_SHARPNESS * logs(scale)).mean(axis=0) + 1e-9
        shift += np.log(shares / chosen).clip(-1, 1) / _SHARPNESS
    # Scaling and shifting all classes alike mends the probabilities, and keeps the likeliest.
    odds = scale * scores + shift

    def loss(both: np.ndarray) -> float:
        return -(smoothed * np.log(probabilities(both[0] * odds + both[1], True) + 1e-300)).sum()

    slope, level = minimize(loss, [1, 0], bounds=[(0.1, 10), (-5, 5)]).x
    return slope * scale, slope * shift + level
