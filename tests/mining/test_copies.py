import random
from collections import Counter

import numpy as np

from tweetspacy.mining import mine
from tweetspacy.mining.copies import near_copies, without_one_voice
from tweetspacy.values.baskets import Baskets


def test_only_real_near_copies_are_marked_and_few_are_missed():
    rng = random.Random(0)
    templates = [rng.sample(range(500), 10) for _ in range(20)]
    slots = [[*rng.choice(templates), *rng.sample(range(500, 600), 2)] for _ in range(600)]
    plain = [rng.sample(range(40), rng.randint(0, 12)) for _ in range(600)]
    baskets = list(map(set, slots + plain))
    copies = near_copies(Baskets.encode(baskets))
    assert copies[:600].sum() > 0.95 * (600 - 20)
    for place in np.flatnonzero(copies):
        one = baskets[place]
        assert any(len(one & b) >= max(6, 0.75 * max(len(one), len(b))) for b in baskets[:place])


def test_an_itemset_goes_exactly_when_a_busy_account_has_most_of_it():
    rng = random.Random(0)
    authors = [0] * 60 + [1] * 60 + [2] * 40 + list(range(3, 43))
    rng.shuffle(authors)
    rows = [set(rng.sample(range(9), 4)) for _ in authors]
    baskets = Baskets.encode(rows)
    found = mine(baskets, min_count=3)
    expected = set()
    for items, count in found:
        voices = Counter(a for a, row in zip(authors, rows, strict=True) if row >= set(items))
        if 2 * max(voices[1], voices[2]) <= count:
            expected.add((items, count))
    assert 0 < len(expected) < len(found)
    assert set(without_one_voice(found, baskets, np.array(authors))) == expected
