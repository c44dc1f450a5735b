"""Tweets from JSON: find them inside pages and wrappers, and join what the APIs keep apart."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from tweetspacy.readers.archive import Archive
from tweetspacy.readers.base import MAX_TEXT, NotTweetsError, ReadOptions, Record, Skip, Source
from tweetspacy.readers.fields import CONTAINERS, NOTICES
from tweetspacy.readers.jsonstream import SCRIPT, read_json
from tweetspacy.readers.names import TEXT_NAMES, Values, fold, names_for
from tweetspacy.readers.values import Found, build_tweets
from tweetspacy.records import Reject

_SEARCH_DEPTH = 20  # X's own web pages keep a tweet 14 levels down.
_PATIENCE = 1_000  # Bad records, with no tweet yet, before a file is given up.
_NOT_SEARCHED = NOTICES | {"includes", "reply", "user", "author", "users"}
_TEXTLESS = ("html", "plain")  # Mastodon and Bluesky allow a post that is only a picture.
_POST = "app.bsky.feed.post"


def read_json_tweets(source: Source, options: ReadOptions) -> Iterator[Record]:
    return build_tweets(partial(_find, source, options), source, options)


def _find(source: Source, options: ReadOptions) -> Iterator[Found]:
    script = SCRIPT.match(source.sample)
    archive = Archive(source, script[1] or script[2]) if script else None
    finder = _Finder(options, bare_texts=source.named)
    unseen = {field for field, column in options.columns.items() if column}
    waiting: list[Reject] | None = []
    for unit, number, value in read_json(source):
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
        self._gather = names_for(options.columns).gather
        self._bare_texts = bare_texts

    def find(self, value: Any, depth: int = 0, sure: bool = True) -> list[Found | _Textless]:
        """What a value holds. Where it is not `sure` to be a record, a text needs an id or date."""
        if depth > _SEARCH_DEPTH:
            return [_Textless(value)] if sure else []
        if type(value) is list:
            return [found for item in value for found in self.find(item, depth + 1, sure)]
        if type(value) is dict:
            return self._in_object(value, depth, sure)
        if sure and type(value) is str and value.lstrip()[:2] == '{"':  # Encoded twice.
            try:
                return self.find(json.loads(value), depth + 1)
            except (ValueError, RecursionError):
                pass
        elif sure and self._bare_texts and type(value) is str and value.strip():
            return [{"text": value}] if not value.isdigit() else [_Textless(value)]
        return [_Textless(value)] if sure else []

    def _in_object(self, record: dict[str, Any], depth: int, sure: bool) -> list[Found | _Textless]:
        if "promotedMetadata" in record:
            return [Skip("advert")]
        if "data" in record and (tweets := _api_v2_page(record)) is not None:
            return self.find(tweets, depth + 1)
        if "did" in record and "kind" in record:
            if not (post := _jetstream_post(record)):
                return [Skip("notice")]
            record = post
        if "referenced_tweets" in record:
            record = _with_original(record, {})
        if "reason" in record and type(record.get("post")) is dict:
            return self._repost(record, depth)
        values = self._gather(record)
        if "truncated" in record and "user" in record and "source" in record:
            # API v1.1 nests the original of every retweet, so an uncut `RT @` was typed by hand.
            text = values.get("text", "")
            values.setdefault("retweet", text.startswith("RT @") and text.endswith("…"))
        placed = "id" in values or "date" in values
        if "text" not in values and "loose_text" in values and (placed or "author" in values):
            wraps = any(type(record.get(key)) in (list, dict) for key in CONTAINERS)
            if (sure and not wraps) or ("id" in values and "date" in values):
                values["text"] = values["loose_text"]
        if "text" in values and (sure or placed):
            has_text = values["text"].strip() or "original" in values
            return [values if has_text or values.get("markup") in _TEXTLESS else _Textless(record)]
        if rows := _dataframe_rows(record) if sure else None:
            return self.find(rows, depth + 1)
        inside = [
            found
            for key, inner in record.items()
            if type(inner) in (dict, list) and key not in _NOT_SEARCHED
            for found in self.find(inner, depth + 1, sure and key in CONTAINERS)
        ]
        if inside or not sure or any(record.get(key) == [] for key in CONTAINERS):
            return inside
        return [Skip("notice") if NOTICES & record.keys() and not placed else _Textless(record)]

    def _repost(self, item: dict[str, Any], depth: int) -> list[Found | _Textless]:
        """A Bluesky feed shows a repost as the post itself and the reason that it is there."""
        posts = self.find(item["post"], depth + 1)
        reason = _object(item["reason"])
        if str(reason.get("$type")).endswith("#reasonRepost"):
            by = _object(reason.get("by"))
            for post in posts:
                if isinstance(post, dict):
                    own: Values = {
                        "id": reason.get("uri") or f"{post.get('id')}#repost:{by.get('did')}",
                        "author": by.get("handle"),
                        "date": reason.get("indexedAt"),
                        "retweet": True,
                    }
                    post.update((field, value) for field, value in own.items() if value)
        return posts


def _object(value: Any) -> dict[str, Any]:
    return value if type(value) is dict else {}


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if type(item) is dict] if type(value) is list else []


def _api_v2_page(page: dict[str, Any]) -> list[Any] | None:
    """A page's own tweets, each with its author, place and original from `includes`."""
    if type(page.get("includes")) is not dict:
        return None
    users, places, others = (
        {str(item.get("id")): item for item in _objects(page["includes"].get(kind))}
        for kind in ("users", "places", "tweets")
    )

    def joined(tweet: dict[str, Any]) -> dict[str, Any]:
        author = users.get(str(tweet.get("author_id")))
        place = places.get(str(_object(tweet.get("geo")).get("place_id")))
        return {"author": author, "place": place} | _with_original(tweet, others)

    tweets = page["data"] if type(page["data"]) is list else [page["data"]]
    return [joined(tweet) if type(tweet) is dict else tweet for tweet in tweets]


def _with_original(tweet: dict[str, Any], others: dict[str, Any]) -> dict[str, Any]:
    for reference in _objects(tweet.get("referenced_tweets")):
        if reference.get("type") == "retweeted":
            return {"retweeted_status": others.get(str(reference.get("id")), reference)} | tweet
    return tweet


def _jetstream_post(event: dict[str, Any]) -> dict[str, Any] | None:
    commit = _object(event.get("commit"))
    if commit.get("collection") != _POST or "record" not in commit:
        return None
    uri = f"at://{event['did']}/{_POST}/{commit.get('rkey')}"
    return {"uri": uri, "author": event["did"], "record": commit["record"]}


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
