"""The contract that every miner must meet."""

import pickle
import random
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Any

from tweetspacy.errors import MiningError

if TYPE_CHECKING:
    from tweetspacy.mining import Miner

Counts = dict[frozenset[Hashable], int]


def brute_force(
    baskets: Iterable[Collection[Hashable]], min_count: int, max_length: int | None = None
) -> Counts:
    """The frequent itemsets, found by listing every subset of every basket."""
    counts = Counter(
        frozenset(subset)
        for basket in map(set, baskets)
        for length in range(1, (max_length or len(basket)) + 1)
        for subset in combinations(basket, length)
    )
    return {items: count for items, count in counts.items() if count >= min_count}


def check_miner(miner: "str | Miner", *, rounds: int = 40, seed: int = 0) -> None:
    """Raise AssertionError unless a miner, or the one registered under a name, is exact.

    It must agree with brute force, whole and in parts, and let an explosion be stopped.
    """
    from tweetspacy.mining import mine

    if not isinstance(miner, str):
        try:
            pickle.dumps(miner)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise AssertionError(f"A miner must be a module-level function: {error}") from error
    for baskets, min_count, max_length in _cases(rounds, random.Random(seed)):
        expected = brute_force(baskets, min_count, max_length)
        case = f"baskets {baskets}, min_count {min_count} and max_length {max_length}"
        for how, memory in (("whole", 1 << 30), ("in parts", 1)):
            try:
                found = mine(
                    baskets, min_count=min_count, max_length=max_length, miner=miner, memory=memory
                )
            except MiningError as error:
                raise AssertionError(f"{error} Mined {how}, with {case}.") from error
            counts = {frozenset(items): count for items, count in found}
            for items in expected.keys() | counts.keys():
                if counts.get(items) != expected.get(items):
                    raise AssertionError(
                        f"The count of {set(items)} is {counts.get(items)} and should be "
                        f"{expected.get(items)}, mined {how}, with {case}."
                    )
    try:
        # Few enough that a miner which builds a whole list still returns.
        mine([range(16)] * 3, min_count=2, miner=miner, limit=1000)
    except MiningError:
        return
    raise AssertionError("The miner gave more itemsets than the job's limit.")


def _cases(rounds: int, rng: random.Random) -> Iterator[tuple[list[list[Any]], int, int | None]]:
    yield [], 1, None
    yield [[], ["alone"]], 1, None
    yield [["tea", "milk"]] * 5, 5, None
    yield [["sun", "fog"]] * 7 + [["sun"], ["fog"], []] * 31, 7, 2
    for _ in range(rounds):
        items = range(rng.randint(1, 14))
        weights = [1 / (item + 1) for item in items]
        baskets = [
            rng.choices(items, weights, k=rng.randint(0, 10)) for _ in range(rng.randint(1, 80))
        ]
        yield baskets, rng.randint(1, 6), rng.choice([None, None, 1, 2, 3, 4])
