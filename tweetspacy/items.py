"""How basket items are named: `wash`, `#stayhome`, or `kind:value` as in `emotion:fear`."""


def item_kind(item: str) -> str:
    """`word`, `hashtag`, or the prefix before the colon."""
    if item.startswith("#"):
        return "hashtag"
    kind, colon, _ = item.partition(":")
    return kind if colon else "word"
