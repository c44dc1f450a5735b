"""Gather each author's tweets, from PAN folders, labelled tables, exports or the store."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from tweetspacy.components.profile.labels import UNKNOWN
from tweetspacy.corpus.annotator import NO_LANGUAGE
from tweetspacy.errors import InputError, unknown
from tweetspacy.readers import ReadOptions, pan, read_table, read_tweets
from tweetspacy.readers.fields import MISSING, NAMES
from tweetspacy.readers.names import fold
from tweetspacy.records import Tweet

_SQLITE = b"SQLite format 3\0"
_TABLE = re.compile(r"[^.~].*\.(csv|tsv|xlsx)(\.gz)?", re.IGNORECASE)
_NOT_TRAITS = ("text", "author", "id", "date", "source", "link")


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
            "Name the column with --author-column."
        )


def read_labelled(
    paths: Sequence[Path], traits: Sequence[str] = (), options: ReadOptions | None = None
) -> list[Author]:
    """The labelled authors of PAN folders and tables, with these traits or with all.

    In a table with no author column, each row is an example of its own.
    """
    _refuse_parents(paths)
    labeller = _Labeller()
    for path in paths:
        if path.is_dir() and pan.author_files(path):
            _read_folder(path, traits, labeller)
        else:
            for table in _tables(path):
                _read_table(table, traits, options or ReadOptions(), labeller)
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


def _tables(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if not (tables := [file for file in sorted(path.iterdir()) if _TABLE.fullmatch(file.name)]):
        raise InputError(f"{path} holds no PAN author files and no CSV, TSV or Excel tables.")
    return tables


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
        for column, cell in labels.items():
            trait, given = re.sub(r"[\s-]+", "_", column.casefold()), cell.strip()
            key = unicodedata.normalize("NFKC", given).casefold().rstrip(".")
            if given not in MISSING and key != UNKNOWN:
                label = self._spellings.setdefault((trait, key), given)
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
    path: Path, traits: Sequence[str], options: ReadOptions, labeller: _Labeller
) -> None:
    layout = None
    for line, row in read_table(path, encoding=options.encoding):
        text, author, chosen = layout = layout or _layout(row, path, traits, options.columns)
        place = f"{path}, line {line}"
        if name := row[author].strip() if author else place:
            labels = {trait: row[trait] for trait in chosen}
            labeller.label(name, labels, place).tweets.append(row[text])
        elif row[text].strip():
            raise InputError(f"{place}: the {author} cell is empty. Fill it in on every row.")


def _layout(
    row: Mapping[str, str], path: Path, traits: Sequence[str], given: Mapping[str, str]
) -> tuple[str, str | None, list[str]]:
    """The text column, the author column if there is one, and the traits' columns."""
    folded = {fold(name): name for name in row}

    def known(part: str) -> list[str]:
        return [folded[key] for key in map(fold, NAMES[part]) if key in folded]

    text, author = (
        _column(row, given[part], path) if part in given else next(iter(known(part)), None)
        for part in ("text", "author")
    )
    others = {"", text, author, *(name for part in _NOT_TRAITS for name in known(part))}
    chosen = [_column(row, trait, path) for trait in traits] or [n for n in row if n not in others]
    if text is None or not chosen:
        missing, option = ("text", "--text-column") if text is None else ("trait", "--trait")
        raise InputError(
            f"{path} has no {missing} column. Name one with {option}, from: {', '.join(row)}."
        )
    return text, author, chosen


def _column(row: Mapping[str, str], name: str, path: Path) -> str:
    for column in row:
        if fold(column) == fold(name):
            return column
    raise InputError(f"{path}: {unknown('column', name, row)}")
