"""How basket items are named: `wash`, `#stayhome`, or `kind:value` as in `emotion:fear`."""


def item_kind(item: str) -> str:
    """`word`, `hashtag`, or the prefix before the colon."""
    if item[:1] == "#":
        return "hashtag"
    return item[: item.index(":")] if ":" in item else "word"
