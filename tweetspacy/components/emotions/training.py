"""Fit a lexicon's weights to labelled texts, and score a scorer."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy import optimize, sparse, special

from tweetspacy.components.emotions.lexicon import Entries, Lexicon
from tweetspacy.components.emotions.matcher import Match
from tweetspacy.errors import ModelError
from tweetspacy.learning.metrics import roc_auc
from tweetspacy.values.records import EMOTIONS

Labels = Sequence[Mapping[str, float]]
Found = Sequence[tuple[Sequence[Match], int]]

ONE_CLASS = "No emotion has both texts with it and texts without it. Add some."

MIN_TEXTS = 20
_MIN_TERM_TEXTS = 3
_PULL_TO_PRIOR = 10.0
# Labels say what a writer feels. A term such as `funeral` keeps its emotion even so.
_LEAST_KEPT = 1 / 3
_SMALLEST_WEIGHT = 0.05
_NO_SCORE = 0.01
# A term gains an emotion only if texts with it clearly have that emotion more often than others.
_NEW_EMOTION_TEXTS = 10
_NEW_EMOTION_MARGIN = 0.3


def with_candidates(lexicon: Lexicon, texts: Iterable[Iterable[str]]) -> Lexicon:
    """The lexicon, and a weightless entry for each word that enough of the texts have."""
    known = lexicon.whole()
    counts = Counter(word for words in texts for word in dict.fromkeys(words) if word not in known)
    new = {word: {EMOTIONS[0]: 0.0} for word, n in counts.items() if n >= _NEW_EMOTION_TEXTS}
    return Lexicon(lexicon.entries | new, lexicon.nrc)


def reweight(lexicon: Lexicon, found: Found, labels: Labels, *, grow: bool) -> Lexicon:
    """The lexicon with weights fitted to each text's matches, number of words and labels.

    With `grow`, a matched term may gain an emotion, even if the lexicon lacks the term.
    """
    if len(found) < MIN_TEXTS:
        raise ModelError(f"Training needs at least {MIN_TEXTS} labelled texts, not {len(found)}.")
    if not (targets := _targets(labels)):
        raise ModelError(ONE_CLASS)
    terms, shares = _term_shares(found)
    before = lexicon.whole()
    changed: Entries = {}
    for emotion, (rows, gold) in targets.items():
        prior = np.array([before.get(term, {}).get(emotion, 0.0) for term in terms])
        fitted = _fit(shares[rows], gold, prior, grow).round(2)
        for column in np.flatnonzero((fitted >= _SMALLEST_WEIGHT) & (fitted != prior.round(2))):
            entry = changed.setdefault(terms[column], dict(before.get(terms[column], {})))
            entry[emotion] = float(fitted[column])
    return Lexicon(lexicon.entries | changed, lexicon.nrc)


def areas_under_curve(scores: Labels, labels: Labels) -> dict[str, float]:
    """ROC AUC for each emotion that some texts have and some lack."""
    return {
        emotion: roc_auc(gold, [scores[row][emotion] for row in rows]) or 0.0
        for emotion, (rows, gold) in _targets(labels).items()
    }


def _targets(labels: Labels) -> dict[str, tuple[list[int], np.ndarray]]:
    """Emotion -> the texts labelled for it, and their labels."""
    targets = {}
    for emotion in EMOTIONS:
        rows = [row for row, own in enumerate(labels) if emotion in own]
        gold = np.array([labels[row][emotion] >= 0.5 for row in rows], float)
        if 0 < gold.sum() < len(gold):
            targets[emotion] = rows, gold
    return targets


def _term_shares(
    found: Found,
) -> tuple[list[str], sparse.csr_array]:
    """The terms, and a row a text of each term's share of its words."""
    columns: dict[str, int] = {}
    values, terms, ends = array("d"), array("i"), [0]
    for matches, base in found:
        for _, _, (term, negated, _, _) in matches:
            if not negated:
                values.append(1 / base)
                terms.append(columns.setdefault(term, len(columns)))
        ends.append(len(terms))
    if not terms:
        raise ModelError("No text has a term of the lexicon. Start from one in their language.")
    shares = sparse.csr_array((values, terms, ends), shape=(len(found), len(columns)))
    shares.sum_duplicates()
    return list(columns), shares


def _fit(shares: sparse.csr_array, gold: np.ndarray, prior: np.ndarray, grow: bool) -> np.ndarray:
    """Logistic regression on the logarithm of the score, with weights kept near their prior."""
    present = (shares > 0).astype(float)
    texts = present.sum(axis=0)
    rate = (present.T @ gold) / np.maximum(texts, 1)
    surely = rate - 1 / np.sqrt(np.maximum(texts, 1))  # Two standard errors, at their largest.
    gains = (texts >= _NEW_EMOTION_TEXTS) & (surely > gold.mean() + _NEW_EMOTION_MARGIN)
    free = ((prior > 0) & (texts >= _MIN_TERM_TEXTS)) | (gains & grow)
    ceiling = max(1.0, prior.max())

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        weights, (slope, bias) = values[:-2], values[-2:]
        scores = shares @ weights + _NO_SCORE
        logs = np.log(scores / _NO_SCORE)
        logits = slope * logs + bias
        errors, moved = special.expit(logits) - gold, weights - prior
        cost = (np.logaddexp(0, logits) - gold * logits).sum() + _PULL_TO_PRIOR * moved @ moved
        by_weight = shares.T @ (errors * slope / scores) + 2 * _PULL_TO_PRIOR * moved
        return cost, np.append(by_weight, [errors @ logs, errors.sum()])

    bounds = optimize.Bounds(
        np.append(np.where(free, _LEAST_KEPT * prior, prior), [0.5, -math.inf]),
        np.append(np.where(free, ceiling, prior), [math.inf, math.inf]),
    )
    start = np.append(prior, [1.0, special.logit(gold.mean())])
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x[:-2]
