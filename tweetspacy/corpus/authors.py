"""Gather each author's tweets, from PAN folders, exports or the store."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from tweetspacy.errors import InputError
from tweetspacy.readers import ReadOptions, pan, read_tweets
from tweetspacy.readers.authors import Author
from tweetspacy.values.records import NO_LANGUAGE, Tweet

_SQLITE = b"SQLite format 3\0"


def read_authors(
    paths: Sequence[Path], lang: str | None = None, options: ReadOptions | None = None
) -> Iterator[Author]:
    """The authors of PAN folders, of tweet files, or of one database.

    Retweets are someone else's words, and are left out. So are tweets that are marked as being
    in a language other than `lang`, and tweets with no author.
    """
    folders = [pan.author_files(path) for path in paths]
    databases = list(filter(_is_database, paths))
    if (any(folders) and not all(folders)) or (databases and len(paths) > 1):
        raise InputError("Give PAN folders, or tweet files, or one database, and not a mixture.")
    authors: Iterable[Author]
    if all(folders):
        files = (entry for folder in folders for entry in folder.items())
        authors = (Author(name, pan.read_documents(file)) for name, file in files)
    elif databases:
        authors = _stored(databases[0], lang)
    else:
        pan.refuse_parents(paths)
        authors = _gathered(read_tweets(paths, options), lang)
    found = False
    for author in authors:
        found = True
        yield author
    if not found:
        raise InputError(
            f"No tweet in {', '.join(map(str, paths))} names its author. "
            "Name the column with --author-column."
        )


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(_SQLITE)) == _SQLITE


def _is_own(tweet: Tweet, lang: str | None) -> bool:
    return not tweet.is_retweet and (lang is None or tweet.lang in (lang, *NO_LANGUAGE))


def _gathered(tweets: Iterable[Tweet], lang: str | None) -> Iterable[Author]:
    authors: dict[str, Author] = {}
    seen = set()
    for tweet in tweets:
        if tweet.author:
            # Handles ignore case. A spreadsheet may have rounded the ids, so the text counts too.
            author = authors.setdefault(tweet.author.casefold(), Author(tweet.author))
            key = (author.name, tweet.id, tweet.created_at, tweet.text)
            if _is_own(tweet, lang) and key not in seen:
                seen.add(key)
                author.tweets.append(tweet.text)
    return authors.values()


def _stored(path: Path, lang: str | None) -> Iterator[Author]:
    from tweetspacy.store import open_store

    with open_store(path) as store:
        rows = store.db.query(
            "SELECT text, id, author, lang, is_retweet FROM tweets WHERE author != '' "
            "ORDER BY author COLLATE NOCASE, n"
        )
        for _, tweets in groupby((Tweet(**row) for row in rows), _handle):
            yield from _gathered(tweets, lang)


def _handle(tweet: Tweet) -> str:
    return (tweet.author or "").casefold()
