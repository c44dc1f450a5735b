"""The tokenizer as spaCy calls it."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from tweetspacy.components.base import Saved
from tweetspacy.components.batch import TextBatch
from tweetspacy.components.caches import Memo
from tweetspacy.components.hashtags.segmenter import OwnSegmenter
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer.extensions import register_extensions
from tweetspacy.components.tokenizer.kinds import kind_of
from tweetspacy.components.tokenizer.lexemes import quicken
from tweetspacy.components.tokenizer.splitter import Splitter

# As in spaCy, one space after a token belongs to it, and other whitespace is a token.
_OWNED_SPACE = re.compile(r"(?<=\S) ")
_RUNS = re.compile(r"\s+|\S+")


class TweetTokenizer(Saved):
    """Makes Docs whose text is the input."""

    kind = "tokenizer"

    def __init__(
        self,
        vocab: Vocab,
        emoticons: Iterable[str] = (),
        exceptions: Iterable[Sequence[str]] = (),
        hashtag_model: str | None = None,
    ) -> None:
        self.vocab = vocab
        self._use(Splitter(emoticons, exceptions))
        self._hashtags = OwnSegmenter(hashtag_model)
        quicken(vocab)
        register_extensions()

    def _use(self, splitter: Splitter) -> None:
        self._splitter = splitter
        self._pieces = Memo(self._read)

    def __call__(self, text: str) -> Doc:
        flat = self._tokens(text)
        doc = Doc(self.vocab, flat[::2], flat[1::2])
        if self._splitter.emoticons:
            doc._.own_emoticons = [face for face in self._splitter.emoticons if face in text]
        if segmenter := self._hashtags.get():
            tags = (token.text for token in doc if kind_of(token.text) == "hashtag")
            doc._.own_hashtag_words = {tag: list(segmenter.split(tag)) for tag in tags}
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def batch(self, texts: Iterable[str]) -> TextBatch:
        """The texts' tokens, with no Docs. Not for use in a memory zone."""
        flats = list(map(self._tokens, texts))
        tokens = np.frombuffer(array("Q", reduce(iadd, flats, [])), np.uint64)
        return TextBatch(self.vocab, [len(flat) // 2 for flat in flats], tokens)

    def _tokens(self, text: str) -> list[Any]:
        """A token, whether a space follows it, and so on."""
        if text.isprintable() and "  " not in text and text[:1] != " ":
            pieces = text.split(" ")
        else:
            pieces = _OWNED_SPACE.split(text)
        flat: list[Any] = reduce(iadd, map(self._pieces.__getitem__, pieces), [])
        if pieces[-1]:
            flat[-1] = False
        return flat

    def _read(self, piece: str) -> tuple[Any, ...]:
        """`_tokens` of a piece that a space follows."""
        split = self._splitter.split
        tokens: Sequence[str]
        if piece.isalnum() or (piece.isprintable() and piece[:1] != " "):
            tokens = split(piece)
        else:
            runs = _RUNS.findall(piece)
            tokens = [token for run in runs for token in ([run] if run.isspace() else split(run))]
        # A Doc is built faster from hashes, but those made in a memory zone vanish with it.
        in_zone = self.vocab.in_memory_zone  # type: ignore[attr-defined]
        key = str if in_zone else self.vocab.strings.add
        if len(tokens) == 1:
            return key(tokens[0]), True
        flat: list[Any] = [False] * (2 * len(tokens))
        if tokens:
            flat[::2], flat[-1] = map(key, tokens), True
        return tuple(flat)

    def get_state(self) -> ModelFile:
        rules = {"emoticons": self._splitter.emoticons, "exceptions": self._splitter.exceptions}
        return ModelFile(self.kind, rules, self._hashtags.arrays())

    def set_state(self, state: ModelFile) -> None:
        self._use(Splitter(state.data["emoticons"], state.data["exceptions"]))
        self._hashtags = OwnSegmenter.from_arrays(state.arrays)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,), self.get_state()

    __setstate__ = set_state
