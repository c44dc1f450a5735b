"""When two records are one tweet.

1. They have the same author, second and text, unless each has its own platform id.
2. They have the same id, and their authors, times and texts do not differ. Under a platform's id
   one of the three may differ, the text only if the id's time or the author and second bear it out.
3. One is an edit that replaces the other.
4. They are equal rows in two versions of one file, which `versions` settles.

Any other id may be a row number, or rounded, so it proves nothing. Equal rows that lack an id,
and also an author or a time of day, are told apart by their count. What is in doubt stays apart.
"""

import re
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from hashlib import blake2b

from tweetspacy.text import handles
from tweetspacy.values.records import Tweet, time_of_id

DERIVED = "~"
"""What an id that was made from a tweet's content starts with."""
_TELLING = 10  # Characters. "Well..." is not the start of every "Well done".
_CLOCK_SLACK = 2  # Seconds.
_RETWEET = re.compile(r"^RT @[^\s:]+: ?")
_CUT = re.compile(r"(?:&\w*|\bhtt?p?s?:?/?/?)?(?:…|\.\.\.)(?: https?://\S+)?\s*$")
_NOT_LETTERS = re.compile(r"[\W_]+")


class Match(Enum):
    """What two records with one id are to each other."""

    SAME = auto()
    UNSURE = auto()
    """One tweet that was edited, or else two."""
    DIFFERENT = auto()


def is_long_number(key: str) -> bool:
    """Whether an id has as many digits as X's and Mastodon's."""
    return 17 <= len(key) <= 19 and key.isdecimal()


def is_platform_id(key: str) -> bool:
    """Whether an id has the form of one from X, Mastodon or Bluesky, and was not rounded."""
    if is_long_number(key):
        return not key.endswith("0000")
    return key.startswith("at://") and DERIVED not in key


def is_float(key: str) -> bool:
    """Whether a long id is as JavaScript or pandas would have rounded it. Many real ones are."""
    number = float(key) if is_long_number(key) else None
    return number is not None and int(key) in (int(number), int(Decimal(repr(number))))


def are_two_posts(one: str, other: str) -> bool:
    """Whether two ids are a platform's, and neither is the other or its rounded form."""
    if one == other or not (is_platform_id(one) and is_platform_id(other)):
        return False
    both_numbers = is_long_number(one) and is_long_number(other)
    return not (both_numbers and float(one) == float(other) and (is_float(one) or is_float(other)))


def better_id(stored: str, new: str) -> str:
    """Of two ids of one tweet, the one more likely to be the platform's own."""
    return max(stored, new, key=lambda key: is_platform_id(key) * (2 - is_float(key)))


def is_complete(tweet: Tweet) -> bool:
    """Whether a record has the author and time of day that make its content identify it."""
    return bool(tweet.author and tweet.created_at and "T00:00:00" not in tweet.created_at)


def digest(tweet: Tweet, scope: str = "") -> str:
    """A name for an author, time and text. Stored ids are made of it, so it may never change."""
    content = (scope, (tweet.author or "").lower(), tweet.created_at or "", *tweet.text.split())
    return DERIVED + blake2b(" ".join(content).encode(), digest_size=10).hexdigest()


def compare(stored: Tweet, new: Tweet) -> Match:
    """Judge a record against the tweet that its id leads to."""
    key = new.id or ""
    other_time = not (
        covers_time(stored.created_at, new.created_at)
        or covers_time(new.created_at, stored.created_at)
    )
    other_author = authors_differ(stored, new)
    same_moment = is_complete(stored) and is_complete(new) and not (other_author or other_time)
    # An id that we derived comes back in our own exports, and is as good as a platform's.
    unique = key.startswith((DERIVED, "at://"))
    if not (unique or is_platform_id(key)):
        if other_author or other_time:
            return Match.DIFFERENT
        if _one_text(stored.text, new.text, _unspaced):
            return Match.SAME
        return Match.UNSURE if same_moment else Match.DIFFERENT
    if other_author and is_account_id(stored.author) != is_account_id(new.author):
        other_author = False
    if other_author and other_time:
        return Match.DIFFERENT
    if _one_text(stored.text, new.text, _unspaced):
        return Match.SAME
    borne_out = unique or same_moment or _holds_time(key, stored) or _holds_time(key, new)
    telling = borne_out or len(_letters(new.text)) >= _TELLING
    if telling and _one_text(stored.text, new.text, _letters):
        return Match.SAME
    if other_author or other_time:
        return Match.UNSURE if borne_out else Match.DIFFERENT
    return Match.SAME if borne_out else Match.UNSURE


def authors_differ(one: Tweet, other: Tweet) -> bool:
    return bool(one.author and other.author and one.author.lower() != other.author.lower())


def is_account_id(author: str | None) -> bool:
    """Whether an author is given by the platform's id of the account, and not by name."""
    return bool(author and (author.isdigit() or author.startswith("did:")))


def covers_time(one: str | None, other: str | None) -> bool:
    """Whether the first time is the second, perhaps on a finer clock."""
    return _precise(one or "").startswith(_precise(other or ""))


def covers_text(one: str, other: str) -> bool:
    """Whether the first text is the second, or the second's uncut form."""
    (body, is_cut), (other_body, other_is_cut) = _uncut(one), _uncut(other)
    if body.split() == other_body.split() and is_cut == other_is_cut:
        return bool(_RETWEET.match(other)) or not _RETWEET.match(one)
    start, whole = _unspaced(_unlinked(other_body)), _unspaced(_unlinked(body))
    is_start = bool(other_body.strip()) and whole.startswith(start)
    return other_is_cut and is_start and (whole != start or not is_cut)


def _holds_time(key: str, tweet: Tweet) -> bool:
    posted = time_of_id(key)
    if not (posted and tweet.created_at):
        return False
    later = posted - datetime.fromisoformat(tweet.created_at).timestamp()
    unit = {len("2020-03-01"): 86_400, len("2020-03-01T08:15"): 60}
    return -_CLOCK_SLACK <= later <= unit.get(len(_precise(tweet.created_at)), _CLOCK_SLACK)


def _precise(moment: str) -> str:
    """A time without the zeros that a coarser clock would leave."""
    return moment.removesuffix("Z").removesuffix("T00:00:00").removesuffix(":00")


def _uncut(text: str) -> tuple[str, bool]:
    """The text without `RT @name:` and a closing ellipsis, and whether it had the ellipsis."""
    text = _RETWEET.sub("", text)
    cut = _CUT.search(text, max(len(text) - 80, 0))
    return (text[: cut.start()], True) if cut else (text, False)


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _unlinked(text: str) -> str:
    for link in handles.links(text):
        text = text.replace(link, "")
    return text


def _letters(text: str) -> str:
    """What is left of a text when tools have expanded links, dropped emoji or masked names."""
    text = _unlinked(text)
    for name in sorted(handles.mentions(text), key=len, reverse=True):
        text = text.replace(f"@{name}", "")
    return _NOT_LETTERS.sub("", text).casefold()


def _one_text(one: str, other: str, fold: Callable[[str], str]) -> bool:
    """Whether two texts are equal once folded, or one is the other cut short."""
    if one == other:
        return True
    (first, first_cut), (second, second_cut) = _uncut(one), _uncut(other)
    first, second = fold(first), fold(second)
    if first == second:
        return bool(first)
    return min(len(first), len(second)) >= _TELLING and (
        (first_cut and second.startswith(first)) or (second_cut and first.startswith(second))
    )
