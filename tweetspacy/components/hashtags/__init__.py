"""Hashtags to words: `#STAYHOME` is `stay`, `home`."""

import regex

_PARTS = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+")


def split_hashtag(tag: str) -> tuple[str, ...]:
    """The lower-case words of a hashtag, given with or without its `#`."""
    return tuple(part.lower() for part in _PARTS.findall(tag))
