from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from tweetspacy.networks.graph import DAMPING, Network
from tweetspacy.values.baskets import Baskets


def named_edges(network):
    return {(network.names[a], network.names[b]): weight for a, b, weight in network.edges()}


@pytest.mark.parametrize("seed", range(5))
def test_weights_degrees_and_pagerank_equal_brute_force(seed):
    pairs = np.random.default_rng(seed).integers(0, (20, 30), (80, 2)).tolist()
    ties = [(f"n{a}", f"n{b}") for a, b in pairs]
    network = Network.of_ties(ties)
    expected = Counter(tie for tie in ties if tie[0] != tie[1])
    assert named_edges(network) == expected
    assert network.in_degree.tolist() == [sum(b == n for _, b in expected) for n in network.names]
    assert network.degree.sum() == 2 * network.size

    size, weights = len(network), network.weights.toarray().astype(float)
    weights[weights.sum(axis=1) == 0] = 1
    steps = weights / weights.sum(axis=1, keepdims=True)
    exact = np.linalg.solve(np.eye(size) - DAMPING * steps.T, np.full(size, (1 - DAMPING) / size))
    assert network.pagerank == pytest.approx(exact, abs=1e-8)


def test_letter_case_does_not_make_two_accounts():
    network = Network.of_ties([("Ann", "bo"), ("ann", "BO"), ("ann", "ANN")])
    assert named_edges(network) == {("Ann", "bo"): 2}


def test_planted_communities_are_found_largest_first():
    groups = [[f"{letter}{n}" for n in range(size)] for letter, size in (("a", 6), ("b", 9))]
    ties = [pair for group in groups for pair in combinations(group, 2)] + [("a0", "b0")]
    network = Network.of_ties(ties)
    found = dict(zip(network.names, network.communities.tolist(), strict=True))
    assert found == dict.fromkeys(groups[0], 2) | dict.fromkeys(groups[1], 1)


def test_groups_give_each_undirected_edge_once_and_pruning_drops_lone_nodes():
    baskets = Baskets.encode([["a", "b", "c"], ["b", "a"], ["d"]])
    network = Network.of_groups(baskets.matrix(), baskets.vocabulary)
    assert named_edges(network) == {("a", "b"): 2, ("a", "c"): 1, ("b", "c"): 1}
    assert network.names == ["a", "b", "c"]
    assert network.pruned(2).names == ["a", "b"]
    assert (len(network.pruned(3)), len(Network.of_ties([]).communities)) == (0, 0)
