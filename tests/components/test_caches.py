import pickle

import numpy as np
import pytest

from tweetspacy.components.base.caches import Memo
from tweetspacy.components.base.typetable import TypeTable


def differences(first, second):
    return [a - b for a, b in zip(first, second, strict=True)], [(a,) for a in first]


def test_a_type_table_is_right_whatever_it_has_had_to_drop():
    rng = np.random.default_rng(0)
    table = TypeTable(differences, np.int64, object, size=30)
    for size in rng.choice([0, 1, 7, 25, 200], 300):
        tokens = (rng.zipf(1.3, (size, 2)) % 50).astype(np.uint64)
        numbers, objects = table.lookup(tokens)
        assert (numbers.tolist(), objects.tolist()) == differences(*tokens.T.tolist())
    copy = pickle.loads(pickle.dumps(table))
    assert copy.lookup(np.array([[9, 2]], np.uint64))[0].tolist() == [7]


def test_both_caches_keep_a_common_key_among_endless_rare_ones():
    asked = []
    table = TypeTable(lambda keys: [asked.extend(keys) or keys], np.int64, size=30)
    memo = Memo(lambda key: asked.append(key) or key, 30)
    for rare in range(10, 500):
        table.lookup(np.array([[1], [rare]], np.uint64))
        assert (memo[2], memo[rare]) == (2, rare)
    assert (asked.count(1), asked.count(2)) == (1, 1)
    assert len(memo) <= 30


def test_a_failure_leaves_no_type_without_its_value():
    table = TypeTable(lambda keys: [[12 // key for key in keys]], np.int64)
    with pytest.raises(ZeroDivisionError):
        table.lookup(np.array([[3], [0]], np.uint64))
    assert table.lookup(np.array([[4], [3]], np.uint64))[0].tolist() == [3, 4]
