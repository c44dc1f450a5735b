"""Choose each file's reader, and finish its tweets: clean text, a language and a country."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace
from unicodedata import is_normalized, normalize

from tweetspacy.errors import InputError, PluginError, TweetspacyError
from tweetspacy.plugins import registry
from tweetspacy.readers.base import (
    ADVERT,
    MAX_TEXT,
    NOTICE,
    PRIVATE,
    DamagedError,
    NotTweetsError,
    Reader,
    ReadOptions,
    Record,
    Source,
)
from tweetspacy.readers.countries import country_of_place, country_of_profile
from tweetspacy.readers.dates import DateColumn
from tweetspacy.readers.fields import PLACEHOLDER, PRIVATE_RECORD
from tweetspacy.readers.language import detect_language, language_code
from tweetspacy.readers.relations import add_from_text
from tweetspacy.readers.sources import Paths, find_sources
from tweetspacy.values.records import Reject, Tweet

_SYNONYMS = {
    "tsv": "csv",
    "jsonl": "json",
    "ndjson": "json",
    "txt": "text",
    "xlsx": "workbook",
    "nodexl": "workbook",
}
_PLACEHOLDER = re.compile(PLACEHOLDER)


def read_tweets(paths: Paths, options: ReadOptions | None = None) -> Iterator[Tweet]:
    """The tweets of files and folders, repeats included. Whatever is left out gives a warning."""
    options = options or ReadOptions()
    any_read = False
    for source in find_sources(paths, options.encoding):
        rejects, first = 0, None
        try:
            for record in read_source(source, choose_format(source, options), options):
                if isinstance(record, Tweet):
                    any_read = True
                    yield record
                elif isinstance(record, Reject):
                    rejects, first = rejects + 1, first or record
        except NotTweetsError as error:
            if source.named:
                raise
            source.notes.append(str(error))
        if first:
            source.notes.append(
                f"{source.name}: {rejects:,} records were left out. The first is at "
                f"{first.position}: {first.reason}."
            )
        for note in dict.fromkeys(source.notes):
            warnings.warn(note, stacklevel=2)
    if not any_read:
        raise InputError("No tweets were found in the input.")


def read_texts(paths: Paths, options: ReadOptions | None = None) -> Iterator[str]:
    """The texts of the tweets. Dates are not read, so their order is never in doubt."""
    options = options or ReadOptions()
    unread = dict.fromkeys(("date", "location", "country"), "")
    texts_only = replace(options, columns={**options.columns, **unread})
    return (tweet.text for tweet in read_tweets(paths, texts_only))


def choose_format(source: Source, options: ReadOptions) -> str:
    """The name of the reader for a file."""
    readers: dict[str, Reader] = registry().all("readers")
    if options.format:
        name = options.format
        name = name if name in registry().claims("readers") else _SYNONYMS.get(name.lower(), name)
        reader = registry().get("readers", name)
        # A folder's README is not in the format that was given for its data.
        if source.named or source.suffix not in (".md", ".html", ".pdf") or reader.accepts(source):
            return name
    else:
        source.head  # noqa: B018 - a file that cannot be opened is not a reader's failure
        for name in sorted(readers, key=lambda name: -readers[name].priority):
            try:
                if readers[name].accepts(source):
                    return name
            except Exception as error:
                source.notes.append(f"The {name} reader failed on {source.name}: {error!r}.")
    if not source.head:
        raise NotTweetsError(f"{source.name} is empty.")
    raise NotTweetsError(
        f"{source.name} is in no known format. Pass --format with one of: "
        f"{', '.join(sorted(readers))}.{registry().failure_hint()}"
    )


def read_source(source: Source, format: str, options: ReadOptions) -> Iterator[Record]:
    """A file's records, with each tweet ready to store."""
    reader: Reader = registry().all("readers")[format]

    def column() -> Iterator[str]:
        with suppress(DamagedError):
            records = reader.read(replace(source, notes=[], columns=[]), options)
            yield from (str(r.created_at) for r in records if isinstance(r, Tweet) and r.created_at)

    # A plugin's reader may give a date in any form.
    dates = DateColumn(column, options.day_first, options.timezone, source.name)
    count, skipped = 0, Counter[str]()
    try:
        for count, record in enumerate(reader.read(source, options), 1):
            if isinstance(record, Tweet) and len(record.text) > MAX_TEXT:
                reason = f"its text is past the limit of {MAX_TEXT:,} characters"
                record = Reject(f"record {count}", reason, record.text)
            if isinstance(record, Reject):
                record = _kept(record, options)
            elif not isinstance(record, Tweet) or _PLACEHOLDER.fullmatch(record.text):
                record = NOTICE if isinstance(record, Tweet) else record
                skipped[record.reason] += 1
            else:
                record.row = record.row or count
                _finish(record, dates)
            yield record
    except DamagedError as error:
        source.notes.append(str(error))
        yield Reject(f"after record {count}", "the file is cut off or damaged", "")
    except TweetspacyError, OSError:
        raise
    except Exception as error:
        raise PluginError(
            f"The {format} reader failed on {source.name} after {count:,} records: {error!r}."
        ) from error
    source.notes.extend(dates.notes())
    private = skipped.pop(PRIVATE.reason, 0)
    if skipped.keys() - {NOTICE.reason, ADVERT.reason}:
        reasons = ", ".join(f"{reason} ({number:,})" for reason, number in skipped.items())
        source.notes.append(f"{source.name}: these records were skipped: {reasons}.")
    if private:
        remedy = "" if options.include_private else " --include-private reads private posts."
        source.notes.append(
            f"{source.name}: {private:,} private posts or direct messages were skipped.{remedy}"
        )


def storable(text: str) -> str:
    """Text without NULs or halves of emoji, which SQLite and spaCy cannot hold."""
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return paired.replace("\0", " ")


def _kept(reject: Reject, options: ReadOptions) -> Reject:
    """A reject as it is stored: cut to the limit, and empty if it may hold a private post."""
    hidden = not options.include_private and re.search(PRIVATE_RECORD, reject.record)
    record = "" if hidden else storable(reject.record[:MAX_TEXT])
    return Reject(reject.position, storable(reject.reason), record)


def _mend(tweet: Tweet) -> None:
    for field in fields(tweet):
        value = getattr(tweet, field.name)
        if isinstance(value, str):
            setattr(tweet, field.name, storable(value))
        elif isinstance(value, tuple):
            setattr(tweet, field.name, tuple(map(storable, value)))
    if tweet.extra:
        tweet.extra = {storable(name): storable(cell) for name, cell in tweet.extra.items()}


def _finish(tweet: Tweet, dates: DateColumn) -> None:
    if tweet.id is not None:
        tweet.id = str(tweet.id)
    if tweet.created_at is not None:
        tweet.created_at = dates.read(str(tweet.created_at).strip(), None, tweet.id)
    add_from_text(tweet)
    written = (
        f"{tweet.text}{tweet.id}{tweet.author}{tweet.source}{tweet.location}{tweet.retweet_of}"
        f"{tweet.quote_of}{tweet.reply_to}{tweet.retweeted_author}{tweet.quoted_author}"
        f"{tweet.reply_to_author}{''.join((*tweet.mentions, *tweet.links, *tweet.replaces))}"
    )
    if tweet.extra:
        cells = " ".join((*tweet.extra, *map(str, tweet.extra.values())))
        if not is_normalized("NFC", cells):  # Or one label would be two.
            tweet.extra = {name: normalize("NFC", cell) for name, cell in tweet.extra.items()}
        written += cells
    try:
        sound = b"\0" not in written.encode()
    except UnicodeEncodeError:
        sound = False
    if not sound:
        _mend(tweet)
    if tweet.lang and (code := language_code(tweet.lang)):
        tweet.lang = code
        tweet.lang_source = "detected" if tweet.lang_source == "detected" else "file"
    else:
        tweet.lang, tweet.lang_source = detect_language(tweet.text), "detected"
    if tweet.country and (code := country_of_place(tweet.country)):
        tweet.country = code
        tweet.country_source = "profile" if tweet.country_source == "profile" else "place"
    else:
        tweet.country = country_of_profile(tweet.location) if tweet.location else None
        tweet.country_source = tweet.country and "profile"
