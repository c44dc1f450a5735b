"""How basket items are named: `wash`, `#stayhome`, or `kind:value` as in `emotion:fear`."""

NAMES = (
    *("per", "loc", "org", "misc"),
    *("person", "gpe", "norp", "fac", "product", "event", "work_of_art", "law", "language"),
)
"""The kinds of a name, as in `loc:new york`: the entity labels of CoNLL, and of OntoNotes."""
WORDING = frozenset({"word", "hashtag", "phrase", *NAMES})
"""The kinds of item that a tweet's own words give."""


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
