"""The personal archive, which keeps a tweet's author, audience and long text in other files."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime
from itertools import repeat
from typing import Any, NamedTuple

from tweetspacy.readers.base import PRIVATE, NotTweetsError, Skip, Source
from tweetspacy.readers.dates import DateColumn
from tweetspacy.readers.jsonstream import read_json
from tweetspacy.readers.markup import plain_text
from tweetspacy.readers.names import Values
from tweetspacy.text import handles

_CIRCLE = "twitter_circle_tweet"
_TWEET_LISTS = ("tweet", "tweets", "community_tweet", _CIRCLE)
MESSAGE_LISTS = (
    "direct_message",
    "direct_messages",
    "direct_message_group",
    "direct_messages_group",
)
_REPLY_HANDLES = re.compile(r"(@\w+ )*")
_SAME_MOMENT, _SAME_DAY = 2, 86_400
_TELLING_OPENING = 20


class _Note(NamedTuple):
    """The whole text of a long post."""

    time: float
    text: str
    words: str


def skip_messages(source: Source) -> Iterator[Skip]:
    """Count an archive's direct messages without reading them."""
    for line in source.lines():
        yield from repeat(PRIVATE, line.count('"messageCreate"'))


class Archive:
    """What the files beside `tweets.js` say about its tweets."""

    def __init__(self, source: Source, kind: str) -> None:
        if kind not in _TWEET_LISTS:
            raise NotTweetsError(f"{source.name} holds {kind}, not tweets. Give tweets.js.")
        self._dates = DateColumn(list)
        self._owner: Values = {}
        for account in _entries(source, "account.js", "account"):
            self._owner |= {
                "author": account.get("username"),
                "author_id": account.get("accountId"),
            }
        for profile in _entries(source, "profile.js", "profile"):
            self._owner["location"] = _text(profile.get("description"), "location")
        changes = _entries(source, "protected-history.js", "protectedHistory")
        latest = max(changes, key=lambda change: _text(change, "protectedAt"), default={})
        self._owner["private"] = kind == _CIRCLE or _text(latest, "action").lower() == "protect"
        self._owner = {field: value for field, value in self._owner.items() if value}
        # The main list holds the circle's tweets too, with no mark on them.
        circle = _entries(source, "twitter-circle-tweet.js", "tweet")
        self._circle = {_text(tweet, "id_str") or _text(tweet, "id") for tweet in circle}
        self._notes = sorted(
            _Note(self._time(_text(note, "createdAt")), text, _words(text))
            for note in _entries(source, "note-tweet.js", "noteTweet")
            if (text := _text(note.get("core"), "text"))
        )

    def complete(self, found: Values) -> Values:
        """A tweet's fields, with its author, audience and whole text."""
        if str(found.get("id")) in self._circle:
            found["private"] = True
        if self._notes and "text" in found:
            text = plain_text(found["text"])
            answered = _REPLY_HANDLES.match(text)[0]  # type: ignore[index]
            if whole := self._whole(text.removeprefix(answered), str(found.get("date"))):
                full = whole if whole.startswith(answered) else answered + whole
                found |= {"text": full, "markup": "plain"}
                for listed_for_the_opening in ("mentions", "links"):
                    found.pop(listed_for_the_opening, None)
        return self._owner | found

    def _whole(self, text: str, date: str) -> str | None:
        """A note has an id of its own, so it is matched by its time and its words."""
        opening = _words(text)
        is_cut = opening.endswith("…")
        opening = opening.removesuffix("…").rstrip()
        reach = _SAME_DAY if is_cut and len(opening) >= _TELLING_OPENING else _SAME_MOMENT
        time = self._time(date)
        start, end = (bisect_left(self._notes, (time + gap,)) for gap in (-reach, reach + 1))
        fitting = [
            note
            for note in self._notes[start:end]
            if opening in note.words[: len(opening) + 400] and (is_cut or len(opening) > 200)
        ]
        return min(fitting, key=lambda note: abs(note.time - time)).text if fitting else None

    def _time(self, date: str) -> float:
        return datetime.fromisoformat(self._dates.read(date) or "1971-01-01T00:00Z").timestamp()


def _words(text: str) -> str:
    """A text without its links, which a tweet and its note write differently."""
    for link in handles.links(text):
        text = text.replace(link, "")
    return " ".join(text.split())


def _entries(source: Source, name: str, key: str) -> Iterator[dict[str, Any]]:
    if other := source.sibling(name):
        for _, _, entry in read_json(other):
            if isinstance(entry, dict) and isinstance(entry.get(key), dict):
                yield entry[key]


def _text(record: Any, key: str) -> str:
    return str(record.get(key) or "") if isinstance(record, dict) else ""
