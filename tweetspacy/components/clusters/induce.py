"""Induce Brown-style clusters by the spectral method of Stratos et al. (2014).

Words whose neighbours are alike get close vectors. The vectors are grouped, and the groups
merged into a binary tree, whose branches spell each word's path.
"""

from array import array
from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np
from scipy.cluster.hierarchy import ward
from scipy.sparse import coo_array, csr_array, diags_array, hstack
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from tweetspacy.components.base.caches import Memo
from tweetspacy.components.clusters.paths import MENTION, URL, Cluster
from tweetspacy.components.tokenizer import kind_of, tokenize
from tweetspacy.errors import ConfigError, InputError

MAX_CLUSTERS = 5000
_DIMENSIONS = 100
_CONTEXTS = 5000
_CHUNK = 100_000
_PLACEHOLDERS = {"url": URL, "mention": MENTION, "email": "<EMAIL>", "space": ""}


def induce_clusters(
    texts: Iterable[str],
    clusters: int = 500,
    min_count: int = 5,
    seed: int = 0,
    on_progress: Callable[[int, None], None] = lambda done, total: None,
) -> dict[str, Cluster]:
    """Cluster the lower-cased words that occur `min_count` times. Texts are read once."""
    if not 2 <= clusters <= MAX_CLUSTERS:
        raise ConfigError(f"Cannot make {clusters} clusters. Ask for 2 to {MAX_CLUSTERS:,}.")
    words, bigrams = _count_bigrams(texts, on_progress)
    counts = bigrams.sum(axis=0)
    order = np.argsort(-counts, kind="stable")
    kept = order[(counts[order] >= min_count) & (order > 0)]
    if len(kept) < clusters:
        raise InputError(
            f"Only {len(kept):,} words occur {min_count} times or more: too few for {clusters:,} "
            "clusters. Give more text, a lower minimum count or fewer clusters."
        )
    contexts = order[:_CONTEXTS]
    neighbours = hstack([bigrams[kept][:, contexts], bigrams.T.tocsr()[kept][:, contexts]])
    vectors = _embed(neighbours, min(_DIMENSIONS, clusters), seed)
    grouping = MiniBatchKMeans(clusters, batch_size=4096, reassignment_ratio=0, random_state=seed)
    groups = grouping.fit_predict(vectors, sample_weight=np.sqrt(counts[kept]))
    paths = _tree_paths(normalize(grouping.cluster_centers_))
    return {
        words[word]: Cluster(paths[group], int(counts[word]))
        for word, group in zip(kept, groups, strict=True)
    }


def _count_bigrams(
    texts: Iterable[str], on_progress: Callable[[int, None], None]
) -> tuple[list[str], csr_array]:
    """The words, and how often each is followed by each. Word 0 is the edge of a text."""
    numbers = {"": 0}

    def number(token: str) -> int:
        word = _PLACEHOLDERS.get(kind_of(token), token.lower())
        return numbers.setdefault("".join(word.split()), len(numbers))

    memo = Memo(number)
    bigrams = csr_array((1, 1), dtype=np.int64)
    texts, done = iter(texts), 0
    while chunk := list(islice(texts, _CHUNK)):
        stream = array("i", [0])
        for text in chunk:
            stream.extend(filter(None, map(memo.__getitem__, tokenize(text))))
            stream.append(0)
        found = np.asarray(stream)
        shape = (len(numbers), len(numbers))
        bigrams.resize(shape)
        bigrams += coo_array((np.ones(len(found) - 1, np.int64), (found[:-1], found[1:])), shape)
        on_progress(done := done + len(chunk), None)
    return list(numbers), bigrams


def _embed(neighbours: csr_array, dimensions: int, seed: int) -> np.ndarray:
    """Unit vectors from a canonical correlation analysis of words and their neighbours."""
    roots = neighbours.astype(np.float32).sqrt()
    rows, columns = (diags_array((roots.sum(axis=axis) + 1) ** -0.5) for axis in (1, 0))
    return normalize(
        randomized_svd(rows @ roots @ columns, dimensions, n_iter=4, random_state=seed)[0]
    )


def _tree_paths(centres: np.ndarray) -> list[str]:
    """The way from the root of a Ward tree to each centre."""
    merges = ward(centres)[:, :2].astype(int)
    paths = [""] * (len(centres) + len(merges))
    for node in reversed(range(len(centres), len(paths))):
        for bit, child in enumerate(merges[node - len(centres)]):
            paths[child] = f"{paths[node]}{bit}"
    return paths[: len(centres)]
