"""Read annotated sentences: CoNLL-U, BIO, MultiLexNorm's `.norm`, and `.spacy` files."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from sys import intern
from typing import TYPE_CHECKING, Any, NamedTuple

from tweetspacy.errors import InputError
from tweetspacy.readers.textfile import numbered_lines

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

SUFFIXES = (".conllu", ".conllu.gz", ".spacy")
_BIO_SUFFIXES = (".bio", ".bio.gz", ".conll", ".iob", ".spacy")
_TEXT = re.compile(r"#\s*text\s*=\s?(.*)")
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")

Paths = str | Path | Iterable[str | Path]


class Entity(NamedTuple):
    """The words from `start` up to `end`."""

    start: int
    end: int
    label: str


@dataclass
class Sentence:
    """A sentence or tweet. A column that its file has gives each word a value, or else ``""``."""

    text: str = ""
    origin: str = ""
    """Where it starts, for messages: `train.conllu, line 12`."""
    words: list[str] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    upos: list[str] = field(default_factory=list)
    xpos: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)
    misc: list[str] = field(default_factory=list)
    norms: list[str | None] = field(default_factory=list)
    """Empty where a word was merged into the one before, and None where it is unknown."""
    entities: list[Entity] = field(default_factory=list)
    starts: list[int] = field(default_factory=lambda: [0])
    """The first word of each of a tweet's utterances."""

    @classmethod
    def from_doc(cls, doc: "Doc", origin: str = "") -> Sentence:
        """The annotations of a Doc, without its whitespace tokens."""
        tokens = [token for token in doc if not token.text.isspace()]
        place = partial(bisect_left, [token.i for token in tokens])
        starts = {place(token.i) for token in doc if token.is_sent_start} - {len(tokens)}
        return cls(
            entities=[Entity(place(ent.start), place(ent.end), ent.label_) for ent in doc.ents],
            starts=sorted(starts | {0}),
            text=doc.text,
            origin=origin,
            words=[token.text for token in tokens],
            spaces=[
                bool(token.whitespace_) or (token.i + 1 < len(doc) and token.nbor().text.isspace())
                for token in tokens
            ],
            upos=[token.pos_ for token in tokens],
            xpos=[token.tag_ for token in tokens],
            feats=[str(token.morph) for token in tokens],
            misc=[""] * len(tokens),
        )


def read_treebank(paths: Paths) -> list[Sentence]:
    """The sentences of CoNLL-U and `.spacy` files, and of those in folders."""
    return list(stream_treebank(paths))


def stream_treebank(paths: Paths) -> Iterator[Sentence]:
    """`read_treebank`, a sentence at a time."""
    return _read_all(paths, _read_conllu, SUFFIXES, f"{', '.join(SUFFIXES)} files")


def read_entities(paths: Paths) -> list[Sentence]:
    """The texts of BIO files, with a word first on each line and its tag last, or of `.spacy`."""
    texts = list(_read_all(paths, _read_bio, _BIO_SUFFIXES, "a word and its BIO tag on each line"))
    if not any(text.entities for text in texts):
        raise InputError("The data marks no entities. Give a BIO file with B- and I- tags.")
    return texts


def read_norms(paths: Paths) -> list[Sentence]:
    """The tweets of `.norm` files."""
    wanted = "a word, a tab and its norm on each line, with a blank line after each tweet"
    return list(_read_all(paths, _read_norms, (".norm",), f".norm files: {wanted}"))


def as_docs(sentences: Iterable[Sentence], vocab: "Vocab") -> Iterator["Doc"]:
    """Docs with the sentences' words and spaces, and none of their annotations."""
    from spacy.tokens import Doc

    return (Doc(vocab, sentence.words, sentence.spaces) for sentence in sentences)


def _read_all(
    paths: Paths, read: Callable[[Path], Iterable[Sentence]], suffixes: tuple[str, ...], wanted: str
) -> Iterator[Sentence]:
    for given in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        files = [given]
        if given.is_dir():
            files = sorted(p for p in given.rglob("*") if p.name.lower().endswith(suffixes))
        is_empty = True
        for path in files:
            is_docbin = path.suffix == ".spacy" and ".spacy" in suffixes
            for sentence in _read_docbin(path) if is_docbin else read(path):
                if sentence.words:
                    is_empty = False
                    yield sentence
        if is_empty:
            raise InputError(f"{given} holds no sentences. Give {wanted}.")


def _blocks(path: str | Path) -> Iterator[list[tuple[int, str]]]:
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
    return (_parse(block, path) for block in _blocks(path))


def _parse(block: list[tuple[int, str]], path: Path) -> Sentence:
    sentence = Sentence(origin=f"{path}, line {block[0][0]}")
    # A multiword token such as `don't` has a line of its own, which holds its spacing.
    joined_until, joined_misc = 0, ""
    heads: list[int] = []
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
        position, mark, last, word, upos, xpos, feats, head, misc = read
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
        sentence.upos.append(upos)
        sentence.xpos.append(xpos)
        sentence.feats.append(feats)
        sentence.misc.append(misc)
        heads.append(int(head) - 1 if head.isdecimal() else -2)
    if heads.count(-1) > 1:
        sentence.starts = _utterances(heads)
    if not sentence.text:
        pairs = zip(sentence.words, sentence.spaces, strict=True)
        sentence.text = "".join(word + " " * space for word, space in pairs).rstrip()
    return sentence


def _utterances(heads: list[int]) -> list[int]:
    """The first word under each root. Tweebank gives a tweet a root for each utterance."""
    first: dict[int, int] = {}
    for word in range(len(heads)):
        root, climbed = word, set()
        while 0 <= heads[root] < len(heads) and root not in climbed:
            climbed.add(root)
            root = heads[root]
        first.setdefault(root, word)
    return sorted({0, *(word for root, word in first.items() if heads[root] == -1)})


@lru_cache(50_000)
def _read_line(line: str) -> tuple[Any, ...] | None:
    """The three parts of a line's id, and the columns in use. Equal values share one string."""
    fields = [intern(value.strip(" ")) for value in line.rstrip().split("\t")]
    if len(fields) != 10 or not fields[1] or not (found := _ID.fullmatch(fields[0])):
        return None
    values = ["" if value == "_" else value for value in (*fields[3:7], fields[9])]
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
        yield Sentence.from_doc(doc, f"{path}, document {number}")


def _read_norms(path: Path) -> Iterator[Sentence]:
    for block in _blocks(path):
        tweet = Sentence(spaces=[True] * len(block))
        for number, line in block:
            fields = [intern(" ".join(field.split())) for field in line.split("\t")]
            if len(fields) < 2 or any(fields[2:]) or not fields[0]:
                raise InputError(
                    f"{path}, line {number}: {line[:60]!r} is not a word, a tab and its norm."
                )
            tweet.words.append(fields[0])
            tweet.norms.append(fields[1])
        yield tweet


def _read_bio(path: Path) -> Iterator[Sentence]:
    for block in _blocks(path):
        text, previous = Sentence(origin=f"{path}, line {block[0][0]}"), "O"
        for number, line in block:
            word, *rest = line.strip().split("\t") if "\t" in line.strip() else line.split()
            if word == "-DOCSTART-":
                continue
            if not rest or not (rest[-1] == "O" or rest[-1].startswith(("B-", "I-"))):
                raise InputError(
                    f"{path}, line {number}: {line[:60]!r} is not in BIO format. "
                    "Start the line with a word and end it with O, B-TYPE or I-TYPE."
                )
            tag, place = rest[-1], len(text.words)
            if tag != "O":
                continues = tag[0] == "I" and tag[1:] == previous[1:]
                start = text.entities.pop().start if continues else place
                text.entities.append(Entity(start, place + 1, tag[2:]))
            text.words.append(intern(word))
            text.spaces.append(True)
            previous = tag
        yield text
