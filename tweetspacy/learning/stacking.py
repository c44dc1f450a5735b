"""Classifiers that scikit-learn fits and plain arrays keep, alone or stacked (Wolpert 1992).

A fitted estimator is copied into a `Linear` or a `Trees`. So a saved model holds no code, does
not depend on scikit-learn's version, and predicts without importing it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from tweetspacy.errors import ConfigError, ModelError, unknown
from tweetspacy.learning.folds import FOLDS, deal, out_of_fold
from tweetspacy.learning.linear import Linear, Matrix

LEARNERS = ("adaboost", "bagging", "forest", "logistic", "naive_bayes", "svm", "tree")
_DENSE_CELLS = 4_000_000


@dataclass(frozen=True)
class Trees:
    """One decision tree, or many whose weighted votes are added. Nodes are numbered across all."""

    roots: np.ndarray
    columns: np.ndarray
    """The features that some node tests."""
    tests: np.ndarray
    """For each node, the place of its feature in `columns`, or -1 at a leaf."""
    thresholds: np.ndarray
    children: np.ndarray
    """How far past each node its left and right children are."""
    votes: np.ndarray

    def probabilities(self, features: Matrix) -> np.ndarray:
        """A row an example, a column a class: the class's share of the vote."""
        used = features[:, self.columns]
        shares = np.empty((used.shape[0], self.votes.shape[1]))
        step = max(1, _DENSE_CELLS // (len(self.columns) + len(self.roots)))
        for start in range(0, len(shares), step):
            part = used[start : start + step]
            dense = part if isinstance(part, np.ndarray) else part.toarray()
            leaves = self._leaves(dense.astype(np.float32))
            shares[start : start + step] = self.votes[leaves].sum(axis=1, dtype=np.float64)
        return shares / shares.sum(axis=1, keepdims=True)

    def _leaves(self, rows: np.ndarray) -> np.ndarray:
        nodes = np.tile(self.roots, len(rows))
        moving = np.arange(len(nodes))
        while len(moving := moving[self.tests[nodes[moving]] >= 0]):
            at = nodes[moving]
            right = rows[moving // len(self.roots), self.tests[at]] > self.thresholds[at]
            nodes[moving] += self.children[at, right.astype(np.intp)]
        return nodes.reshape(len(rows), len(self.roots))

    def to_arrays(self, prefix: str) -> dict[str, np.ndarray]:
        return {f"{prefix}.{name}": array for name, array in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], prefix: str) -> Self:
        return cls(*(arrays[f"{prefix}.{part.name}"] for part in fields(cls)))


Predictor = Linear | Trees


def check_learner(name: str) -> str:
    """The name, if it is one of `LEARNERS`."""
    if name not in LEARNERS:
        raise ConfigError(unknown("classifier", name, LEARNERS))
    return name


def estimator(learner: str, seed: int = 0) -> Any:
    """The unfitted scikit-learn estimator that a name in `LEARNERS` stands for."""
    from sklearn import ensemble, linear_model, naive_bayes, svm, tree

    return {
        "adaboost": ensemble.AdaBoostClassifier(n_estimators=100, random_state=seed),
        "bagging": ensemble.BaggingClassifier(random_state=seed),
        "forest": ensemble.RandomForestClassifier(random_state=seed),
        "logistic": linear_model.LogisticRegression(max_iter=1000),
        "naive_bayes": naive_bayes.MultinomialNB(),
        "svm": svm.LinearSVC(random_state=seed),
        "tree": tree.DecisionTreeClassifier(random_state=seed),
    }[check_learner(learner)]


def fit(learner: str, features: Matrix, labels: np.ndarray, seed: int = 0) -> Predictor:
    """Fit a learner. `labels` are class numbers from 0, and every class must occur."""
    return export(estimator(learner, seed).fit(features, labels))


def export(fitted: Any) -> Predictor:
    """Copy a fitted estimator, of one of the kinds that `estimator` gives, into arrays."""
    if hasattr(fitted, "feature_log_prob_"):
        weights, bias = fitted.feature_log_prob_, fitted.class_log_prior_
        # Only differences between classes count, and small numbers lose less as float32.
        weights = weights - weights.mean(axis=0)
    elif hasattr(fitted, "coef_"):
        weights, bias = fitted.coef_, fitted.intercept_
        if len(bias) == 1:
            weights, bias = np.vstack([0 * weights, weights]), np.append(0, bias)
    else:
        return _export_trees(fitted)
    return Linear(np.ascontiguousarray(weights.T, dtype=np.float32), bias.astype(np.float64))


def _export_trees(fitted: Any) -> Trees:
    members = getattr(fitted, "estimators_", [fitted])
    tests, thresholds, children, votes = [], [], [], []
    for index, member in enumerate(members):
        tree = member.tree_
        leaf = tree.children_left < 0
        feature = np.where(leaf, 0, tree.feature)
        if hasattr(fitted, "estimators_features_"):
            feature = fitted.estimators_features_[index][feature]
        vote = tree.value[:, 0]
        if hasattr(fitted, "estimator_weights_"):
            vote = np.eye(vote.shape[1])[vote.argmax(axis=1)] * fitted.estimator_weights_[index]
        steps = np.stack([tree.children_left, tree.children_right]) - np.arange(len(leaf))
        tests.append(np.where(leaf, -1, feature))
        thresholds.append(tree.threshold)
        children.append((steps * ~leaf).T)
        votes.append(vote * leaf[:, None])
    tested = np.concatenate(tests)
    columns = np.unique(tested[tested >= 0])
    return Trees(
        np.cumsum([0, *map(len, tests[:-1])]),
        columns,
        np.where(tested < 0, -1, np.searchsorted(columns, tested)).astype(np.int32),
        np.concatenate(thresholds),
        np.concatenate(children).astype(np.int32),
        np.concatenate(votes).astype(np.float32),
    )


def held_out(
    learner: str, features: Matrix, labels: np.ndarray, folds: np.ndarray, seed: int = 0
) -> np.ndarray:
    """Each example's probabilities from a learner that did not see its fold."""

    def answer(seen: np.ndarray, held: np.ndarray) -> np.ndarray:
        if not 1 < len(np.unique(labels[seen])) > labels.max():
            raise ModelError(
                "Stacking needs at least two classes, each with two examples that are not copies."
            )
        return fit(learner, features[seen], labels[seen], seed).probabilities(features[held])

    return out_of_fold(answer, folds)


@dataclass(frozen=True)
class Stack:
    """A base classifier for each view of the examples, and one on top of their answers."""

    bases: Sequence[Predictor]
    top: Predictor

    @classmethod
    def fit(
        cls,
        learners: Sequence[str],
        top: str,
        views: Sequence[Matrix],
        labels: np.ndarray,
        *,
        folds: int = FOLDS,
        groups: np.ndarray | None = None,
        seed: int = 0,
    ) -> Self:
        """Fit `learners[i]` on `views[i]`, and `top` on their out-of-fold probabilities."""
        pairs = list(zip(learners, views, strict=True))
        dealt = deal(labels, folds, groups, seed)
        held = [held_out(*pair, labels, dealt, seed) for pair in pairs]
        bases = [fit(*pair, labels, seed) for pair in pairs]
        return cls(bases, fit(top, np.hstack(held), labels, seed))

    def probabilities(self, views: Sequence[Matrix]) -> np.ndarray:
        """A row an example, a column a class."""
        answers = [base.probabilities(view) for base, view in zip(self.bases, views, strict=True)]
        return self.top.probabilities(np.hstack(answers))

    def to_arrays(self, prefix: str) -> dict[str, np.ndarray]:
        """The stack as arrays for a `ModelFile`, under names that start with `prefix`."""
        arrays = self.top.to_arrays(f"{prefix}.top")
        for index, base in enumerate(self.bases):
            arrays |= base.to_arrays(f"{prefix}.{index}")
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], prefix: str, n_views: int) -> Self:
        """Undo `to_arrays`."""
        names = [f"{prefix}.{part}" for part in (*range(n_views), "top")]
        kinds: list[type[Predictor]] = [Trees if f"{n}.roots" in arrays else Linear for n in names]
        *bases, top = (kind.from_arrays(arrays, n) for kind, n in zip(kinds, names, strict=True))
        return cls(bases, top)
