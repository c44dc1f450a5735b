"""The plain values that readers produce and the store keeps."""

from dataclasses import dataclass
from typing import Any

EMOTIONS = (
    "anger",
    "anticipation",
    "disgust",
    "fear",
    "joy",
    "sadness",
    "surprise",
    "trust",
    "negative",
    "positive",
)
EMOTIONS_KEY: Any = ("._.", "emotions", None, None)
"""Where in `doc.user_data` spaCy keeps `doc._.emotions`."""


@dataclass(slots=True)
class Tweet:
    """One post. Anything but the text may be unknown."""

    text: str
    id: str | None = None
    created_at: str | None = None  # UTC, as 2020-03-01T23:47:02Z
    author: str | None = None
    lang: str | None = None
    source: str | None = None
    location: str | None = None
    country: str | None = None  # ISO 3166 alpha-2
    is_retweet: bool = False
    lang_source: str | None = None  # "file" or "detected"
    country_source: str | None = None  # "place" or "profile"


@dataclass(slots=True)
class Reject:
    """A record that should have been a tweet and could not be read."""

    position: str
    reason: str
    record: str


def time_of_id(tweet_id: str) -> float | None:
    """The epoch seconds that a Twitter id from 2011 on holds in its high bits."""
    if 17 <= len(tweet_id) <= 19 and tweet_id.isdecimal():
        return ((int(tweet_id) >> 22) + 1_288_834_974_657) // 1000
    return None
