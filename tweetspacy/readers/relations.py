"""What a platform says around a post: the posts and accounts it refers to, links and counts."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from tweetspacy.readers.dates import DateColumn
from tweetspacy.readers.fields import MISSING, NAMES
from tweetspacy.readers.identifiers import (
    STATUS_LINK,
    account_in,
    exact_id,
    handle,
    other_post,
    with_server,
)
from tweetspacy.readers.markup import parse_cell
from tweetspacy.readers.names import Values, fold
from tweetspacy.text import handles
from tweetspacy.values.fields import Field, Role
from tweetspacy.values.records import TWEET_FIELDS, Tweet

_RETWEET, _QUOTE = ("retweet_of", "retweeted_author"), ("quote_of", "quoted_author")
_REPLY = ("reply_to", "reply_to_author")
_RELATIONS = {
    **dict.fromkeys(("retweet", "retweeted"), _RETWEET),
    **dict.fromkeys(("quote", "quoted"), _QUOTE),
    **dict.fromkeys(("reply", "repliedto", "repliesto"), _REPLY),
}
_HANDLE_KEYS = ("acct", "screen_name", "username", "userName", "handle")
_LINK_KEYS = ("expanded_url", "expandedUrl", "url", "href")
_COUNT = re.compile(r"(\d{1,3}(?:[,. \xa0]\d{3})+|\d{1,15})(?:[.,]0+)?")
_SHORT_COUNT = re.compile(r"(\d{1,3}(?:\.\d+)?) ?([kKM])")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+?\d\d?")
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-][\d:]+)?")
_LISTED_HANDLE = re.compile(r"\w[\w.@:-]*")
_LISTED_LINK = re.compile(r"""https?://(?:(?![,;]https?://)[^\s"'|])+""")
_RETWEETED = re.compile(r"""(?:b['"])?RT @([\w.@-]*\w)""")
_LARGEST_COUNT = 10**15


def _count(value: object) -> int | None:
    """12 for `12` or `12.0`, and 1,200 for `1,200` or `1.2K`. Some tools write -1 for unknown."""
    if type(value) is int:
        return value if 0 <= value < _LARGEST_COUNT else None
    text = str(value).strip()[:20]
    if text.isdecimal():
        return _count(int(text))
    if whole := _COUNT.fullmatch(text):
        return int(re.sub(r"\D", "", whole[1]))
    if _EXPONENT.fullmatch(text):
        return _count(round(float(text)))
    short = _SHORT_COUNT.fullmatch(text)
    return round(float(short[1]) * (10**6 if short[2] == "M" else 1000)) if short else None


def _time(value: object) -> str | None:
    """A time as platforms write it."""
    return DateColumn(list).read(str(value)) if _ISO_TIME.fullmatch(str(value)) else None


def _items(value: Any, plain: re.Pattern[str]) -> list[Any]:
    """The members of a list, or of a cell that holds one in any of the usual ways."""
    if type(value) is list:
        return value
    if (value[:1] == "[" and value[1:2] in "{]'\"") or ("=" in value and value[:1] == "["):
        items = parse_cell(value)
        return items if type(items) is list else []
    listed = value.removeprefix("c(").removesuffix('")')  # R writes c("a", "b").
    return [item for item in plain.findall(listed) if item not in MISSING]


def _first(item: Any, keys: Iterable[str]) -> str:
    """A list's member if it is a string, or else the first of these keys that it has."""
    if type(item) is dict:
        for key in keys:
            if type(value := item.get(key)) is str and value:
                return value
    return item if type(item) is str else ""


def _account(item: Any) -> str | None:
    name = handle(_first(item, _HANDLE_KEYS))
    is_mastodon = name and type(item) is dict and "acct" in item
    return with_server(name, item.get("url")) if name and is_mastodon else name


def _accounts(value: Any) -> list[str]:
    return [name for item in _items(value, _LISTED_HANDLE) if (name := _account(item))]


def _links(value: Any) -> list[str]:
    return [link for item in _items(value, _LISTED_LINK) if (link := _first(item, _LINK_KEYS))]


def _reader(field: Field) -> Callable[[Any], Any]:
    if field.role is Role.SET:
        return _links if field.of is Role.LINK else _accounts
    by_role: dict[Role, Callable[[Any], Any]] = {
        Role.ID: other_post,
        Role.PERSON: handle,
        Role.NUMBER: _count,
        Role.TIME: _time,
    }
    return by_role.get(field.role, lambda value: str(value).strip() or None)


_READ_ELSEWHERE = {"text", "id", "lang", "source", "country", "lang_source", "country_source"}
_READERS = {f.name: _reader(f) for f in TWEET_FIELDS if f.name in NAMES.keys() - _READ_ELSEWHERE}


def spell_out_relations(found: Values) -> None:
    """Move the post that a record refers to, of whatever kind, into the fields of that kind."""
    if "relation" in found and (relation := _RELATIONS.get(fold(str(found["relation"])))):
        targets = (*relation, "original") if relation is _RETWEET else relation
        for field, given in zip(
            targets, ("related_id", "related_author", "related_text"), strict=False
        ):
            if given in found:
                found.setdefault(field, str(found[given]))
    for item in _items(found["references"], _LISTED_LINK) if "references" in found else ():
        if type(item) is dict and (relation := _RELATIONS.get(fold(str(item.get("type"))))):
            found.setdefault(relation[0], item.get("id") or "")


def add_relations(tweet: Tweet, found: Values) -> None:
    """Give a tweet each field of a record that is read by its role, and settle who is meant."""
    for field in found.keys() & _READERS.keys():
        setattr(tweet, field, _READERS[field](found[field]))
    if not tweet.author or "author_link" in found or found.get("markup") == "html":
        tweet.author = _author(tweet, found)
    if "facets" in found or "card_link" in found:
        _add_facets(tweet, found)
    if "versions" in found:
        versions = [
            exact_id(version) or "" for version in _items(found["versions"], _LISTED_HANDLE)
        ]
        if tweet.id in versions[1:]:
            tweet.replaces = tuple(filter(None, versions[: versions.index(tweet.id)]))
    if tweet.is_retweet:
        _settle_retweet(tweet, found)
    elif tweet.quote_of or tweet.reply_to or "reply_to_author_id" in found:
        _settle_others(tweet, found)
    if tweet.links:
        own = (tweet.id, tweet.retweet_of)  # Its pictures and its own rest are links to itself.
        tweet.links = [
            link for link in tweet.links if not ((to := STATUS_LINK.search(link)) and to[2] in own)
        ]


def add_from_text(tweet: Tweet) -> None:
    """Take from the text what the file did not give. An empty list of links says there are none."""
    text = tweet.text
    if tweet.is_retweet and (prefix := _RETWEETED.match(text)):
        tweet.retweeted_author = tweet.retweeted_author or prefix[1]
        text = text[prefix.end() :]
    mentions, links = tweet.mentions, tweet.links
    if links == () or (not mentions and "@" in text):
        found = list(handles.find(text))
        mentions = mentions or [item.value for item in found if item.kind == "handle"]
        if links == ():
            whole = (item for item in found if text[item.end : item.end + 1] != "…")
            links = [item.value for item in whole if item.kind == "link" and "." in item.value]
    tweet.mentions = tuple(dict.fromkeys(mentions)) if mentions else ()
    tweet.links = tuple(dict.fromkeys(links)) if links else ()


def _author(tweet: Tweet, found: Values) -> str | None:
    link = found.get("author_link") or found.get("link") or found.get("uri")
    if tweet.author:
        return with_server(tweet.author, link) if found.get("markup") == "html" else tweet.author
    if "author_id" in found:
        return handle(found["author_id"])
    return account_in(found.get("uri")) or account_in(link) if link else None


def _add_facets(tweet: Tweet, found: Values) -> None:
    """Bluesky cuts links short in the text, and lists them and the mentioned DIDs beside it."""
    facets = _items(found.get("facets", []), _LISTED_LINK)
    lists = (facet.get("features") for facet in facets if type(facet) is dict)
    features = [item for items in lists if type(items) is list for item in items]
    links = [*(_first(item, ["uri"]) for item in features), str(found.get("card_link", ""))]
    tweet.links = [link for link in links if link.startswith("http")] or tweet.links
    if (tweet.author or "").startswith("did:"):
        tweet.mentions = [did for item in features if (did := _first(item, ["did"]))]


def _settle_retweet(tweet: Tweet, found: Values) -> None:
    """A retweet quotes and answers nothing itself, and does not mention whom it retweets."""
    tweet.quote_of = tweet.quoted_author = tweet.reply_to = tweet.reply_to_author = None
    own_text = found.get("text", "")
    if (prefix := _RETWEETED.match(own_text)) and found.get("original", own_text) != own_text:
        tweet.retweeted_author = prefix[1]
    elif tweet.retweeted_author and found.get("markup") == "html":
        tweet.retweeted_author = with_server(tweet.retweeted_author, found.get("author_link"))
    source = tweet.retweeted_author or (prefix[1] if prefix else account_in(tweet.retweet_of))
    tweet.retweeted_author = source or other_post(found.get("retweeted_author_id", ""))
    if source and tweet.mentions and tweet.mentions[0].lower() == source.lower():
        tweet.mentions = tweet.mentions[1:]


def _settle_others(tweet: Tweet, found: Values) -> None:
    """Name the quoted and the answered account as the author is named, where the record can."""
    if tweet.quote_of and not tweet.quoted_author:
        tweet.quoted_author = account_in(found.get("quote_link") or tweet.quote_of)
    if tweet.reply_to_author:
        return
    answered = other_post(found.get("reply_to_author_id", "")) or account_in(tweet.reply_to)
    if answered and answered == exact_id(found.get("author_id", "")):
        tweet.reply_to_author = tweet.author
        return
    if not (tweet.author or "").isdigit() and not (tweet.author or "").startswith("did:"):
        for item in _items(found.get("mentions", []), _LISTED_HANDLE):
            if type(item) is dict and answered and str(item.get("id")) == answered:
                tweet.reply_to_author = _account(item)
                return
        if tweet.text[:1] == "@" and (answered or "0").isdigit():
            answered = next(iter(tweet.mentions or handles.mentions(tweet.text)), answered)
    tweet.reply_to_author = answered
