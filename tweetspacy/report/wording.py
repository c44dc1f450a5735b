"""Numbers, dates, lists and users' words, as they read in a sentence."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date

from tweetspacy.study.periods import start_of
from tweetspacy.values.fields import Field, Role

_VERBS = {"sentiment": "are", "affect": "express"}
_NOUNS = {"affect": "emotions", "lang": "language"}


def percent(share: float) -> str:
    """With more decimals for a share that is near none or all."""
    decimals = 0 if share in (0, 1) else 1 + sum(min(share, 1 - share) < n for n in (0.01, 0.0001))
    return f"{share:.{decimals}%}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def long_date(day: str) -> str:
    return f"{date.fromisoformat(day):%d %B %Y}".removeprefix("0")


def listed(parts: Iterable[str]) -> str:
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def quoted(text: str) -> str:
    """In quotation marks, and isolated so that right-to-left text cannot reorder the sentence."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        text = f"\u2068{text}\u2069"
    return f"“{text}”"


def period_name(name: str, period: str) -> str:
    """A period without a preposition: "the week of 2 March 2020"."""
    if period == "month":
        return f"{start_of(name):%B %Y}"
    day = long_date(name[:10])
    if period == "hour":
        return f"the hour from {name[11:]} UTC on {day}"
    return f"the week of {day}" if period == "week" else day


def when(name: str, period: str) -> str:
    """A period with its preposition: "on 2 March 2020"."""
    return f"{'on' if period == 'day' else 'in'} {period_name(name, period)}"


def dates(first: str, last: str, period: str) -> str:
    """A run of periods, to follow "in": "the days from 2 to 8 March 2020"."""
    if first == last:
        return f"the day of {long_date(first)}" if period == "day" else period_name(first, period)
    if period == "month":
        return f"the months from {period_name(first, period)} to {period_name(last, period)}"
    if period == "hour":
        day = "" if first[:10] == last[:10] else f" on {long_date(first[:10])}"
        return f"the hours from {first[11:]}{day} to {last[11:13]}:59 UTC on {long_date(last[:10])}"
    start, end = long_date(first).split(), long_date(last).split()
    while start[-1] == end[len(start) - 1]:
        start.pop()
    return (
        f"the {period}s {'of' if period == 'week' else 'from'} {' '.join(start)} to {' '.join(end)}"
    )


def span(first: str, last: str, period: str) -> str:
    """The same, to stand in brackets: "2 to 8 March 2020"."""
    return re.sub(r"^the (\w+ from|day of) ", "", dates(first, last, period))


def noun(name: str) -> str:
    """A field's name as it reads in a sentence."""
    return _NOUNS.get(name, name.replace("_", " "))


def titled(name: str) -> str:
    """A field's name as a title."""
    return noun(name)[:1].upper() + noun(name)[1:]


def having(field: Field, value: object) -> tuple[str, str]:
    """What tweets with a value do, as a verb and its object: "are", "negative"."""
    if field.role == Role.PROBABILITY:
        return "are marked", noun(field.name)
    if field.name in _VERBS and field.values:
        return _VERBS[field.name], str(value)
    return f"have the {noun(field.name)}", quoted(str(value))


def missed(labels: Iterable[str]) -> str:
    """The warning on labels that a model mostly misses, if there are any."""
    named = listed(labels)
    return named and f"The model seldom detects {named}: a low share does not show their absence."


def sentences(*parts: str) -> str:
    """Those that are not empty, as one text."""
    return " ".join(filter(None, parts))
