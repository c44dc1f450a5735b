"""What an encoder knows of a word alone: its subwords, shape, cluster and subject vector."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tweetspacy.bundled import MODELS
from tweetspacy.components.encoder.network.spelling import MASKS, spell
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer.kinds import KINDS, kind_of
from tweetspacy.learning.ngrams import Sparse

KIND = "vocabulary"
SHIPPED = MODELS / "encoder"
UNKNOWN = "[UNK]"
CONTINUED = "##"
MOST_PIECES = 12
LONGEST_PIECE = 20
CASES = ("none", "lower", "title", "upper", "mixed")
SHAPES = len(KINDS) * len(CASES)

chunks_of = re.compile(r"[^\W_]+|\S").findall
_FIRST_SHAPE = {kind: number * len(CASES) for number, kind in enumerate(KINDS)}


class Features(NamedTuple):
    """Some words' row numbers. `pieces` has each word's `counts` subwords, end to end."""

    pieces: np.ndarray
    counts: np.ndarray
    shapes: np.ndarray
    clusters: np.ndarray
    """0 for a word in no cluster."""

    def add_up(self, table: np.ndarray, scales: np.ndarray) -> np.ndarray:
        """For each word, the sum of its pieces' rows. A row is stored as int8 with a scale."""
        starts = np.zeros(len(self.counts) + 1, np.int64)
        self.counts.cumsum(out=starts[1:])
        own = scales.take(self.pieces).astype(np.float32, copy=False)
        return Sparse(starts, self.pieces, own, len(table)).dot(table)


class Vocabulary:
    """Subwords as BERT's WordPiece writes them, and Brown clusters under a checksum of the word."""

    def __init__(self, model: ModelFile) -> None:
        self.model = model
        self.pieces = {piece: number for number, piece in enumerate(model.data["pieces"])}

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Vocabulary:
        """The vocabulary in an encoder's folder, or the shipped one."""
        if folder is None or Path(folder) == SHIPPED:
            return _shipped()
        return cls(ModelFile.load(Path(folder) / KIND, KIND))

    def subjects(self, words: Sequence[str]) -> np.ndarray:
        """A vector for each word. Their sum over a tweet points towards its subject."""
        return self.subjects_of(self.features(words))

    def subjects_of(self, features: Features) -> np.ndarray:
        return features.add_up(self.model.arrays["subjects"], self.model.arrays["subject_scales"])

    def features(self, words: Sequence[str]) -> Features:
        """The features of tokens as they are written. Whitespace has no pieces."""
        kinds = list(map(kind_of, words))
        cuts = list(map(self.cut, map(spell, words, kinds, strict=True)))
        known, keys = (
            self.model.arrays["cluster_keys"],
            checksums(map(_base, words, kinds, strict=True)),
        )
        places = np.minimum(known.searchsorted(keys), len(known) - 1)
        return Features(
            np.fromiter(chain.from_iterable(cuts), np.int64),
            np.fromiter(map(len, cuts), np.int64),
            np.fromiter(map(_shape, words, kinds, strict=True), np.int64),
            np.where(known[places] == keys, self.model.arrays["clusters"][places], np.int64(0)),
        )

    def cut(self, spelling: str) -> list[int]:
        """A spelling's subwords, each the longest that fits."""
        text = folded(spelling)
        if (whole := self.pieces.get(text)) is not None:
            return [whole]
        numbers: list[int] = []
        for chunk in chunks_of(text):
            numbers += self._cut_chunk(chunk)
        return numbers[:MOST_PIECES]

    def _cut_chunk(self, rest: str) -> list[int]:
        numbers, pieces = [], self.pieces
        while rest:
            piece = rest[:LONGEST_PIECE]
            while piece not in pieces:
                if not (piece := piece[:-1]):
                    return [self.pieces[UNKNOWN]]
            numbers.append(pieces[piece])
            rest, pieces = rest[len(piece) :], self._continuations
        return numbers

    @cached_property
    def _continuations(self) -> dict[str, int]:
        marked = (piece for piece in self.pieces if piece.startswith(CONTINUED))
        return {piece.removeprefix(CONTINUED): self.pieces[piece] for piece in marked}


def folded(text: str) -> str:
    """Lower case with no accents, unless the text is nothing but accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.lower())
    return "".join(c for c in letters if unicodedata.category(c) != "Mn") or text


def checksums(words: Iterable[str]) -> np.ndarray:
    return np.fromiter((zlib.crc32(word.encode(errors="replace")) for word in words), np.uint32)


def _base(word: str, kind: str) -> str:
    """The form under which a word's cluster is listed."""
    if kind in MASKS:
        return ""
    return (word[1:] if kind == "hashtag" else word).lower().replace("’", "'")


def _shape(word: str, kind: str) -> int:
    if kind in MASKS or word.lower() == word.upper():
        case = "none"
    elif word.islower():
        case = "lower"
    else:
        case = "title" if word.istitle() else "upper" if word.isupper() else "mixed"
    return _FIRST_SHAPE[kind] + CASES.index(case)


@cache
def _shipped() -> Vocabulary:
    return Vocabulary(ModelFile.load(SHIPPED / KIND, KIND))
