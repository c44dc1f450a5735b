"""Gather each author's tweets, from PAN folders, labelled tables, exports or the store."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from tweetspacy.corpus import pan
from tweetspacy.corpus.annotator import NO_LANGUAGE
from tweetspacy.errors import InputError, unknown
from tweetspacy.readers import ReadOptions, read_table, read_tweets
from tweetspacy.records import Tweet

_SQLITE = b"SQLite format 3\0"
_TEXT_COLUMNS = ("text", "tweet", "tweets", "tweet_text", "full_text", "content")
_AUTHOR_COLUMNS = ("author", "author_id", "user", "user_id", "username", "screen_name", "handle")
_NOT_TRAITS = {"", "id", "tweet_id", "date", "created_at", "source", "url"}
_NO_LABEL = ("", "unknown")


@dataclass
class Author:
    """What one author wrote, and their labels by trait where those are known."""

    name: str
    tweets: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """The tweets, one on each line, as `tweet_profile` reads them."""
        return "\n".join(tweet.replace("\n", " ") for tweet in self.tweets)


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
        _refuse_parents(paths)
        authors = _gathered(read_tweets(paths, options), lang)
    found = False
    for author in authors:
        found = True
        yield author
    if not found:
        raise InputError(
            f"No tweet in {', '.join(map(str, paths))} names its author. "
            "A table needs a column such as author or username."
        )


def read_labelled(
    paths: Sequence[Path],
    traits: Sequence[str] = (),
    text: str | None = None,
    author: str | None = None,
) -> list[Author]:
    """The labelled authors of PAN folders and tables. `text` and `author` name a table's columns.

    With no author column, each row is an example of its own.
    """
    _refuse_parents(paths)
    labeller = _Labeller()
    for path in paths:
        if path.is_dir():
            _read_folder(path, traits, labeller)
        else:
            _read_table(path, traits, text, author, labeller)
    if not (authors := [found for found in labeller.authors.values() if found.labels]):
        raise InputError(f"Nothing in {', '.join(map(str, paths))} has a label.")
    return authors


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(_SQLITE)) == _SQLITE


def _refuse_parents(paths: Sequence[Path]) -> None:
    """PAN's archives hold a folder for each language, and no model suits them all."""
    for path in paths:
        if path.is_dir() and not pan.author_files(path):
            inner = [str(sub) for sub in sorted(path.glob("*/")) if pan.author_files(sub)]
            if inner:
                raise InputError(f"{path} holds PAN folders. Choose from: {', '.join(inner)}.")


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


class _Labeller:
    """Collects authors, giving each label one spelling and each author one label a trait."""

    def __init__(self) -> None:
        self.authors: dict[str, Author] = {}
        self._spellings: dict[tuple[str, str], str] = {}

    def label(self, name: str, labels: Mapping[str, str], place: str) -> Author:
        author = self.authors.setdefault(name.casefold(), Author(name))
        for trait, given in labels.items():
            if (key := given.strip().casefold()) not in _NO_LABEL:
                label = self._spellings.setdefault((trait, key), given.strip())
                if author.labels.setdefault(trait, label) != label:
                    raise InputError(
                        f"{place}: {name!r} has {trait} {label!r} here and "
                        f"{author.labels[trait]!r} earlier. Mend the label or, if {trait} is not "
                        "a trait of authors, name those that are with --trait."
                    )
        return author


def _read_folder(folder: Path, traits: Sequence[str], labeller: _Labeller) -> None:
    files = pan.author_files(folder)
    for place, name, labels in pan.read_truth(folder):
        if name not in files:
            raise InputError(f"{place}: there is no {name}.xml. Restore it, or remove the line.")
        chosen = [_column(labels, trait, folder) for trait in traits] or labels
        author = labeller.label(name, {trait: labels[trait] for trait in chosen}, place)
        author.tweets = pan.read_documents(files[name])


def _read_table(
    path: Path, traits: Sequence[str], text: str | None, author: str | None, labeller: _Labeller
) -> None:
    chosen: list[str] = []
    for line, cells in read_table(path):
        row, place = {_key(name): cell for name, cell in cells.items()}, f"{path}, line {line}"
        if not chosen:
            text, author, chosen = _layout(row, path, traits, text, author)
        name = row.get(author, "").strip() if author else place
        tweet, labels = row.get(text or "", ""), {trait: row.get(trait, "") for trait in chosen}
        if name:
            labeller.label(name, labels, place).tweets.append(tweet)
        elif tweet.strip():
            raise InputError(f"{place}: the {author} cell is empty. Fill it in on every row.")


def _layout(
    row: Mapping[str, str], path: Path, traits: Sequence[str], text: str | None, author: str | None
) -> tuple[str, str | None, list[str]]:
    """The text column, the author column if there is one, and the traits' columns."""

    def find(given: str | None, usual: Sequence[str]) -> str | None:
        return _column(row, given, path) if given else next((n for n in usual if n in row), None)

    text, author = find(text, _TEXT_COLUMNS), find(author, _AUTHOR_COLUMNS)
    others = {text, author, *_TEXT_COLUMNS, *_AUTHOR_COLUMNS, *_NOT_TRAITS}
    chosen = [_column(row, trait, path) for trait in traits] or [n for n in row if n not in others]
    if text is None or not chosen:
        missing, option = ("text", "--text") if text is None else ("trait", "--trait")
        raise InputError(
            f"{path} has no {missing} column. Name one with {option}, from: {', '.join(row)}."
        )
    return text, author, chosen


def _key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().casefold())


def _column(row: Mapping[str, str], name: str, path: Path) -> str:
    if _key(name) not in row:
        raise InputError(f"{path}: {unknown('column', name, row)}")
    return _key(name)
