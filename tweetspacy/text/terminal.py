"""Keep users' text from acting on a terminal."""

import re

# Control and bidirectional-override characters would let a tweet rewrite the terminal.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def inert(text: str, keep: str = "") -> str:
    """Text that a terminal can only display. The characters of `keep` stay."""
    return CONTROL.sub(
        lambda found: found[0] if found[0] in keep else " " if found[0].isspace() else "\ufffd",
        text,
    )
