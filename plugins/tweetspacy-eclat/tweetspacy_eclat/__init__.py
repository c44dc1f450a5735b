"""Eclat: mine itemsets by intersecting the sets of baskets that hold them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from tweetspacy import hookimpl

if TYPE_CHECKING:
    from tweetspacy.mining import Job, Miner

Found = Iterator[tuple[tuple[int, ...], int]]


@hookimpl
def register_miners() -> dict[str, "Miner"]:
    return {"eclat": eclat}


def eclat(job: "Job") -> Found:
    """Each frequent itemset of the job, with its count."""
    holders: dict[int, list[list[int]]] = defaultdict(list)
    for basket in job.baskets:
        for item in basket:
            holders[item].append(basket)
    for item, baskets in holders.items():
        if item >= job.first and len(baskets) >= job.min_count:
            yield (item,), len(baskets)
            if job.max_length > 1:
                yield from _extend((item,), _bitsets(item, baskets, job.min_count), job)


def _bitsets(item: int, baskets: list[list[int]], min_count: int) -> list[tuple[int, int]]:
    """For each commoner item, the bits of the baskets that it shares with `item`.

    Numbering only the baskets of `item` keeps the bitsets short, as most words are rare.
    """
    before = [basket[: basket.index(item)] for basket in baskets]
    counts = Counter(chain.from_iterable(before))
    size = len(before) // 8 + 1
    bits = {other: bytearray(size) for other, count in counts.items() if count >= min_count}
    for number, others in enumerate(before):
        for other in bits.keys() & others:
            bits[other][number >> 3] |= 1 << (number & 7)
    return [(other, int.from_bytes(bits[other])) for other in sorted(bits, key=counts.__getitem__)]


def _extend(prefix: tuple[int, ...], choices: list[tuple[int, int]], job: "Job") -> Found:
    for place, (item, bits) in enumerate(choices):
        itemset = (*prefix, item)
        yield itemset, bits.bit_count()
        if len(itemset) < job.max_length:
            shared = ((other, bits & more) for other, more in choices[place + 1 :])
            frequent = [pair for pair in shared if pair[1].bit_count() >= job.min_count]
            yield from _extend(itemset, frequent, job)
