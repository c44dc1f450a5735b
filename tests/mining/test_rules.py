import math
import random
from itertools import combinations, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tweetspacy.errors import MiningError
from tweetspacy.mining import find_rules, mine
from tweetspacy.mining.significance import fisher_p, likelihood_ratio
from tweetspacy.testing.miners import brute_force


def sides(baskets, **options):
    rules = find_rules(mine(baskets, min_count=2), **options)
    return {(" ".join(sorted(r.antecedent)), " ".join(sorted(r.consequent))) for r in rules}


def repeated(**times):
    return [words.split("_") for words, count in times.items() for _ in range(count)]


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.lists(st.sets(st.integers(0, 4)), max_size=25), st.sampled_from([0, 0.5, 0.7, 1]))
def test_rules_and_measures_follow_their_definitions(baskets, floor):
    every, n = brute_force(baskets, 2), len(baskets)
    expected = {}
    for items, both in every.items():
        for size in range(1, len(items)):
            for head in map(frozenset, combinations(items, size)):
                left, right = every[items - head], every[head] / n
                if (confidence := both / left) >= floor:
                    conviction = (1 - right) / (1 - confidence) if both < left else math.inf
                    measures = confidence / right, both / n - left / n * right, conviction
                    expected[items - head, head] = (both, both / n, confidence, *measures)
    rules = list(find_rules(mine(baskets, min_count=2), min_confidence=floor, max_consequent=None))
    assert len(rules) == len(expected)
    for rule in rules:
        key = frozenset(rule.antecedent), frozenset(rule.consequent)
        assert rule[2:8] == pytest.approx(expected[key])


@pytest.mark.parametrize("total", [1, 6, 300, 300_000])
def test_the_tests_agree_with_scipy(total):
    rng = np.random.default_rng(0)
    left, right = rng.integers(0, total + 1, (2, 200))
    near = rng.hypergeometric(left, total - left, right) + rng.integers(-9, 60, 200)
    both = np.clip(near, np.maximum(0, left + right - total), np.minimum(left, right))
    expected = stats.hypergeom.sf(both - 1, total, left, right)
    assert fisher_p(both, left, right, total) == pytest.approx(expected, rel=1e-6, abs=1e-300)


def test_the_likelihood_ratio_is_signed():
    expected = stats.chi2_contingency([[30, 10], [20, 140]], False, "log-likelihood").statistic
    found = likelihood_ratio(np.array([30, 10]), 40, np.array([50, 150]), 200)
    assert found == pytest.approx([expected, -expected])


def test_a_longer_rule_that_is_no_surer_is_pruned():
    baskets = repeated(flood_fear=20, flood_road_fear=20, flood=5, flood_road=5, road=30, bus=90)
    assert ("flood road", "fear") in sides(baskets)
    pruned = sides(baskets, prune=True)
    assert ("flood", "fear") in pruned and ("flood road", "fear") not in pruned


def test_a_longer_rule_that_is_surer_stays():
    baskets = repeated(test_positive_ill=30, test=60, positive=60, bus=90)
    assert sides(baskets, prune=True, consequent="ill".__eq__) == {("positive test", "ill")}


def test_an_item_in_every_basket_is_no_finding():
    assert not sides(repeated(rain_all=30, sun_all=30), prune=True)


def test_consequent_size_and_constraints():
    baskets = repeated(storm_fear_sadness=9, bus=9)
    assert sides(baskets, min_consequent=2, max_consequent=2, antecedent="storm".__eq__) == {
        ("storm", "fear sadness")
    }


def test_filters_on_lift_and_significance():
    baskets = repeated(wash_hand=30, tea_milk=2, tea=1, milk=40, bus=30)
    assert ("tea", "milk") in sides(baskets)
    strong = {("wash", "hand"), ("hand", "wash")}
    assert sides(baskets, max_p=0.01) == sides(baskets, min_lift=2) == strong


def test_rules_from_maximal_itemsets_have_their_subsets_counts():
    found = mine(repeated(wash_hand=3, wash=1, hand=3), min_count=2).maximal()
    assert {r.antecedent: r.confidence for r in find_rules(found)} == {
        ("wash",): 0.75,
        ("hand",): 0.5,
    }


def test_rules_are_streamed():
    rng = random.Random(0)
    found = mine([rng.sample(range(20), 18) for _ in range(3)], min_count=1)
    hundreds_of_millions = find_rules(found, min_confidence=0, max_consequent=None)
    assert len(list(islice(hundreds_of_millions, 1000))) == 1000


@pytest.mark.parametrize(
    "options", [{"min_confidence": 80}, {"max_p": -1}, {"min_lift": -1}, {"min_consequent": 2}]
)
def test_bad_settings_are_refused_at_the_call(options):
    with pytest.raises(MiningError):
        find_rules(mine([], min_count=1), **options)
