"""Read annotated sentences from CoNLL-U and `.spacy` files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from sys import intern
from typing import TYPE_CHECKING, Any

from tweetspacy.errors import InputError
from tweetspacy.readers.textfile import numbered_lines

if TYPE_CHECKING:
    from spacy.tokens import Doc

SUFFIXES = (".conllu", ".conllu.gz", ".spacy")
_TEXT = re.compile(r"#\s*text\s*=\s?(.*)")
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")


@dataclass
class Sentence:
    """A sentence or tweet. Each list has an entry for each word; a missing value is ``""``."""

    text: str = ""
    origin: str = ""
    """Where it starts, for messages: `train.conllu, line 12`."""
    words: list[str] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    upos: list[str] = field(default_factory=list)
    xpos: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)
    misc: list[str] = field(default_factory=list)

    @classmethod
    def from_doc(cls, doc: "Doc", origin: str = "") -> "Sentence":
        """The annotations of a Doc, without its whitespace tokens."""
        tokens = [token for token in doc if not token.text.isspace()]
        return cls(
            text=doc.text,
            origin=origin,
            words=[token.text for token in tokens],
            spaces=[
                bool(token.whitespace_) or (token.i + 1 < len(doc) and token.nbor().text.isspace())
                for token in tokens
            ],
            lemmas=[token.lemma_ for token in tokens],
            upos=[token.pos_ for token in tokens],
            xpos=[token.tag_ for token in tokens],
            feats=[str(token.morph) for token in tokens],
            misc=[""] * len(tokens),
        )


def read_treebank(paths: str | Path | Iterable[str | Path]) -> list[Sentence]:
    """The sentences of files, and of the treebank files in folders."""
    sentences: list[Sentence] = []
    for given in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        files = [given]
        if given.is_dir():
            files = sorted(p for p in given.rglob("*") if p.name.lower().endswith(SUFFIXES))
        before = len(sentences)
        for path in files:
            sentences += _read_docbin(path) if path.suffix == ".spacy" else _read_conllu(path)
        if len(sentences) == before:
            raise InputError(f"{given} holds no sentences. Give {', '.join(SUFFIXES)} files.")
    return sentences


def read_blocks(path: str | Path) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines of a file, in the groups that blank lines set apart."""
    block: list[tuple[int, str]] = []
    for number, line in numbered_lines(path):
        if line.strip():
            block.append((number, line))
        elif block:
            yield block
            block = []
    if block:
        yield block


def _read_conllu(path: Path) -> Iterator[Sentence]:
    for block in read_blocks(path):
        sentence = _parse(block, path)
        if sentence.words:
            yield sentence


def _parse(block: list[tuple[int, str]], path: Path) -> Sentence:
    sentence = Sentence(origin=f"{path}, line {block[0][0]}")
    # A multiword token such as `don't` has a line of its own, which holds its spacing.
    joined_until, joined_misc = 0, ""
    for number, line in block:
        if line.startswith("#"):
            if text := _TEXT.match(line):
                sentence.text = text[1].strip()
            continue
        if not (read := _read_line(line)):
            columns = len(line.rstrip().split("\t"))
            raise InputError(
                f"{path}, line {number}: {line[:60]!r} is not CoNLL-U. A word's line has ten "
                f"tab-separated columns, starting with its number and form; found {columns}."
            )
        position, mark, last, word, lemma, upos, xpos, feats, misc = read
        if mark == "-":
            joined_until, joined_misc = int(last), misc
        if mark:
            continue
        if position != len(sentence.words) + 1:
            raise InputError(
                f"{path}, line {number}: word {position} comes where word "
                f"{len(sentence.words) + 1} should. Put a blank line between sentences."
            )
        spacing = joined_misc if position == joined_until else misc
        sentence.words.append(word)
        sentence.spaces.append(position >= joined_until and "SpaceAfter=No" not in spacing)
        sentence.lemmas.append(lemma)
        sentence.upos.append(upos)
        sentence.xpos.append(xpos)
        sentence.feats.append(feats)
        sentence.misc.append(misc)
    if not sentence.text:
        pairs = zip(sentence.words, sentence.spaces, strict=True)
        sentence.text = "".join(word + " " * space for word, space in pairs).rstrip()
    return sentence


@lru_cache(50_000)
def _read_line(line: str) -> tuple[Any, ...] | None:
    """The three parts of a line's id, and the columns in use. Equal values share one string."""
    fields = [intern(value.strip(" ")) for value in line.rstrip().split("\t")]
    if len(fields) != 10 or not fields[1] or not (found := _ID.fullmatch(fields[0])):
        return None
    values = ["" if value == "_" else value for value in (*fields[2:6], fields[9])]
    return int(found[1]), found[2], found[3], fields[1], *values


def _read_docbin(path: Path) -> Iterator[Sentence]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        docs = list(DocBin().from_disk(path).get_docs(Vocab()))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not a spaCy DocBin. Write it with `spacy convert`.") from error
    for number, doc in enumerate(docs, 1):
        sentence = Sentence.from_doc(doc, f"{path}, document {number}")
        if sentence.words:
            yield sentence
