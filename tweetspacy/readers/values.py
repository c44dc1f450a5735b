"""Turn the fields that a file wrote into a Tweet."""

import ast
import html
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from tweetspacy.readers.base import MAX_TEXT, DamagedError, ReadOptions, Record, Skip, Source
from tweetspacy.readers.dates import DateColumn
from tweetspacy.readers.fields import RETWEET_WORDS
from tweetspacy.readers.names import Values
from tweetspacy.records import Reject, Tweet

Found = Values | Reject | Skip

# `html.unescape` alone would also turn the `&copy=1` of a link into a symbol.
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_TAG = re.compile(r"<(/?\w++)[^<>]*+>")
_BREAKS = {"br": "\n", "li": "\n", "p": "\n\n"}
_R_ESCAPE = re.compile(r"<U\+(000[\dA-F]{5}|[\dA-F]{4})>")
_BYTES_LITERAL = re.compile(r"""b(['"])(?:(?!\1)[ -\[\]-~]|\\[\\'"nrt]|\\x[\da-f]{2})*\1""")
_GUARDED_ID = re.compile(r"""(?:['x]|="|"|ID: ?|id_|tweet[-_]id:|tag:search\S+:)(\d{9,})["']?""")
_FLOAT = re.compile(r"(\d+)(?:[.,]0+|(?:[.,]\d+)?([eE]\+\d+)|[.,]\d+([eE]\d+))")
_STATUS_LINK = re.compile(r"(?:twitter|x)\.com/(?:\w+|i/web)/status(?:es)?/(\d+)")
_ANCHOR = re.compile(r"<a\b[^>]*>([^<]*)")
_RETWEETED = re.compile(r"""\btype['"]?\s*[:=]\s*['"]?retweeted""")
_TRUE = frozenset({"1", "1.0", "t", "y", "wahr", "vrai", "verdadero", "vero"}) | RETWEET_WORDS


def build_tweets(
    find: Callable[[], Iterator[Found]], source: Source, options: ReadOptions
) -> Iterator[Record]:
    """The tweets of the records that `find` gives. It is called again to settle date order."""

    def column() -> Iterator[str]:
        with suppress(DamagedError):  # The main pass reports it, after the tweets before it.
            yield from (_date(f) for f in find() if isinstance(f, dict) and "date" in f)

    dates = DateColumn(column, options.day_first, options.timezone, source.name)
    rounded, undated = _Tally(), _Tally()
    for found in find():
        if not isinstance(found, dict):
            yield found
        elif "advert" in found and _is_true(found["advert"]):
            yield Skip("advert")
        else:
            tweet = _tweet(found)
            if tweet.id is None and "id" in found:
                rounded.add(found["id"])
            if "date" in found:
                tweet.created_at = dates.read(_date(found), found.get("zone"), tweet.id)
                if tweet.created_at is None:
                    undated.add(found["date"])
            yield tweet
    if rounded.count:
        source.notes.append(
            f"{source.name}: {rounded.count:,} ids were rounded before they were saved, such as "
            f"{rounded.example}. Those tweets get ids made from their content."
        )
    if undated.count:
        source.notes.append(
            f"{source.name}: {undated.count:,} tweets have no date, because values such as "
            f"{undated.example} could not be read as one."
        )


class _Tally:
    count = 0
    example = ""

    def add(self, value: object) -> None:
        self.count += 1
        self.example = self.example or repr(str(value)[:60])


def _tweet(found: Values) -> Tweet:
    get = found.get
    text = max(found["text"], get("plain_text", ""), key=len)
    if "retweet" in found:
        is_retweet = _is_true(found["retweet"])
    else:
        is_retweet = text.startswith(("RT @", "b'RT @", 'b"RT @'))
    if "kind" in found and names_retweet(str(found["kind"])):
        is_retweet = True
    if "original_id" in found and str(found["original_id"]) not in ("0", "0.0", "-1", "False"):
        is_retweet = True
    if "original" in found:
        text, is_retweet = max(found["original"], get("original_plain", ""), key=len), True
    tweet = Tweet(plain_text(text, get("markup")), _id(found), is_retweet=is_retweet)
    if "author" in found:
        tweet.author = str(found["author"]).strip().lstrip("'@") or None
    if "lang" in found:
        tweet.lang, tweet.lang_source = str(found["lang"]), get("lang_source")
    if "source" in found:
        tweet.source = _app_name(str(found["source"]))
    if "location" in found:
        tweet.location = str(found["location"]).strip() or None
    if place := get("country") or get("place"):
        tweet.country, tweet.country_source = str(place), get("country_source")
    return tweet


def plain_text(text: str, markup: str | None = None) -> str:
    """Text with its format's escaping undone once."""
    if markup == "plain" or len(text) > 10 * MAX_TEXT:
        return text
    if markup == "html":
        # Mastodon sanitizes its HTML to simple tags. HTMLParser is quadratic on unclosed ones.
        spaced = _TAG.sub(lambda tag: _BREAKS.get(tag[1].lower(), ""), text)
        return html.unescape(spaced).strip()
    if markup == "exported":
        return re.sub(r"^'(?=\s*[=+@-])", "", text)
    if markup == "backslashes":
        text = text.replace("\\n", "\n")
    if text[:1] == "b" and _BYTES_LITERAL.fullmatch(text):  # Python scripts write these to CSV.
        text = ast.literal_eval(text).decode(errors="replace")
    if "<U+" in text:  # R on Windows writes these.
        text = _R_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _id(found: Values) -> str | None:
    """The exact id. Where it is missing or rounded, the tweet's own link may still have it."""
    given = str(found.get("id", "")).strip()
    if given.isdigit():
        return given
    if guarded := _GUARDED_ID.fullmatch(given) or _STATUS_LINK.search(given):
        return guarded[1]
    if number := _FLOAT.fullmatch(given):
        # A long number has been through a float unless no float could hold it.
        digits = number[1][:40]
        exact = not (number[2] or number[3]) and (len(digits) <= 15 or float(digits) != int(digits))
        given = number[1] if exact else ""
    if not given and (link := _STATUS_LINK.search(str(found.get("link", "")))):
        return link[1]
    return given or None


def _date(found: Values) -> str:
    day = str(found["date"]).strip()
    if "time" in found and ":" not in day.replace("00:00:00", ""):
        clock = str(found["time"]).strip()
        if re.match(r"\d\d?:\d\d", clock) and not re.fullmatch(r"\d{10,}", day):
            return f"{re.sub('[T ]00:00:00.*', '', day)} {clock}"
    return day


def _is_true(flag: object) -> bool:
    return flag.strip().lower() in _TRUE if isinstance(flag, str) else bool(flag)


def names_retweet(kind: str) -> bool:
    return kind.strip().lower() in RETWEET_WORDS or bool(_RETWEETED.search(kind))


@lru_cache(maxsize=4096)
def _app_name(source: str) -> str | None:
    source = html.unescape(source) if source.startswith("&lt;") else source
    anchor = _ANCHOR.match(source)
    return plain_text(anchor[1] if anchor else source).strip() or None
