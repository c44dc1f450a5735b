"""Numbers, dates, lists and users' words, as they read in a sentence."""

import unicodedata
from collections.abc import Iterable
from datetime import date

from babel.dates import format_date
from babel.lists import format_list


def percent(share: float) -> str:
    """With more decimals for a smaller share."""
    decimals = sum(share < limit for limit in (0.2, 0.05, 0.001)) if share else 0
    return f"{share:.{decimals}%}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def long_date(day: str) -> str:
    return format_date(date.fromisoformat(day), "d MMMM y", locale="en")


def listed(parts: Iterable[str]) -> str:
    return format_list(list(parts), locale="en_GB")


def quoted(text: str) -> str:
    """In quotation marks, and isolated so that right-to-left text cannot reorder the sentence."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        text = f"\u2068{text}\u2069"
    return f"“{text}”"
