"""Tell where a platform, or a posting tool, cut a post off in the middle of a word."""

import re

ELLIPSES = ("…", "...")

_OLD_LIMIT = range(130, 150)  # 140 characters, give or take escapes and a link's true length.
# Twitter itself puts `…` and a link after a whole word. Feed tools write `...`, and cut anywhere.
_ENDING = re.compile(r"(?<=[^\s.])(?:…|\.\.\.(?: https?://\S+)?)\s*\Z")


def cut_at(text: str) -> int | None:
    """The offset at which the text's last word was cut off, if it was."""
    is_retweet_cut = text.startswith("RT @") and text.rstrip().endswith("…")
    if is_retweet_cut or (len(text) in _OLD_LIMIT and ("…" in text or "..." in text)):
        found = _ENDING.search(text, max(len(text) - _OLD_LIMIT.stop, 0))
        return found.start() if found else None
    return None
