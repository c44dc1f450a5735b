"""Tweets from JSON: find them wherever a page or a wrapper has put them."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from typing import Any

from tweetspacy.readers import platforms
from tweetspacy.readers.archive import MESSAGE_LISTS, Archive, skip_messages
from tweetspacy.readers.base import (
    ADVERT,
    MAX_TEXT,
    NOTICE,
    PRIVATE,
    NotTweetsError,
    ReadOptions,
    Record,
    Skip,
    Source,
)
from tweetspacy.readers.fields import CONTAINERS, NOTICES
from tweetspacy.readers.jsonstream import SCRIPT, read_json
from tweetspacy.readers.names import TEXT_NAMES, Values, fold, names_for
from tweetspacy.readers.values import Found, build_tweets, is_private
from tweetspacy.values.records import Reject

_SEARCH_DEPTH = 40  # X's own web pages keep a tweet up to 20 levels down.
_PATIENCE = 1_000  # Bad records, with no tweet yet, before a file is given up.
_NOT_SEARCHED = NOTICES | {"includes"}
# Mastodon and Bluesky allow a post that is only a picture, and our exports pass it on.
_TEXTLESS = ("html", "plain", "exported")
# academictwitteR saves a page as data_N.json, and its includes as users_N.json.
_HALF_PAGE = re.compile(r"(data|users)(_\d*\.json)")
_INCLUDES = re.compile(r'\s*\{\s*"(users|tweets|places|media|polls)"')
_PIECES = frozenset(
    {
        "includes",
        "users",
        "did",
        "repo",
        "record",
        "identity",
        "uri",
        "post",
        "actor",
        "attributedTo",
    }
)
"""Keys that may show a record to be in pieces, which `platforms` puts together."""


def read_json_tweets(source: Source, options: ReadOptions) -> Iterator[Record]:
    script = SCRIPT.match(source.sample)
    if script and script[1] in MESSAGE_LISTS and not source.named:
        return skip_messages(source)
    half = _HALF_PAGE.fullmatch(PurePath(source.name).name)
    if half and half[1] == "users" and _INCLUDES.match(source.sample):
        if not source.sibling(f"data{half[2]}"):
            source.notes.append(f"{source.name} holds only the includes of data{half[2]}.")
        return iter(())
    return build_tweets(partial(_find, source, options), source, options)


def _includes_beside(source: Source) -> platforms.Includes | None:
    half = _HALF_PAGE.fullmatch(PurePath(source.name).name)
    if not half or half[1] != "data" or not (other := source.sibling(f"users{half[2]}")):
        return None
    pages = (value for _, _, value in read_json(other) if isinstance(value, dict))
    return platforms.Includes(next(pages, {}))


def _find(source: Source, options: ReadOptions) -> Iterator[Found]:
    script = SCRIPT.match(source.sample)
    archive = Archive(source, script[1] or script[2]) if script else None
    includes = _includes_beside(source)
    finder = _Finder(options, bare_texts=source.named)
    unseen = {field for field, column in options.columns.items() if column}
    waiting: list[Reject] | None = []
    for unit, number, value in read_json(source):
        value = includes.join(value) if includes else value
        for found in [value] if isinstance(value, Reject) else finder.find(value):
            if isinstance(found, _Textless):
                found = Reject(f"{unit} {number}", found.reason(), _dump(found.value))
            if isinstance(found, dict):
                if waiting is not None:
                    yield from waiting
                    waiting = None
                if unseen:
                    unseen -= found.keys()
                yield archive.complete(found) if archive else found
            elif isinstance(found, Reject) and waiting is not None:
                waiting.append(found)
                if len(waiting) == _PATIENCE:
                    raise _no_tweets(source, waiting[0])
            else:
                yield found
    if waiting:
        raise _no_tweets(source, waiting[0])
    for field in sorted(unseen):
        source.notes.append(f"{source.name}: no tweet has {options.columns[field]!r}.")


def _no_tweets(source: Source, first: Reject) -> NotTweetsError:
    remedy = " Give the text's path with --text-column." if "no text" in first.reason else ""
    return NotTweetsError(f"{source.name} has no tweets. {first.position.capitalize()}: "
                          f"{first.reason}.{remedy}")  # fmt: skip


def _dump(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False)[:MAX_TEXT]
    except RecursionError:
        return ""


class _Textless:
    """A value that stands where a tweet should."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def reason(self) -> str:
        keys = ", ".join(list(self.value)[:30]) if isinstance(self.value, dict) else ""
        return f"it has no text; its keys are {keys[:600]}" if keys else "it has no text"


class _Finder:
    def __init__(self, options: ReadOptions, bare_texts: bool) -> None:
        self._names = names_for(options.columns)
        self._own_paths = any(
            column.startswith(("tweet.", "status.")) for column in options.columns.values()
        )
        self._bare_texts = bare_texts

    def find(self, value: Any, depth: int = 0, sure: bool = True) -> list[Found | _Textless]:
        """What a value holds. Where it is not `sure` to be a record, a text needs an id or date."""
        if depth > _SEARCH_DEPTH:
            return [_Textless(value)] if sure else []
        if type(value) is list:
            return [found for item in value for found in self.find(item, depth + 1, sure)]
        if type(value) is dict:
            return self._in_object(value, depth, sure)
        if type(value) is Skip:
            return [value]
        if sure and type(value) is str and value.lstrip()[:2] == '{"':  # Encoded twice.
            try:
                return self.find(json.loads(value), depth + 1)
            except ValueError, RecursionError:
                pass
        elif sure and self._bare_texts and type(value) is str and value.strip():
            return [{"text": value}] if not value.isdigit() else [_Textless(value)]
        return [_Textless(value)] if sure else []

    def _in_object(self, record: dict[str, Any], depth: int, sure: bool) -> list[Found | _Textless]:
        if "promotedMetadata" in record:
            return [ADVERT]
        if not _PIECES.isdisjoint(record) and (whole := _put_together(record, sure)) is not None:
            return self.find(whole, depth + 1)
        if ("tweet" in record or "status" in record) and not self._own_paths:
            record = platforms.unwrapped(record)
        if "referenced_tweets" in record:
            record = platforms.NO_INCLUDES.join(record)
        values = self._names.gather(record)
        placed = "id" in values or "date" in values
        _settle_text(record, values, sure)
        if "text" in values and (sure or placed):
            if values["text"].strip() or "original" in values or values.get("markup") in _TEXTLESS:
                values["extra"] = self._names.others(record)
                return [values]
            return [_instead_of_tweet(record, values)]
        if rows := _dataframe_rows(record) if sure else None:
            return self.find(rows, depth + 1)
        inside = [
            found
            for key, inner in record.items()
            if type(inner) in (dict, list) and key not in _NOT_SEARCHED
            for found in self.find(inner, depth + 1, sure and key in CONTAINERS)
        ]
        if is_private(values):
            posts = [found | {"private": True} for found in inside if isinstance(found, dict)]
            return list(posts) or [PRIVATE] * (sure or "recipient" in values or PRIVATE in inside)
        if inside or not sure or any(record.get(key) == [] for key in CONTAINERS):
            return inside
        return [_instead_of_tweet(record, values)]


def _put_together(record: dict[str, Any], sure: bool) -> Any:
    """The posts of a record that has them in pieces. None for any other record."""
    post = record.get("post")
    if type(post) is dict and "record" in post:
        if "reason" in record or "reply" in record:
            return platforms.feed_item(record)
        return None
    if (tweets := platforms.twitter_page(record)) is not None:
        return tweets
    if events := platforms.repository_event(record):
        # A page also nests lists, labels and feeds, which nobody would count as records.
        return events if sure else [event for event in events if event is not NOTICE]
    return platforms.activity(record)


def _settle_text(record: dict[str, Any], values: Values, sure: bool) -> None:
    """Take a text under a loose name if the rest of the record bears it out."""
    if "truncated" in record and "user" in record and "source" in record:
        # API v1.1 nests the original of every retweet, so an uncut `RT @` was typed by hand.
        text = values.get("text", "")
        values.setdefault("retweet", text.startswith("RT @") and text.endswith("…"))
    if "text" not in values and "loose_text" in values and values.keys() & {"id", "date", "author"}:
        wraps = any(type(record.get(key)) in (list, dict) for key in CONTAINERS)
        if (sure and not wraps) or ("id" in values and "date" in values):
            values["text"] = values["loose_text"]


def _instead_of_tweet(record: dict[str, Any], values: Values) -> Skip | _Textless:
    if is_private(values):
        return PRIVATE
    placed = "id" in values or "date" in values
    if "withheld" in values or (NOTICES & record.keys() and not placed):
        return NOTICE
    return _Textless(record)


def _dataframe_rows(table: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The rows of a table that pandas wrote by columns, or split from its header."""
    if type(table.get("columns")) is list and type(table.get("data")) is list:
        rows = (row for row in table["data"] if type(row) is list)
        return [dict(zip(map(str, table["columns"]), row, strict=False)) for row in rows]
    texts = next((v for k, v in table.items() if k not in CONTAINERS and fold(k) in TEXT_NAMES), 0)
    if not texts or any(type(column) is not type(texts) for column in table.values()):
        return None
    if type(texts) is dict and all(label.isdigit() for label in texts):
        return [{name: column.get(label) for name, column in table.items()} for label in texts]
    if type(texts) is list and {len(column) for column in table.values()} == {len(texts)}:
        return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
    return None
