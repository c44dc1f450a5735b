"""The core of a network, small enough to draw, and a place for each of its nodes."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import shortest_path

from tweetspacy.networks.graph import Network

_APART = 2.5
"""How much longer an edge between two communities is drawn."""
_LAYOUT_ROUNDS = 100


def core(network: Network, communities: np.ndarray, most: int) -> np.ndarray:
    """About `most` nodes of these communities: the heaviest of each, which are tied to others."""
    weight, chosen = network.undirected.sum(axis=1), []
    rooms = np.sqrt(np.bincount(network.communities)[communities])
    for community, room in zip(communities, np.ceil(most * rooms / rooms.sum()), strict=True):
        members = np.flatnonzero(network.communities == community)
        chosen.append(members[np.argsort(-weight[members], kind="stable")[: int(room)]])
    nodes = np.concatenate(chosen)
    return nodes[network.among(nodes).degree > 0]


def backbone(network: Network, most: int) -> Network:
    """An undirected network of each node's heaviest edge, and the heaviest others up to `most`."""
    weights = network.undirected.toarray()
    kept = np.zeros(weights.shape, bool)
    kept[np.arange(len(network)), weights.argmax(axis=1)] = True
    kept.flat[np.argsort(-np.triu(weights), axis=None, kind="stable")[: most - len(network)]] = True
    return Network(network.names, sparse.csr_array(weights * (kept | kept.T)), directed=False)


def layout(network: Network, communities: np.ndarray) -> np.ndarray:
    """An x and a y for each node, with distances close to those along the edges.

    It is stress majorization (Gansner, Koren and North 2004), from classical scaling.
    """
    lengths = np.where(communities[:, None] == communities, 1, _APART)
    distances = shortest_path(lengths * (network.undirected.toarray() > 0), directed=False)
    joined = np.isfinite(distances)
    distances[~joined] = max(distances[joined].mean(), _APART) + 1
    weights = 1 / np.where(distances > 0, distances, np.inf) ** 2
    inverse = np.linalg.pinv(_laplacian(weights), hermitian=True)
    squares = distances**2 - (distances**2).mean(axis=0)
    values, vectors = np.linalg.eigh(squares.mean(axis=1)[:, None] - squares)
    places = vectors[:, -2:] * np.sqrt(values[-2:].clip(0))
    places += np.random.default_rng(0).normal(0, 0.1, places.shape)  # Twins must part.
    for _ in range(_LAYOUT_ROUNDS):
        drawn = np.linalg.norm(places[:, None] - places, axis=2).clip(1e-9)
        places = inverse @ _laplacian(weights * distances / drawn) @ places
    return places[:, ::-1]


def _laplacian(weights: np.ndarray) -> np.ndarray:
    return np.diag(weights.sum(axis=1)) - weights
