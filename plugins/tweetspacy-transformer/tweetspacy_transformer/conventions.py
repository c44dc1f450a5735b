"""How texts and labels are spelled for the encoder, in training and in use."""

import html
import re
from collections.abc import Sequence

MAX_PIECES = 128
MULTI_LABEL = "multi_label_classification"

_LINK = re.compile(r"(?:https?://|\bpic\.twitter\.com/|\bwww\.)\S+", re.IGNORECASE)
_HANDLE = re.compile(r"(?<!\w)@[A-Za-z0-9_]+")


def prepare(text: str) -> str:
    """One line, with the placeholders of WNUT-2020 for links and handles."""
    return " ".join(_HANDLE.sub("@USER", _LINK.sub("HTTPURL", html.unescape(text))).split())


def opposite(label: str) -> str:
    """The name of the second class, which a model for one yes-or-no label needs."""
    return "UNINFORMATIVE" if label == "INFORMATIVE" else f"not {label}"


def reported(classes: Sequence[str]) -> tuple[str, ...]:
    """The classes that go into `doc.cats`: all but the `opposite` of a lone label."""
    lone = [name for name in classes if len(classes) == 2 and opposite(name) in classes]
    return tuple(lone or classes)
