"""Norms for the two halves of an English contraction that a tokenizer has divided."""

_FULL = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
_NEGATED = (
    "do does did is are was were has have had could would should must need ca wo ai sha".split()  # noqa: SIM905
)
_STEMS = {"ca": "can", "wo": "will", "sha": "shall"}
_BE = {"i": "am", "you": "are", "u": "are", "we": "are", "they": "are"}

# `'s` and `'d` each stand for several words, so they only get their apostrophe back.
_BARE = {
    "nt": ("not", _NEGATED),
    "m": ("am", ["i"]),
    "re": ("are", ["you", "we", "they"]),
    "ve": ("have", ["i", "you", "we", "they", "could", "would", "should", "must", "might"]),
    "ll": ("will", ["i", "you", "he", "she", "it", "we", "they", "that"]),
    "s": ("'s", ["he", "she", "that", "there", "here", "what", "where", "who"]),
    "d": ("'d", ["you", "he", "it", "they"]),
}
_PAIRS = {
    **{(host, end): (host, full) for end, (full, hosts) in _BARE.items() for host in hosts},
    **{(host, end): (stem, "not") for host, stem in _STEMS.items() for end in ("n't", "nt")},
    ("let", "'s"): ("let", "us"),
    ("gon", "na"): ("going", "to"),
    ("wan", "na"): ("want", "to"),
    ("got", "ta"): ("got", "to"),
    ("out", "ta"): ("out", "of"),
    ("lem", "me"): ("let", "me"),
    ("gim", "me"): ("give", "me"),
    ("y'", "all"): ("you", "all"),
    ("y", "'all"): ("you", "all"),
    ("ya", "'ll"): ("you", "all"),
    ("c'm", "on"): ("come", "on"),
}

ENDINGS = {*_FULL, *_BARE, "'s", "'d", "'all", "na", "ta"}
"""Second halves."""
STARTS = {"let", "lem", "gim", "y'", "c'm"}
"""First halves whose second half is too common to watch for."""
WATCHED = (ENDINGS | STARTS) - {"'s", "'d"}


def expand(subject: str, host: str, ending: str, joined: bool) -> tuple[str | None, str] | None:
    """The norms of `host` and `ending`, if they form a contraction. None for a host as it is."""
    if host == "ai" and ending in ("n't", "nt"):
        return _BE.get(subject, "is"), "not"
    if (pair := _PAIRS.get((host, ending))) and (joined or ending not in ("s", "d", "re")):
        return pair
    return (None, _FULL[ending]) if ending in _FULL else None
