import random
from itertools import compress

import numpy as np
import pytest

from tweetspacy.mining.numbering import TextNumbering
from tweetspacy.values.baskets import Baskets


def named(baskets):
    return [[baskets.vocabulary[item] for item in basket] for basket in baskets]


def test_encoding_keeps_every_basket_across_steps():
    rows = [[f"w{n % 7}", n][: n % 3] for n in range(513)]
    assert named(Baskets.encode(iter(rows))) == rows


def test_selecting_baskets_and_items():
    baskets = Baskets.encode([[], ["a", "b"], [], ["b"], ["c", "a"], []])
    kept = baskets.keep_items(lambda item: item != "b")
    assert named(kept) == [[], ["a"], [], [], ["c", "a"], []]
    chosen = kept.select(np.arange(6) > 2)
    assert (named(chosen), chosen.vocabulary) == ([[], ["c", "a"], []], ["a", "c"])
    assert named(baskets.take(np.array([4, 0, 1]))) == [["c", "a"], [], ["a", "b"]]
    assert list(baskets.renumber(["z", "b"])) == [[], [1], [], [1], [], []]


def test_keeping_items_of_chosen_baskets_across_blocks(monkeypatch):
    monkeypatch.setattr("tweetspacy.values.baskets._BLOCK", 4)
    rows = [[n % 5, n % 3 + 10, n + 20][: n % 4] for n in range(30)]
    chosen = (np.arange(30) % 7 < 3) | (np.arange(30) > 24)
    kept = Baskets.encode(rows).keep_items(lambda item: item != 10, chosen)
    expected = [[item for item in row if item != 10] for row in compress(rows, chosen)]
    assert named(kept) == expected
    assert sorted(kept.vocabulary) == sorted({item for row in expected for item in row})


@pytest.mark.parametrize("stranger", ["", "x" * 5000, "é", "a\0b", 7, ("a",), "\ud83d"])
def test_numbering_texts_by_their_bytes_changes_nothing(stranger):
    rng = random.Random(0)
    words = ["".join(rng.choices("ab", k=rng.randint(1, 14))) for _ in range(9000)]
    rows = [rng.choices(words[: 3 * n + 1], k=rng.randint(0, 6)) for n in range(3000)]
    rows[2500].append(stranger)
    quick, plain = Baskets.encode(rows, TextNumbering()), Baskets.encode(rows)
    assert (list(quick), quick.vocabulary) == (list(plain), plain.vocabulary)
