"""The kind of a token, from its text alone."""

import regex

from tweetspacy.components.tokenizer import patterns

_PATTERNS = {
    "url": patterns.URL,
    "email": patterns.EMAIL,
    "emoji": patterns.EMOJI,
    "mention": patterns.MENTION,
    "hashtag": patterns.HASHTAG,
    "cashtag": patterns.CASHTAG,
    "emoticon": patterns.EMOTICON,
    "number": r"[+\-]?\p{N}++(?:[.,:/٫٬\-]\p{N}++)*+",
    "punct": r"(?:&(?:amp|quot|apos|#39|[lr][sd]quo|[mn]dash|hellip);|\p{P})++",
    "symbol": rf"(?:{patterns.ENTITY}|[^\p{{L}}\p{{N}}])++",
}
KINDS = ("word", *_PATTERNS, "space")
_KIND = regex.compile("|".join(f"(?P<{k}>{p})" for k, p in _PATTERNS.items()), regex.V1)


def kind_of(text: str) -> str:
    """One of `KINDS`."""
    if not text.strip():
        return "space"
    found = _KIND.fullmatch(text)
    return found.lastgroup if found and found.lastgroup else "word"
