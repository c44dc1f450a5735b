"""Cross-validation: answers for each example from a model that did not see it."""

from collections.abc import Callable

import numpy as np

FOLDS = 5


def deal(
    classes: np.ndarray, count: int = FOLDS, groups: np.ndarray | None = None, seed: int = 0
) -> np.ndarray:
    """Each example's fold. Every class is spread over the folds, and a group stays in one."""
    groups = np.arange(len(classes)) if groups is None else groups
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    shuffled = np.random.default_rng(seed).permutation(len(first))
    return (np.lexsort([shuffled, classes[first]]).argsort() % count)[group]


def out_of_fold(
    answer: Callable[[np.ndarray, np.ndarray], np.ndarray], folds: np.ndarray
) -> np.ndarray:
    """A row for each example whose fold is 0 or more. The others are only ever learned from.

    `answer(seen, held)` learns from the rows `seen`, and gives a row for each of `held`.
    """
    held = [np.flatnonzero(folds == fold) for fold in np.unique(folds[folds >= 0])]
    answers = [answer(np.flatnonzero(folds != folds[rows[0]]), rows) for rows in held]
    return np.concatenate(answers)[np.concatenate(held).argsort()]
