"""Cluster a sample: k-means cuts it finely, a mixture refines the parts, and linkage joins."""

import math
import warnings

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.extmath import randomized_svd

from tweetspacy.topics.mixture import refine
from tweetspacy.topics.texts import Texts, membership, unit

MOST_FOUND = 120
"""The most topics that are found when no number is asked for."""
ALIKE = 0.35
ALIKE_TERMS = 0.15
"""Clusters are one topic if their directions, or their terms, have a higher cosine than this."""

_DIMENSIONS = 128
_RARITY = 0.7
_KMEANS_ROUNDS = 20
_SIZE_POWER = 0.4
_SEED = 0


def cluster(texts: Texts, k: int | None = None) -> np.ndarray:
    """A label from 0 for each text. With `k`, there are that many if the texts differ enough."""
    size = len(texts.vectors)
    points = unit(np.hstack([_reduced(texts.terms), texts.vectors]))
    parts = max(min(round(2 * math.sqrt(size)), MOST_FOUND), 2 * (k or 0))
    fine = _kmeans(points, min(parts, size))
    labels = _renumbered(refine(texts, fine))
    points = unit(points - points.mean(axis=0))
    if k is None:
        return _renumbered(refine(texts, _join_alike(texts, points, labels)))
    joined = _join_to(points, labels if labels.max() >= k - 1 else fine, k)
    labels = refine(texts, joined)
    while len(emptied := np.setdiff1d(joined, labels)):
        labels = np.where(np.isin(joined, emptied), joined, labels)
    return labels


def _reduced(terms: sparse.csr_array) -> np.ndarray:
    """Latent semantic analysis of the terms, with the rarer ones weighted more."""
    rarity = np.log1p(terms.shape[0] / terms.sum(axis=0)) ** _RARITY
    lengths = np.sqrt(terms @ rarity**2).clip(1e-9)
    weighted = sparse.csr_array(terms * rarity / lengths[:, None], dtype=np.float32)
    left, values, _ = randomized_svd(weighted, _DIMENSIONS, n_iter=2, random_state=_SEED)
    return unit(left * values)


def _kmeans(points: np.ndarray, parts: int) -> np.ndarray:
    # Given float32, the seeding would convert all the points again for each seed.
    _, seeds = kmeans_plusplus(points.astype(np.float64), parts, random_state=_SEED)
    model = KMeans(parts, init=points[seeds], n_init=1, max_iter=_KMEANS_ROUNDS)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return _renumbered(model.fit_predict(points))


def _join_alike(texts: Texts, points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    if not labels.max():
        return labels
    centres, profiles = _centres(points, labels), _profiles(texts.terms, labels)
    distances = np.minimum(
        (1 - centres @ centres.T) / (1 - ALIKE), (1 - profiles @ profiles.T) / (1 - ALIKE_TERMS)
    )
    tree = linkage(squareform(distances.clip(0), checks=False), "average")
    return _renumbered(fcluster(tree, 1, "distance")[labels])


def _profiles(terms: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    """How each cluster's terms depart from the sample's: the residuals of a chi-square test."""
    counts = (membership(labels, labels.max() + 1) @ terms).toarray()
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0) / terms.nnz)
    return unit((counts - expected) / np.sqrt(expected))


def _join_to(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Ward's method on the clusters' directions. A larger cluster is entered more times."""
    if labels.max() < k:
        return labels
    entries = np.ceil(np.bincount(labels) ** _SIZE_POWER).astype(int)
    tree = linkage(_centres(points, labels).repeat(entries, axis=0), "ward")
    return _renumbered(fcluster(tree, k, "maxclust")[entries.cumsum() - 1][labels])


def _centres(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return unit(membership(labels, labels.max() + 1) @ points)


def _renumbered(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_inverse=True)[1]
