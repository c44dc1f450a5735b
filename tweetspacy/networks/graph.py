"""A weighted network as a sparse matrix, with its degrees, PageRank and communities."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

DAMPING = 0.85
_STEPS = 200
_TOLERANCE = 1e-10
_SEED = 1
_EDGE_STEP = 50_000


class Edge(NamedTuple):
    source: int
    target: int
    weight: int


@dataclass(frozen=True, eq=False)
class Network:
    """Nodes are numbered in order of first appearance, which says nothing of their names."""

    names: Sequence[str]
    weights: sparse.csr_array
    """`weights[a, b]` is the weight from a to b. An undirected network's is symmetric."""
    directed: bool

    @classmethod
    def of_ties(cls, ties: Iterable[tuple[str, str]]) -> Network:
        """A directed network with a weight of 1 for each tie between two different accounts.

        Names that differ only in letter case are one account, which keeps its first spelling.
        """
        numbers: dict[str, int] = {}
        names: list[str] = []
        ends = array("i")
        for tie in ties:
            keys = [name.casefold() for name in tie]
            if keys[0] == keys[1]:
                continue
            for key, name in zip(keys, tie, strict=True):
                if key not in numbers:
                    numbers[key] = len(names)
                    names.append(name)
                ends.append(numbers[key])
        sources, targets = np.array(ends, np.int32).reshape(-1, 2).T
        entries = (np.ones(len(sources), np.int64), (sources, targets))
        return cls(names, sparse.csr_array(entries, shape=(len(names), len(names))), True)

    @classmethod
    def of_groups(cls, members: sparse.csr_array, names: Sequence[str]) -> Network:
        """An undirected network of the columns, weighted by the rows in which two of them meet."""
        upper = sparse.triu(members.T.astype(np.int64) @ members, 1)
        return cls(names, sparse.csr_array(upper + upper.T), False).pruned()

    def __len__(self) -> int:
        return len(self.names)

    @property
    def size(self) -> int:
        """The number of edges."""
        return self.weights.nnz // (1 if self.directed else 2)

    def edges(self) -> Iterator[Edge]:
        """Every edge once."""
        table = sparse.coo_array(self.weights if self.directed else sparse.triu(self.weights))
        for start in range(0, table.nnz, _EDGE_STEP):
            columns = (table.row, table.col, table.data)
            yield from map(
                Edge, *(part[start : start + _EDGE_STEP].tolist() for part in columns), strict=True
            )

    def among(self, nodes: np.ndarray) -> Network:
        """The nodes of these numbers, and the edges between them."""
        names = [self.names[node] for node in nodes.tolist()]
        return Network(names, self.weights[nodes][:, nodes].sorted_indices(), self.directed)

    def pruned(self, min_weight: int = 1) -> Network:
        """Without the lighter edges, and without the nodes that are then alone."""
        heavy = sparse.csr_array(self.weights.multiply(self.weights >= min_weight))
        heavy.eliminate_zeros()
        network = replace(self, weights=heavy)
        return network.among(np.flatnonzero(network.degree))

    def renamed(self, name: Callable[[str], str]) -> Network:
        return replace(self, names=list(map(name, self.names)))

    @cached_property
    def undirected(self) -> sparse.csr_array:
        """The weights of both directions, added up."""
        return sparse.csr_array(self.weights + self.weights.T) if self.directed else self.weights

    @property
    def out_degree(self) -> np.ndarray:
        return np.diff(self.weights.indptr)

    @property
    def in_degree(self) -> np.ndarray:
        return np.bincount(self.weights.indices, minlength=len(self))

    @property
    def degree(self) -> np.ndarray:
        """The number of edges at each node."""
        return self.in_degree + self.out_degree if self.directed else self.out_degree

    @cached_property
    def pagerank(self) -> np.ndarray:
        """Weighted PageRank, adding up to 1. A node with no way out passes its rank to all."""
        leaving = self.weights.sum(axis=1)
        arriving = sparse.csr_array(self.weights.T, dtype=float)
        rank = np.full(len(self), 1 / max(len(self), 1))
        for _ in range(_STEPS if len(self) else 0):
            passed = DAMPING * (arriving @ (rank / np.maximum(leaving, 1)))
            before, rank = rank, passed + (1 - passed.sum()) / len(self)
            if np.abs(rank - before).sum() < _TOLERANCE:
                break
        return rank

    @cached_property
    def communities(self) -> np.ndarray:
        """Each node's community, numbered from 1 by falling size, and the same on every run.

        Leiden (Traag et al. 2019) maximizes the modularity of the undirected network.
        """
        from graspologic_native import leiden_csr

        if not self.size:
            return np.arange(1, len(self) + 1)
        ties = self.undirected.sorted_indices()
        arrays = (ties.indptr.astype(np.int64), ties.indices.astype(np.int32), ties.data * 1.0)
        _, found = leiden_csr(*arrays, len(self), iterations=2, seed=_SEED)
        labels = np.fromiter(map(found.__getitem__, range(len(self))), np.int64, len(self))
        _, first, inverse, sizes = np.unique(labels, True, True, True)
        return np.lexsort((first, -sizes)).argsort()[inverse] + 1

    def measures(self) -> dict[str, np.ndarray]:
        """What is known of each node, by the name that files give it."""
        found = {"degree": self.degree}
        if self.directed:
            found |= {"in_degree": self.in_degree, "out_degree": self.out_degree}
        found["weighted_degree"] = self.undirected.sum(axis=1)
        return found | {"pagerank": self.pagerank, "community": self.communities}
