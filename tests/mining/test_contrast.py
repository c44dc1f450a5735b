import random

import pytest
from scipy import stats

from tweetspacy.mining import compare, contrast, counting
from tweetspacy.values.baskets import Baskets


def test_counts_are_exact_across_blocks(monkeypatch):
    monkeypatch.setattr(counting, "_BASKET_STEP", 128)
    monkeypatch.setattr(counting, "_ITEMSET_STEP", 7)
    rng = random.Random(0)
    baskets = [rng.choices("abcdefg", k=rng.randint(0, 6)) for _ in range(300)]
    itemsets = [tuple(rng.sample("abcdez", rng.randint(1, 4))) for _ in range(30)]
    expected = [sum(set(items) <= set(basket) for basket in baskets) for items in itemsets]
    assert counting.count_itemsets(Baskets.encode(baskets), itemsets).tolist() == expected


def test_a_change_is_tested_in_its_own_direction():
    now, before = [["mask"]] * 30 + [["flu"]] * 10, [["mask"]] * 5 + [["flu"]] * 55
    changes = {c.items: c for c in compare(now, before, [("mask",), ("flu",), ("flu",)])}
    expected = stats.fisher_exact([[30, 10], [5, 55]], alternative="greater").pvalue
    assert changes["mask",][1:6] == pytest.approx((30, 0.75, 5, 5 / 60, expected))
    assert changes["flu",].p_value == pytest.approx(expected)
    assert changes["flu",].strength < 0 < changes["mask",].strength


def test_headlines_say_each_change_once():
    now = [["social", "distancing"]] * 40 + [["distancing"]] * 4 + [["tea"]] * 100
    before = [["flight"]] * 44 + [["tea"]] * 100
    itemsets = [("social",), ("distancing",), ("social", "distancing"), ("tea",), ("flight",)]
    found = contrast.headlines(compare(now, before, itemsets), 5)
    assert [change.items for change in found] == [("social", "distancing"), ("flight",)]
