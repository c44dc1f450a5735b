"""Authors and the labels of their traits, from PAN folders and tables."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tweetspacy.errors import InputError
from tweetspacy.readers import pan
from tweetspacy.readers.fields import MISSING, NAMES
from tweetspacy.readers.labels import Table, tidy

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


def read_labelled_authors(
    paths: Sequence[Path],
    traits: Sequence[str] = (),
    text: str | None = None,
    author: str | None = None,
    encoding: str | None = None,
) -> list[Author]:
    """The labelled authors, with these traits or with all. `text` and `author` name columns.

    In a table with no author column, each row is an example of its own.
    """
    pan.refuse_parents(paths)
    labeller = _Labeller()
    for path in paths:
        if path.is_dir() and pan.author_files(path):
            labeller.read_folder(path, traits)
        else:
            for file in _tables(path):
                labeller.read_table(Table.read(file, encoding), traits, text, author)
    if not (authors := [found for found in labeller.authors.values() if found.labels]):
        raise InputError(f"Nothing in {', '.join(map(str, paths))} has a label.")
    return authors


def _tables(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if not (tables := [file for file in sorted(path.iterdir()) if _TABLE.fullmatch(file.name)]):
        raise InputError(f"{path} holds no PAN author files and no CSV, TSV or Excel tables.")
    return tables


class _Labeller:
    """Collects authors, giving each label one spelling and each author one label a trait."""

    def __init__(self) -> None:
        self.authors: dict[str, Author] = {}
        self._spellings: dict[tuple[str, str], str] = {}

    def read_folder(self, folder: Path, traits: Sequence[str]) -> None:
        files = pan.author_files(folder)
        for place, name, labels in pan.read_truth(folder):
            if name not in files:
                raise InputError(
                    f"{place}: there is no {name}.xml. Restore it, or remove the line."
                )
            header = Table(folder, [], dict.fromkeys(labels, ()))
            chosen = [header.named(trait, "--trait") for trait in traits] or labels
            author = self._label(name, {trait: labels[trait] for trait in chosen}, place)
            author.tweets = pan.read_documents(files[name])

    def read_table(
        self, table: Table, traits: Sequence[str], text: str | None, author: str | None
    ) -> None:
        text = table.text_column(text, "--text-column")
        author = table.named(author, "--author-column") if author else table.find(NAMES["author"])
        others = {"", text, author, *table.every(n for part in _NOT_TRAITS for n in NAMES[part])}
        chosen = [table.named(trait, "--trait") for trait in traits]
        if not (chosen := chosen or [name for name in table.columns if name not in others]):
            raise table.lacks("trait column", "--trait")
        for row, tweet in enumerate(table.columns[text]):
            place = table.place(row)
            if name := table.columns[author][row].strip() if author else place:
                labels = {trait: table.columns[trait][row] for trait in chosen}
                self._label(name, labels, place).tweets.append(tweet)
            elif tweet.strip():
                raise InputError(f"{place}: the {author} cell is empty. Fill it in on every row.")

    def _label(self, name: str, labels: Mapping[str, str], place: str) -> Author:
        author = self.authors.setdefault(name.casefold(), Author(name))
        for column, cell in labels.items():
            trait, given = re.sub(r"[\s-]+", "_", column.casefold()), tidy(cell)
            if given not in MISSING and given.casefold() != "unknown":
                label = self._spellings.setdefault((trait, given.casefold()), given)
                if author.labels.setdefault(trait, label) != label:
                    raise InputError(
                        f"{place}: {name!r} has {trait} {label!r} here and "
                        f"{author.labels[trait]!r} earlier. Mend the label or, if {trait} is not "
                        "a trait of authors, name those that are with --trait."
                    )
        return author
