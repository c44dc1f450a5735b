"""Put together the posts that a platform's JSON keeps in pieces.

Each function gives records whose names `fields.NAMES` knows.
"""

import re
from collections.abc import Mapping
from typing import Any

from tweetspacy.readers.base import NOTICE, Skip
from tweetspacy.readers.identifiers import BLUESKY_POST, account_in

Object = dict[str, Any]

_REFERENCES = {
    "retweeted": "retweeted_status",
    "quoted": "quoted_status",
    "replied_to": "replied_to_status",
}
_EVERYONE = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
_ACTIVITY_POSTS = ("Note", "Question", "Article", "Page", "ChatMessage")
_BARE_BOOST = Skip("boost without its text")


def as_object(value: Any) -> Object:
    return value if type(value) is dict else {}


def _as_list(value: Any) -> list[Any]:
    return value if type(value) is list else [value]


def _objects(value: Any) -> list[Object]:
    return [item for item in _as_list(value) if type(item) is dict]


class Includes:
    """The users, places and other tweets that Twitter's API sends beside a page of tweets."""

    def __init__(self, includes: Mapping[str, Any]) -> None:
        self._users, self._places, self._tweets = (
            _by_id(includes.get(kind)) for kind in ("users", "places", "tweets")
        )

    def join(self, tweet: Any) -> Any:
        """A tweet with its author, its place and the posts that it refers to inside it."""
        if type(tweet) is not dict:
            return tweet
        joined = {
            "author": self._author(tweet),
            "place": self._places.get(str(as_object(tweet.get("geo")).get("place_id"))),
            "in_reply_to_user": self._users.get(str(tweet.get("in_reply_to_user_id"))),
        }
        for key in ("retweeted_status", "quoted_status"):
            if other := self._tweets.get(str(tweet.get(f"{key}_id_str"))):
                joined[key] = {"author": self._author(other)} | other
        for reference in _objects(tweet.get("referenced_tweets")):
            if key := _REFERENCES.get(str(reference.get("type")), ""):
                other = self._tweets.get(str(reference.get("id")), reference)
                joined[key] = {"author": self._author(other)} | other
        return {key: value for key, value in joined.items() if value} | tweet

    def _author(self, tweet: Object) -> Object | None:
        return self._users.get(str(tweet.get("author_id") or tweet.get("user_id_str")))


def _by_id(items: Any) -> dict[str, Object]:
    if type(items) is dict:
        return {key: item for key, item in items.items() if type(item) is dict}
    return {str(item.get("id")): item for item in _objects(items)}


NO_INCLUDES = Includes({})


def twitter_page(page: Object) -> list[Any] | None:
    """A page's own tweets, each joined with what the page includes. None if this is no page."""
    if "data" in page and type(page.get("includes")) is dict:
        return list(map(Includes(page["includes"]).join, _as_list(page["data"])))
    if "users" in page and isinstance(listed := page.get("tweets"), list | dict):
        tweets = list(listed.values()) if isinstance(listed, dict) else listed
        if all(type(tweet) is dict for tweet in tweets):
            return list(map(Includes(page).join, tweets))
    return None


def unwrapped(record: Object) -> Object:
    """The tweet that a record holds under `tweet`, or the latest one of an account's profile."""
    if type(record.get("tweet")) is dict and "text" not in record:
        return {key: value for key, value in record.items() if key != "tweet"} | record["tweet"]
    if type(record.get("status")) is dict and "screen_name" in record:
        return {"user": record} | record["status"]
    return record


def repository_event(event: Object) -> list[Object | Skip] | None:
    """The posts in a change to an AT Protocol repository, or in a listing of one.

    Jetstream, Tap, the firehose and `listRecords` each say in their own way whose record it is.
    """
    if str(event.get("uri")).startswith("at://"):
        if f"/{BLUESKY_POST}/" not in event["uri"]:
            return [NOTICE]
        if "value" in event and "record" not in event:
            return [{"record" if key == "value" else key: value for key, value in event.items()}]
        return None
    envelopes = (as_object(event.get(key)) for key in ("commit", "record", "identity"))
    inner = next((e for e in envelopes if e.keys() & {"collection", "ops", "did"}), event)
    owners = (place.get(key) for place in (inner, event) for key in ("did", "repo"))
    did = next((owner for owner in owners if str(owner).startswith("did:")), None)
    if not did or not (inner is not event or event.keys() & {"kind", "collection", "ops", "path"}):
        return None
    posts: list[Object | Skip] = []
    for change in _objects(inner.get("ops")) or [inner]:
        path = str(change.get("path") or f"{change.get('collection')}/{change.get('rkey')}")
        record = change.get("record") or change.get("value") or ("text" in change and change)
        if path.startswith(f"{BLUESKY_POST}/") and record:
            posts.append({"uri": f"at://{did}/{path}", "record": record})
        else:
            posts.append(NOTICE)
    return posts


def feed_item(item: Object) -> Object:
    """A Bluesky feed's post, with whom it answers and who reposted it."""
    post = dict(item["post"])
    post["replied_to_status"] = as_object(item.get("reply")).get("parent")
    reason = as_object(item.get("reason"))
    if by := as_object(reason.get("by")):
        post["repost_by_user"] = by
        post["repost_created_at"] = reason.get("indexedAt") or reason.get("indexed_at")
        post["repost_uri"] = reason.get("uri")
    return post


def activity(item: Object) -> Object | Skip | None:
    """An ActivityPub post, as in a Mastodon archive, in the form of Mastodon's API."""
    kind = item.get("type")
    if kind in _ACTIVITY_POSTS and "attributedTo" in item:
        return _note(item, item["attributedTo"])
    if "object" not in item or "actor" not in item or type(kind) is not str:
        return None
    note = as_object(item["object"])
    if kind in ("Create", "Update") and note:
        return _note({"to": item.get("to"), "cc": item.get("cc")} | note, item["actor"])
    if kind != "Announce":
        return NOTICE
    if "content" not in note:
        return _BARE_BOOST
    return _note(item, item["actor"]) | {"reblog": _note(note, note.get("attributedTo"))}


def _note(note: Object, actor: Any) -> Object:
    audience = (*_as_list(note.get("to")), *_as_list(note.get("cc")))
    translations = as_object(note.get("contentMap"))
    mentions = (tag for tag in _objects(note.get("tag")) if tag.get("type") == "Mention")
    actor = as_object(actor).get("id", actor)
    # Newer servers number their accounts, and name them only in a post's link.
    numbered = re.search(r"/ap/users/\d+", str(actor))
    return {
        "id": note.get("id"),
        "uri": note.get("id"),
        "created_at": note.get("published"),
        "edited_at": note.get("updated"),
        "account": {"acct": (numbered and account_in(note.get("url"))) or actor},
        "visibility": "public" if any(who in _EVERYONE for who in audience) else "private",
        "spoiler_text": note.get("summary"),
        "content": note.get("content") or next(iter(translations.values()), ""),
        "language": next(iter(translations), None),
        "in_reply_to_id": note.get("inReplyTo"),
        "quote_id": note.get("quote") or note.get("quoteUrl"),
        "mentions": [{"acct": tag.get("name"), "url": tag.get("href")} for tag in mentions],
        "favourites_count": as_object(note.get("likes")).get("totalItems"),
        "reblogs_count": as_object(note.get("shares")).get("totalItems"),
    }
