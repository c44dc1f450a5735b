"""Turn the fields that a file wrote into a Tweet."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from tweetspacy.readers.base import (
    ADVERT,
    NOTICE,
    PRIVATE,
    DamagedError,
    ReadOptions,
    Record,
    Skip,
    Source,
)
from tweetspacy.readers.dates import DateColumn
from tweetspacy.readers.fields import DIRECT_MESSAGE, RETWEET_WORDS
from tweetspacy.readers.identifiers import (
    BLUESKY_POST,
    STATUS_LINK,
    exact_id,
    handle,
    home_ids,
    names_post,
)
from tweetspacy.readers.markup import plain_text
from tweetspacy.readers.names import Values, fold, is_yes
from tweetspacy.readers.relations import add_relations, spell_out_relations
from tweetspacy.readers.tally import Tally
from tweetspacy.values.records import Reject, Tweet

Found = Values | Reject | Skip

_ANCHOR = re.compile(r"<a\b[^>]*>([^<]*)")
_RETWEETED = re.compile(r"""\btype['"]?\s*[:=]\s*['"]?retweeted""")
_ORIGINALS_OWN = ("author_id", "followers", "likes", "location", "source", "country", "place")


def build_tweets(
    find: Callable[[], Iterator[Found]], source: Source, options: ReadOptions
) -> Iterator[Record]:
    """The tweets of the records that `find` gives. It is called again to settle date order."""

    def column() -> Iterator[str]:
        with suppress(DamagedError):  # The main pass reports it, after the tweets before it.
            yield from (_date(f) for f in find() if isinstance(f, dict) and "date" in f)

    dates = DateColumn(column, options.day_first, options.timezone, source.name)
    rounded = Tally()
    for found in find():
        if not isinstance(found, dict):
            yield found
        elif skip := _reason_to_skip(found, options):
            yield skip
        else:
            if "reposter" in found:
                found = _as_repost(found)
            tweet = _tweet(found)
            if tweet.id is None and "id" in found:
                rounded.add(found["id"])
            if "date" in found:
                tweet.created_at = dates.read(_date(found), found.get("zone"), tweet.id)
            yield tweet
    if rounded.count:
        source.notes.append(
            f"{source.name}: {rounded.count:,} ids were rounded before they were saved, such as "
            f"{rounded.example}. Those tweets get ids made from their content."
        )
    source.notes.extend(dates.notes())


def is_private(found: Values) -> bool:
    """Whether a record is a direct message, or a post for a chosen few."""
    is_message = "message" in found and fold(str(found["message"])) in DIRECT_MESSAGE
    return is_message or "private" in found or "recipient" in found


def _reason_to_skip(found: Values, options: ReadOptions) -> Skip | None:
    if is_private(found) and not options.include_private:
        return PRIVATE
    if "advert" in found:
        return ADVERT
    if "withheld" in found:
        return NOTICE
    return None


def _as_repost(post: Values) -> Values:
    """The repost that a record stands for, when it is the post itself and who passed it on."""
    original, by = _id(post), post.get("reposter_id") or post["reposter"]
    repost = {field: value for field, value in post.items() if field not in _ORIGINALS_OWN}
    return repost | {
        "id": post.get("repost_id") or f"{original}#repost:{by}",
        "uri": "",
        "author": handle(post["reposter"]) or by,
        "date": post.get("repost_date") or post.get("date", ""),
        "retweet": True,
        "retweet_of": original,
        "retweeted_author": handle(post.get("author", "")) or "",
    }


def _tweet(found: Values) -> Tweet:
    get = found.get
    spell_out_relations(found)
    markup = get("markup")
    text = max(get("text", ""), get("plain_text", ""), key=len)
    if "retweet" in found:
        is_retweet = is_yes(found["retweet"])
    else:
        is_retweet = text.startswith(("RT @", "b'RT @", 'b"RT @'))
    if "kind" in found and names_retweet(str(found["kind"])):
        is_retweet = True
    if "retweet_of" in found and names_post(found["retweet_of"]):
        is_retweet = True
    if "original" in found:
        text, is_retweet = max(found["original"], get("original_plain", ""), key=len), True
    tweet_id = _id(found)
    if tweet_id and tweet_id.startswith("at://") and markup != "exported":
        if markup == "inlined":
            text = str(get("own_text", "")) or plain_text(text, markup)
        markup = "plain"
    text = plain_text(text, markup)
    if "warning" in found and markup == "html":
        text = f"{found['warning']}\n\n{text}".strip()
    tweet = Tweet(text, tweet_id, is_retweet=is_retweet, extra=get("extra") or None)
    if "lang" in found:
        tweet.lang, tweet.lang_source = str(found["lang"]), get("lang_source")
    if "source" in found:
        tweet.source = _app_name(str(found["source"]))
    if place := get("country") or get("place"):
        tweet.country, tweet.country_source = str(place), get("country_source")
    if markup == "html" and "uri" in found:
        tweet.replaces = home_ids(str(found["uri"]), tweet_id)
    add_relations(tweet, found)
    return tweet


def _id(found: Values) -> str | None:
    """The exact id. Where it is missing or rounded, the tweet's own link may still have it."""
    if "uri" in found and f"/{BLUESKY_POST}/" in str(found["uri"]):
        return str(found["uri"]).strip()
    if "id" in found and (given := exact_id(found["id"])):
        return given
    link = STATUS_LINK.search(str(found.get("link", "")))
    return link[2] if link else None


def _date(found: Values) -> str:
    day = str(found["date"]).strip()
    if "time" in found and ":" not in day.replace("00:00:00", ""):
        clock = str(found["time"]).strip()
        if re.match(r"\d\d?:\d\d", clock) and not re.fullmatch(r"\d{10,}", day):
            return f"{re.sub('[T ]00:00:00.*', '', day)} {clock}"
    return day


def names_retweet(kind: str) -> bool:
    return kind.strip().lower() in RETWEET_WORDS or bool(_RETWEETED.search(kind))


@lru_cache(maxsize=4096)
def _app_name(source: str) -> str | None:
    source = html.unescape(source) if source.startswith("&lt;") else source
    anchor = _ANCHOR.match(source)
    return plain_text(anchor[1] if anchor else source).strip() or None
