"""The compiled loops of the miner.

A conditional database lies in one int32 array, from its `base`:

    size                   the number of items in it
    heads[size + 1]        for each item: its name, its count, and its first link
    paths                  a weight, then items in order of falling frequency
    links                  for each place that an item has in a path: the path, and the place

The items before that place are the item's prefix path. Equal paths are stored once, which is
the sharing that FP-Growth gets from a tree, without a pointer to follow for each item.
"""

import numpy as np

from tweetspacy.compiled import kernel

Array = np.ndarray
DONE, OUTPUT_FULL, ARENA_FULL = range(3)
HEAD = 3
BASE, END, NEXT, HELD, TOTAL = range(5)
"""The rows of the search's stack, which has a column for each depth."""

_at = np.uint32  # An unsigned index spares Numba's test for negative ones.


@kernel()
def count_items(offsets: Array, items: Array, counts: Array, reach: Array, seen: Array) -> None:
    """For each item, the number of baskets that hold it, and their total size."""
    for basket in range(1, len(offsets)):
        start, end = offsets[basket - 1], offsets[basket]
        for place in range(start, end):
            item = _at(items[np.uint64(place)])
            counts[item] += seen[item] != basket
            reach[item] += end - start
            seen[item] = basket


@kernel()
def sort_baskets(
    offsets: Array, items: Array, ranks: Array, first: int, new_offsets: Array, new_items: Array
) -> int:
    """Write each basket as distinct rising ranks, and return how many baskets were written.

    Items of rank -1 are left out, and so are baskets with no rank of `first` or more.
    """
    kept = 0
    for basket in range(len(offsets) - 1):
        start = end = new_offsets[kept]
        rarest = -1
        for place in range(offsets[basket], offsets[basket + 1]):
            rank = ranks[_at(items[np.uint64(place)])]
            new_items[_at(end)] = rank
            end += rank >= 0
            rarest = rank if rank > rarest else rarest
        if rarest < first:
            continue
        if rarest < 63:  # Dense data has few items, and bits sort them with no comparisons.
            bits = 0
            for place in range(start, end):
                bits |= 1 << int(new_items[_at(place)])
            last = start - 1
            for rank in range(rarest + 1):
                new_items[_at(last + 1)] = rank
                last += bits >> rank & 1
        else:
            for place in range(start + 1, end):
                rank = new_items[_at(place)]
                hole = place
                while hole > start and new_items[_at(hole - 1)] > rank:
                    new_items[_at(hole)] = new_items[_at(hole - 1)]
                    hole -= 1
                new_items[_at(hole)] = rank
            last = start
            for place in range(start + 1, end):
                last += new_items[_at(place)] != new_items[_at(last)]
                new_items[_at(last)] = new_items[_at(place)]
        kept += 1
        new_offsets[kept] = last + 1
    return kept


@kernel()
def lay_out(offsets: Array, items: Array, source: Array, heads: Array) -> None:
    """Write each basket as a path of weight 1, and then a link to each. Count the items."""
    links = offsets[-1] + len(offsets) - 1
    for basket in range(len(offsets) - 1):
        path, end = offsets[basket] + basket, offsets[basket + 1] + basket + 1
        source[path], source[links + 2 * basket], source[links + 2 * basket + 1] = 1, path, end
        for place in range(path + 1, end):
            item = source[_at(place)] = items[_at(place - basket - 1)]
            heads[_at(item), 1] += 1


@kernel(python_up_to=0)
def project(
    source: Array, links: int, links_end: int, codes: Array, arena: Array, base: int, slots: Array
) -> int:
    """Add paths and links to the database at `base`, and return where it ends.

    The paths are the prefixes in `source` that `links` point to, with items renamed by `codes`.
    The heads must be there already, each with 0 as its first link.
    """
    heads = base + 1
    size = arena[base]
    paths = top = heads + HEAD * (size + 1)
    mask = 3
    while mask < links_end - links:
        mask += mask + 1
    for slot in range(mask + 1):
        slots[_at(slot)] = 0
    for link in range(links, links_end, 2):
        path = source[_at(link)]
        end = top + 1
        digest = 0
        for place in range(path + 1, source[_at(link + 1)]):
            code = codes[_at(source[_at(place)])]
            arena[_at(end)] = code
            end += code >= 0
            digest += (code + 1) * (code + 40503) * (code ^ 0x5BD1E995)
        if end - top < 3:
            continue  # A path of one item gives no pair, and the heads have its count.
        arena[_at(end)] = -1
        # One probe is enough: a missed twin costs a little time and changes no count.
        slot = (digest * 0x2545F4914F6CDD1D >> 32) & mask
        twin = slots[_at(slot)]
        if twin:
            step = 1
            while top + step <= end and arena[_at(twin + step)] == arena[_at(top + step)]:
                step += 1
            if top + step > end:
                arena[_at(twin)] += source[_at(path)]
                continue
        slots[_at(slot)] = top
        arena[_at(top)] = source[_at(path)]
        for place in range(top + 2, end):
            arena[_at(heads + HEAD * arena[_at(place)] + 2)] += 2
        top = end + 1
    end = top
    for head in range(heads + 2, paths, HEAD):
        end += arena[_at(head)]
        arena[_at(head)] = end
    path = paths
    while path < top:
        place = path + 2
        while arena[_at(place)] >= 0:
            head = heads + HEAD * arena[_at(place)] + 2
            link = arena[_at(head)] - 2
            arena[_at(head)] = link
            arena[_at(link)] = path
            arena[_at(link + 1)] = place
            place += 1
        path = place + 1
    return end


@kernel(python_up_to=0)  # Even a few baskets may give millions of itemsets.
def grow(
    root: Array,
    stop: int,
    min_count: int,
    stack: Array,
    arena: Array,
    slots: Array,
    scratch: Array,
    output: Array,
) -> int:
    """Search depth first, up to the root's item `stop`, until done or short of room.

    `output[depth]` receives (prefix, item, count) triples. All of the search's state is in
    `stack` and `arena`, so the caller can make room and call again.
    """
    tally, codes, touched = scratch[0], scratch[1], scratch[2]
    max_length = len(output)
    depth = 0
    while depth + 1 < max_length and stack[BASE, depth + 1] >= 0:
        depth += 1
    while True:
        source = arena if depth else root
        base, item = stack[BASE, depth], stack[NEXT, depth]
        size = source[base]
        if item == (size if depth else stop):
            if depth == 0:
                return DONE
            stack[BASE, depth] = -1
            depth -= 1
            continue
        head = base + 1 + HEAD * item
        links, links_end = source[head + 2], source[head + HEAD + 2]
        held = stack[HELD, depth]
        if held == output.shape[1] or (
            depth + 1 < max_length and stack[HELD, depth + 1] + size > output.shape[1]
        ):
            return OUTPUT_FULL

        seen = volume = frequent = 0
        if depth + 1 < max_length:
            for link in range(links, links_end, 2):
                path, end = source[_at(link)], source[_at(link + 1)]
                weight = source[_at(path)]
                volume += end - path
                for place in range(path + 1, end):
                    other = source[_at(place)]
                    before = tally[_at(other)]
                    tally[_at(other)] = before + weight
                    touched[_at(seen)] = other
                    seen += before == 0
        child = stack[END, depth]
        roomy = child + HEAD * (seen + 2) + 3 * volume <= len(arena)
        for place in range(seen):
            other = touched[_at(place)]
            count = tally[_at(other)]
            tally[_at(other)] = 0
            codes[_at(other)] = -1
            if count >= min_count and roomy:
                codes[_at(other)] = frequent
                new = child + 1 + HEAD * frequent
                arena[_at(new)] = source[_at(base + 1 + HEAD * other)]
                arena[_at(new + 1)] = count
                arena[_at(new + 2)] = 0
                frequent += 1
        if not roomy:
            return ARENA_FULL

        output[depth, held, 0] = stack[TOTAL, depth - 1] - 1 if depth else 0
        output[depth, held, 1] = source[head]
        output[depth, held, 2] = source[head + 1]
        stack[HELD, depth] += 1
        stack[TOTAL, depth] += 1
        stack[NEXT, depth] += 1
        if frequent > 1 and depth + 2 < max_length:
            arena[child] = frequent
            arena[child + 1 + HEAD * frequent + 2] = 0
            depth += 1
            stack[BASE, depth] = child
            stack[NEXT, depth] = 0
            stack[END, depth] = project(
                source, np.int64(links), np.int64(links_end), codes, arena, child, slots
            )
        elif frequent:
            held = stack[HELD, depth + 1]
            for place in range(frequent):
                output[depth + 1, held + place, 0] = stack[TOTAL, depth] - 1
                output[depth + 1, held + place, 1] = arena[child + 1 + HEAD * place]
                output[depth + 1, held + place, 2] = arena[child + 2 + HEAD * place]
            stack[HELD, depth + 1] += frequent
            stack[TOTAL, depth + 1] += frequent
