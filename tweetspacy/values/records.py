"""The plain values that readers produce and the store keeps."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from typing import Any

from tweetspacy.values.fields import Field, Role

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
NO_LANGUAGE = (None, "und", "zxx", "qam", "qct", "qht", "qme", "qst")
"""Twitter's codes for tweets of only links, hashtags and the like."""
EMOTIONS_KEY: Any = ("._.", "emotions", None, None)
"""Where in `doc.user_data` spaCy keeps `doc._.emotions`."""


def _stored(role: Role, about: str, kind: type = str, of: Role = Role.CATEGORY) -> dict[str, Field]:
    """The metadata that makes an attribute of `Tweet` a column of `tweets`, and a field."""
    return {"field": Field("", kind, role, about, "reader", of=of)}


def _optional(role: Role, about: str, kind: type = str) -> Any:
    return field(default=None, metadata=_stored(role, about, kind))


def _set_of(role: Role, about: str) -> Any:
    return field(default=(), metadata=_stored(Role.SET, about, of=role))


@dataclass(slots=True)
class Tweet:
    """One post. Anything but the text may be unknown.

    A new field is one line here, and a migration that adds its column to `tweets`.
    """

    text: str = field(metadata=_stored(Role.TEXT, "The post"))
    id: str | None = _optional(Role.ID, "The post's id, or one made from its content")
    created_at: str | None = _optional(Role.TIME, "UTC, as 2020-03-01T23:47:02Z")
    author: str | None = _optional(Role.PERSON, "Who posted it")
    lang: str | None = _optional(Role.CATEGORY, "The language's code")
    source: str | None = _optional(Role.CATEGORY, "The posting app")
    location: str | None = _optional(Role.TEXT, "The place on the author's profile")
    country: str | None = _optional(Role.CATEGORY, "ISO 3166 alpha-2")
    is_retweet: bool = field(default=False, metadata=_stored(Role.CATEGORY, "1 or 0", int))
    lang_source: str | None = _optional(Role.CATEGORY, "file or detected")
    country_source: str | None = _optional(Role.CATEGORY, "place or profile")
    row: int | None = _optional(Role.ID, "Which record of its file it is, from 1", int)
    retweet_of: str | None = _optional(Role.ID, "The retweeted post")
    quote_of: str | None = _optional(Role.ID, "The quoted post")
    reply_to: str | None = _optional(Role.ID, "The post that it answers")
    retweeted_author: str | None = _optional(Role.PERSON, "Who was retweeted")
    quoted_author: str | None = _optional(Role.PERSON, "Who was quoted")
    reply_to_author: str | None = _optional(Role.PERSON, "Who was answered")
    mentions: Sequence[str] = _set_of(Role.PERSON, "The accounts that it names")
    links: Sequence[str] = _set_of(Role.LINK, "Its links, expanded where the file has them so")
    likes: int | None = _optional(Role.NUMBER, "Its likes", int)
    reposts: int | None = _optional(Role.NUMBER, "Its retweets or boosts", int)
    followers: int | None = _optional(Role.NUMBER, "The author's followers", int)
    edited_at: str | None = _optional(Role.TIME, "When it was last edited, where its id stays")
    _: KW_ONLY
    replaces: Sequence[str] = ()
    """The ids that this one stands for: of earlier versions, or on the post's home server."""
    extra: Mapping[str, str] | None = None
    """The other columns of a user's table, as text under their headers. The store types them."""


TWEET_FIELDS = tuple(
    replace(attribute.metadata["field"], name=attribute.name)
    for attribute in fields(Tweet)
    if attribute.metadata
)
"""The columns of `tweets` that readers fill."""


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
