"""The personal archive, which keeps a tweet's author and long text in other files."""

import re
from collections.abc import Iterator
from typing import Any

from tweetspacy.readers.base import NotTweetsError, Source
from tweetspacy.readers.dates import DateColumn
from tweetspacy.readers.jsonstream import read_json
from tweetspacy.readers.names import Values
from tweetspacy.readers.values import plain_text

_TWEET_LISTS = ("tweet", "tweets", "community_tweet")
_REPLY_HANDLES = re.compile(r"(@\w+ )*")


class Archive:
    """What the files beside `tweets.js` say about its tweets."""

    def __init__(self, source: Source, kind: str) -> None:
        if kind not in _TWEET_LISTS:
            raise NotTweetsError(f"{source.name} holds {kind}, not tweets. Give tweets.js.")
        self._dates = DateColumn(list)
        self._owner: Values = {}
        for account in _entries(source, "account.js", "account"):
            self._owner["author"] = account.get("username")
        for profile in _entries(source, "profile.js", "profile"):
            self._owner["location"] = _text(profile.get("description"), "location")
        self._owner = {field: value for field, value in self._owner.items() if value}
        # A long post has an id of its own there, so it is matched by its day and first words.
        self._long: dict[str, list[str]] = {}
        for note in _entries(source, "note-tweet.js", "noteTweet"):
            day = _text(note, "createdAt")[:10]
            self._long.setdefault(day, []).append(_text(note.get("core"), "text"))

    def complete(self, found: Values) -> Values:
        """A tweet's fields, with its author and whole text."""
        if self._long and "…" in found["text"]:
            text = plain_text(found["text"])
            handles = _REPLY_HANDLES.match(text)[0]  # type: ignore[index]
            opening = re.split("https?://|…", text.removeprefix(handles))[0].strip()
            day = (self._dates.read(str(found.get("date"))) or "")[:10]
            whole = [long for long in self._long.get(day, ()) if opening in long[:400]]
            if len(opening) >= 20 and len(whole) == 1:
                full = whole[0] if whole[0].startswith(handles) else handles + whole[0]
                found |= {"text": full, "markup": "plain"}
        return self._owner | found


def _entries(source: Source, name: str, key: str) -> Iterator[dict[str, Any]]:
    if other := source.sibling(name):
        for _, _, entry in read_json(other):
            if isinstance(entry, dict) and isinstance(entry.get(key), dict):
                yield entry[key]


def _text(record: Any, key: str) -> str:
    return str(record.get(key) or "") if isinstance(record, dict) else ""
