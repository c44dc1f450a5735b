from itertools import pairwise, product

import numpy as np
import pytest

from tweetspacy.components.tagger.models import HiddenMarkovModel
from tweetspacy.components.tagger.network import chain_gradient

STATES = 4


def path_score(path, emissions, chain):
    steps = sum(chain[a, b] for a, b in pairwise([STATES, *path, STATES]))
    return steps + emissions[np.arange(len(path)), path].sum()


def all_paths(length):
    return [list(path) for path in product(range(STATES), repeat=length)]


@pytest.mark.parametrize("spread", [0.2, 1, 8])
def test_viterbi_finds_the_path_that_brute_force_does(spread):
    rng = np.random.default_rng(0)
    offsets = np.cumsum([0, 0, 1, 5, 0, 2, 4, 3])
    for _ in range(4):
        chain = rng.normal(size=(STATES + 1, STATES + 1)).astype(np.float32)
        emissions = rng.normal(0, spread, (offsets[-1], STATES)).astype(np.float32)
        names = [""] * STATES
        model = HiddenMarkovModel(names, names, chain, None, 1, names, np.arange(STATES))
        found = model.decode(emissions.copy(), np.arange(len(emissions)), offsets)
        for start, end in pairwise(np.unique(offsets)):
            paths = all_paths(end - start)
            scores = [path_score(path, emissions[start:end], chain) for path in paths]
            assert found[start:end].tolist() == paths[np.argmax(scores)]


def test_the_chain_gradient_matches_finite_differences():
    rng = np.random.default_rng(1)
    emissions, chain = rng.normal(size=(4, STATES)), rng.normal(size=(STATES + 1, STATES + 1))
    gold, offsets = np.array([2, 0, 3, 1]), np.array([0, 3, 4])

    def loss():
        total = 0
        for start, end in pairwise(offsets):
            part = emissions[start:end]
            scores = [path_score(path, part, chain) for path in all_paths(end - start)]
            total += np.logaddexp.reduce(scores) - path_score(gold[start:end], part, chain)
        return total

    gradients, base = chain_gradient(np.exp(emissions), np.exp(chain), gold, offsets), loss()
    for values, gradient in zip((emissions, chain), gradients, strict=True):
        for place in np.ndindex(values.shape):
            values[place] += 1e-6
            assert (loss() - base) / 1e-6 == pytest.approx(gradient[place], abs=1e-4)
            values[place] -= 1e-6
