import numpy as np

from tweetspacy.baskets import Baskets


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
