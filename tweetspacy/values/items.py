"""How basket items are named: `wash`, `#stayhome`, or `kind:value` as in `emotion:fear`."""

from collections.abc import Collection, Sequence
from itertools import permutations

NAME = "name"
"""The kind of an entity, whatever its label, as in `name:new york`."""
WORDING = frozenset({"word", "hashtag", "phrase", NAME})
"""The kinds of item that a tweet's own words give."""

Phrase = tuple[str, str]
"""Two items that are written one after the other, as `new` and `york` are."""


def item_kind(item: str) -> str:
    """`word`, `hashtag`, or the prefix before the colon."""
    if item[:1] == "#":
        return "hashtag"
    return item[: item.index(":")] if ":" in item else "word"


def is_label(item: str) -> bool:
    """Whether an item is what a component says of a tweet, and not part of its wording."""
    return item_kind(item) not in WORDING


def plain(item: str) -> str:
    """An item as people read it: a name or a phrase loses its prefix, and a label keeps it."""
    kind = item_kind(item)
    return item.removeprefix(f"{kind}:") if kind in WORDING else item


def phrased(items: Sequence[str], phrases: Collection[Phrase]) -> list[str]:
    """The items, with those of each phrase joined in one: `new york`, `mayor`."""
    runs = [[item] for item in items]
    for first, second in permutations(items, 2):
        if (first, second) in phrases:
            left = next((run for run in runs if run[-1] == first), None)
            right = next((run for run in runs if run[0] == second), None)
            if left and right and left is not right:
                runs.remove(right)
                left += right
    return [" ".join(map(plain, run)) if len(run) > 1 else run[0] for run in runs]
