"""Every measure that `evaluate` and the benchmarks report. Shares run from 0 to 1."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import accumulate, pairwise
from statistics import fmean
from typing import Any, NamedTuple, Self

import numpy as np

from tweetspacy.learning.examples import THRESHOLD, Labelled

MEASURES = ("accuracy", "precision", "recall", "f1", "roc_auc", "calibration_error")


class Overlap(NamedTuple):
    """How many things were rightly found, were there to find, and were found at all."""

    right: int
    wanted: int
    found: int

    @classmethod
    def of(cls, pairs: Iterable[tuple[Set[Any], Set[Any]]]) -> Self:
        """From each text's true set and found set."""
        counts = [(len(gold & found), len(gold), len(found)) for gold, found in pairs]
        return cls(*map(sum, zip((0, 0, 0), *counts, strict=True)))

    @classmethod
    def of_cuts(cls, pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Self:
        """From the true and the found pieces of each string."""

        def spans(pieces: Sequence[str]) -> set[tuple[int, int]]:
            return set(pairwise(accumulate(map(len, pieces), initial=0)))

        return cls.of((spans(gold), spans(found)) for gold, found in pairs)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.wanted + self.found, 1)

    def scores(self, scale: float = 1) -> dict[str, float]:
        """Precision, recall and F1. A share of nothing is 0."""
        return {
            "precision": scale * self.right / max(self.found, 1),
            "recall": scale * self.right / max(self.wanted, 1),
            "f1": scale * self.f1,
        }


def roc_auc(truth: np.ndarray, scores: Sequence[float] | np.ndarray) -> float | None:
    """The area under the ROC curve, or None where `truth` has one class."""
    from sklearn.metrics import roc_auc_score

    return float(roc_auc_score(truth, scores)) if 0 < truth.sum() < len(truth) else None


def binary_scores(
    truth: np.ndarray, chances: np.ndarray, chosen: np.ndarray | None = None
) -> dict[str, Any]:
    """`MEASURES` for one label.

    Calibration error is the mean gap between probability and outcome over ten equal-width bins.
    """
    chosen = chances >= THRESHOLD if chosen is None else chosen
    gaps = np.bincount(np.minimum(10 * chances, 9).astype(int), weights=chances - truth)
    return {
        "accuracy": float((truth == chosen).mean()),
        **Overlap(int(truth[chosen].sum()), int(truth.sum()), int(chosen.sum())).scores(),
        "roc_auc": roc_auc(truth, chances),
        "calibration_error": float(np.abs(gaps).sum() / len(truth)),
    }


def label_scores(data: Labelled[Any], chances: np.ndarray, exclusive: bool) -> dict[str, Any]:
    """The means of `MEASURES` over the labels, and each label's own under `labels`.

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
            labels[label] = {"examples": int(truth[:, index].sum()), **binary_scores(*own)}
    overall: dict[str, Any] = {"texts": len(chances)}
    for name in MEASURES:
        values = [own[name] for own in labels.values() if own["examples"] and own[name] is not None]
        overall[name] = fmean(values) if values else None
    if exclusive:
        overall["accuracy"] = float(truth[chosen].mean())
    return overall | {"labels": labels}


def class_overlaps(pairs: Sequence[tuple[str, str]]) -> dict[str, Overlap]:
    """For each true class, from pairs of a true and a guessed class."""
    wanted, found = Counter(gold for gold, _ in pairs), Counter(guess for _, guess in pairs)
    right = Counter(gold for gold, guess in pairs if gold == guess)
    return {name: Overlap(right[name], wanted[name], found[name]) for name in sorted(wanted)}


def norm_scores(texts: Sequence[Sequence[tuple[str, str, str]]]) -> dict[str, float | None]:
    """Error reduction rate (van der Goot 2019), and the measures of Narayanasamy et al. (2022).

    A text has a word, its true norm and its found norm for each token. A share of nothing is None.
    """
    from rapidfuzz.distance import Levenshtein

    tokens = [token for text in texts for token in text]
    noisy = [(word, gold, norm) for word, gold, norm in tokens if gold != word]
    alarms = [norm != word for word, gold, norm in tokens if gold == word and _is_word(word)]
    right = sum(norm == gold for _, gold, norm in tokens)
    fixed = sum(norm == gold for _, gold, norm in noisy)
    changed = sum(norm != word for word, _, norm in tokens)
    pairs = [
        (" ".join(gold for _, gold, _ in text).split(), " ".join(n for _, _, n in text).split())
        for text in texts
    ]
    edits = sum(Levenshtein.distance(*pair) for pair in pairs)
    return {
        "tokens": len(tokens),
        "to_normalize": len(noisy),
        "err": _share(right - (len(tokens) - len(noisy)), len(noisy)),
        "accuracy": _share(right, len(tokens)),
        "precision": _share(fixed, changed),
        "recall": _share(fixed, len(noisy)),
        "f1": _share(2 * fixed, changed + len(noisy)),
        "miss_rate": _share(sum(norm == word for word, _, norm in noisy), len(noisy)),
        "false_alarm_rate": _share(sum(alarms), len(alarms)),
        "wer": _share(edits, sum(len(reference) for reference, _ in pairs)),
        "bleu": bleu(pairs),
    }


def bleu(texts: Sequence[tuple[Sequence[str], Sequence[str]]]) -> float:
    """Corpus BLEU-4 of (reference, output) pairs, unsmoothed (Papineni et al. 2002)."""
    logs = []
    for size in range(1, 5):
        matched = total = 0
        for pair in texts:
            wanted, made = (Counter(zip(*(t[k:] for k in range(size)), strict=False)) for t in pair)
            matched += (wanted & made).total()
            total += made.total()
        if not matched:
            return 0.0
        logs.append(math.log(matched / total))
    wanted_length, made_length = (sum(map(len, side)) for side in zip(*texts, strict=True))
    return math.exp(sum(logs) / 4 + min(0, 1 - wanted_length / made_length))


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
