"""Check a file against the store's earlier readings of it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, fields, replace
from hashlib import blake2b
from typing import Any

from tweetspacy.errors import InputError
from tweetspacy.readers.base import ReadOptions, Record, Source
from tweetspacy.readers.stream import choose_format, read_source
from tweetspacy.store import Store, inputs
from tweetspacy.store.identity import digest, is_complete, is_platform_id
from tweetspacy.store.ledger import values
from tweetspacy.store.merging import merge
from tweetspacy.values.records import Tweet

_READINGS = "SELECT * FROM inputs WHERE read > 0 AND {} ORDER BY id"
_PROBED_TWEETS = 50


def head_of(source: Source) -> str:
    """The digest by which a file is known. Databases keep it, so it may never change."""
    # The room follows from the file's size, which tells apart workbooks that start alike.
    return blake2b(b"%a%b" % (source.room, source.head), digest_size=10).hexdigest()


def key_of(first: Tweet) -> str:
    """What `inputs` keeps of a file's first tweet, besides its time."""
    return first.id or f"{first.author} {first.text[:20]}"


def contradicted(
    store: Store, source: Source, place: str, options: ReadOptions, first: Tweet
) -> list[int]:
    """The readings that gave other tweets from this file, and have to be undone.

    Where they cannot be, because other files or versions have a share in them, this one is refused.
    """
    if same := store.rows(_READINGS.format("head = ?"), [head_of(source)]):
        if _starts_alike(same[-1], first) and _reads_alike(store, source, same[-1], options):
            return []
        if not inputs.is_mixed(store, readings := [row["id"] for row in same]):
            return readings
    else:
        older = store.rows(_READINGS.format("place = ?"), [place])
        if not older or _reads_alike(store, source, older[-1], options):
            return []
        if is_replaced(store, source, place, _options_of(store, older[-1])):
            return []
    raise InputError(
        f"{source.name} is already in {store.path}, read in another way and merged with other "
        "tweets. Give the same options as before, or a new --db."
    )


def is_replaced(store: Store, source: Source, place: str, options: ReadOptions) -> bool:
    """Whether another file has taken the place of one that was read, and lacks most of it."""
    older = store.rows(_READINGS.format("place = ?"), [place])
    older = older or store.rows(_READINGS.format("place IS NULL AND path = ?"), [source.name])
    if not older or older[-1]["head"] == head_of(source):
        return False
    sql = "SELECT text, id, created_at, author FROM tweets WHERE input = ? LIMIT ?"
    rows = store.db.execute(sql, [older[-1]["origin"], _PROBED_TWEETS]).fetchall()
    signs = {sign: row[0] for row in rows for sign in _signs(Tweet(*row))}
    wanted, found = len(set(signs.values())) / 2, set[str]()
    for record in _records(source, options) if signs else ():
        if isinstance(record, Tweet):
            found.update(signs[sign] for sign in _signs(record) if sign in signs)
            if len(found) >= wanted:
                return False
    return bool(signs)


def _signs(tweet: Tweet) -> Iterator[object]:
    """What a tweet may keep when its file is edited."""
    yield tweet.text
    if is_platform_id(tweet.id or ""):
        yield tweet.id
    if is_complete(tweet):
        yield tweet.author, tweet.created_at


def _starts_alike(reading: dict[str, Any], first: Tweet) -> bool:
    # With ids, another reading can safely fill in dates that were unknown.
    fills = first.id and None in (reading["first_date"], first.created_at)
    same_time = reading["first_date"] == first.created_at or bool(fills)
    return reading["first_id"] == key_of(first) and same_time


def _reads_alike(
    store: Store, source: Source, reading: dict[str, Any], options: ReadOptions
) -> bool:
    """Whether these options only add to what an earlier reading's gave."""
    earlier = _options_of(store, reading)
    if asdict(earlier) == asdict(options):
        return True
    for old, new in zip(_records(source, earlier), _records(source, options), strict=False):
        if not isinstance(old, Tweet):
            continue
        if not isinstance(new, Tweet) or (old.id or digest(old)) != (new.id or digest(new)):
            return False
        if values(old) != values(new) and (merge(old, new) or values(old) != values(new)):
            return False
    return True


def _options_of(store: Store, reading: dict[str, Any]) -> ReadOptions:
    settings = inputs.settings_of(store, reading["id"])
    names = {option.name for option in fields(ReadOptions)} & settings.keys()
    return ReadOptions(**{name: settings[name] for name in names})


def _records(source: Source, options: ReadOptions) -> Iterator[Record]:
    """A pass of its own over a file, as far as these options get."""
    source = replace(source, encoding=options.encoding, notes=[], columns=[])
    with suppress(InputError):
        yield from read_source(source, choose_format(source, options), options)
