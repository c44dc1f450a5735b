import pickle
import random
import subprocess
import sys
import tracemalloc
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tweetspacy.errors import ConfigError, InputError, MiningError
from tweetspacy.mining import Itemsets, fpgrowth, mine
from tweetspacy.mining.thresholds import least_count
from tweetspacy.testing.miners import brute_force
from tweetspacy.values.baskets import Baskets

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
small_baskets = st.lists(st.lists(st.integers(0, 9), max_size=9), max_size=30)
lengths = st.none() | st.integers(1, 5)


def counts(itemsets):
    found = {frozenset(items): count for items, count in itemsets}
    assert len(found) == len(itemsets)
    return found


def skewed(baskets, items, size):
    rng = random.Random(0)
    weights = [1 / (rank + 3) for rank in range(items)]
    flat = rng.choices(range(items), weights, k=baskets * size)
    return [flat[start : start + size] for start in range(0, len(flat), size)]


@seeded
@given(small_baskets, st.integers(1, 5), lengths, st.sampled_from([1, 900, 1 << 30]))
def test_agrees_with_brute_force_at_any_memory_budget(baskets, min_count, max_length, memory):
    found = mine(baskets, min_count=min_count, max_length=max_length, memory=memory)
    assert counts(found) == brute_force(baskets, min_count, max_length)


@seeded
@given(small_baskets, st.integers(1, 4), lengths)
def test_closed_and_maximal_itemsets(baskets, min_count, max_length):
    every = brute_force(baskets, min_count, max_length)
    found = mine(baskets, min_count=min_count, max_length=max_length)
    above = {items: [n for other, n in every.items() if other > items] for items in every}
    assert counts(found.closed()) == {s: n for s, n in every.items() if n not in above[s]}
    assert counts(found.maximal()) == {s: n for s, n in every.items() if not above[s]}


@seeded
@given(small_baskets, st.integers(1, 40), lengths, st.booleans())
def test_top_k(baskets, k, max_length, closed):
    select = Itemsets.closed if closed else None
    every = counts(mine(baskets, min_count=1, max_length=max_length, select=select))
    found = counts(mine(baskets, top_k=k, max_length=max_length, select=select))
    assert found.items() <= every.items()
    assert sorted(found.values(), reverse=True) == sorted(every.values(), reverse=True)[:k]


def test_top_k_takes_the_shortest_from_a_flood_of_ties():
    found = mine([range(50)] * 40 + [[0]], top_k=60)
    assert sorted((len(items), n) for items, n in found) == (
        [(1, 40)] * 49 + [(1, 41)] + [(2, 40)] * 10
    )


def test_threads_and_small_buffers_change_neither_result_nor_order(monkeypatch):
    baskets = skewed(3000, 40, 8)
    monkeypatch.setattr(fpgrowth, "_processors", lambda: 1)
    alone = mine(baskets, min_count=8, max_length=4)
    assert counts(alone) == brute_force(baskets, 8, 4)
    monkeypatch.setattr(fpgrowth, "_processors", lambda: 3)
    monkeypatch.setattr(fpgrowth, "_THREADS_FROM", 0)
    monkeypatch.setattr(fpgrowth, "_OUTPUT_ROWS", 1)
    assert list(mine(baskets, min_count=8, max_length=4)) == list(alone)


def test_jobs_keep_to_the_budget_and_can_be_sent_elsewhere():
    baskets, sizes = skewed(2000, 300, 6), []

    def elsewhere(function, tasks):
        for task in tasks:
            sizes.append(len(task[1].baskets.items))
            function, task = pickle.loads(pickle.dumps((function, task)))
            yield pickle.loads(pickle.dumps(function(task)))

    found = mine(baskets, min_count=3, memory=32 * 3000, map_jobs=elsewhere)
    assert len(sizes) > 8 and max(sizes) <= 3000
    assert set(found) == set(mine(baskets, min_count=3))
    assert set(found.top(700)) == set(mine(baskets, top_k=700))


def test_an_itemset_exactly_at_the_support_is_kept():
    baskets = [["sun", "fog"]] * 7 + [[]] * 93
    assert counts(mine(baskets, min_support=0.07))[frozenset(["sun", "fog"])] == 7
    assert not mine(baskets, min_support=0.0701)


def test_every_share_names_its_own_count():
    for total in (3, 7, 100, 300, 1000):
        for count in range(1, total + 1):
            assert least_count(count / total, total) == count
            assert least_count(Fraction(count, total), total) == count


def test_single_items_are_included():
    found = counts(mine([["tea", "milk"]] * 5, min_count=5))
    assert found == dict.fromkeys(map(frozenset, [["tea"], ["milk"], ["tea", "milk"]]), 5)


def test_any_hashable_items_in_any_iterables():
    rows = [[("a", 1), None, 2.5, None], {("a", 1), None}, (frozenset("x"),), {None: 1}, []]
    assert counts(mine(map(iter, rows), min_count=1)) == brute_force(rows, 1)


def test_a_text_is_not_taken_for_a_basket_of_letters():
    with pytest.raises(InputError, match="split"):
        mine(["tea milk"], min_count=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 25}, "give a minimum count"),
        ({"min_support": 0}, "above 0"),
        ({"min_support": float("nan")}, "above 0"),
        ({"min_count": 0.5}, "give a minimum support"),
        ({"min_count": 0}, "from 1 up"),
        ({"min_count": 2, "min_support": 0.5}, "only one"),
        ({"max_length": 0}, "maximum length"),
    ],
)
def test_bad_thresholds_are_refused(options, message):
    with pytest.raises(MiningError, match=message):
        mine([["sun"], ["fog"]], **options)


def test_an_unknown_miner_names_the_known_ones():
    with pytest.raises(ConfigError, match="fpgrowth"):
        mine([], miner="apriori")


def peak_memory(work):
    mine([[1, 2]], min_count=1)
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_an_explosion_stops_early_with_advice():
    def explode():
        with pytest.raises(MiningError, match="lower the maximum length"):
            mine([range(50)] * 40, min_count=2, limit=100_000)

    assert peak_memory(explode) < 20e6
    assert len(mine([range(50)] * 40, min_count=2, max_length=2)) == 50 + 1225


@pytest.mark.parametrize("memory", [1, 1 << 30])
def test_the_limit_itself_is_allowed(memory):
    baskets = [range(4), range(4, 8)]
    assert len(mine(baskets, min_count=1, limit=30, memory=memory)) == 30
    with pytest.raises(MiningError):
        mine(baskets, min_count=1, limit=29, memory=memory)


def test_memory_follows_the_items_and_not_the_vocabulary():
    baskets = Baskets.encode([n, n + 1, -1] for n in range(100_000))
    assert peak_memory(lambda: mine(baskets, min_count=2)) < 60e6


def test_the_default_threshold_rises_past_a_flood():
    found = mine([range(50)] * 10 + [["wash", "hand"]] * 90)
    assert found.min_count > 10
    assert set(counts(found).values()) == {90}


def test_registering_the_miner_imports_nothing_heavy():
    code = "import sys, tweetspacy.mining.plugin; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_itemsets_are_listed_alike_with_or_without_kept_prefixes(monkeypatch):
    found = mine([list("abcde"), list("abd"), list("ce")], min_count=1)
    listed = list(found)
    monkeypatch.setattr("tweetspacy.mining.itemsets._MOST_TUPLES", 5)
    assert list(found) == listed and len(listed) == 31
