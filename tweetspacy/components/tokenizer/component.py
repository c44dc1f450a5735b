"""The tokenizer as spaCy calls it."""

import gc
import re
import struct
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import compress, count
from operator import iadd
from pathlib import Path
from typing import Any, Self

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from tweetspacy.components.base import Saved
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.caches import Memo
from tweetspacy.components.hashtags.segmenter import OwnSegmenter
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer.extensions import register_extensions
from tweetspacy.components.tokenizer.kinds import kind_of
from tweetspacy.components.tokenizer.languages import splitter_for
from tweetspacy.components.tokenizer.lexemes import quicken
from tweetspacy.components.tokenizer.norms import Case, Norms, as_case, language_cases
from tweetspacy.errors import ConfigError

# As in spaCy, one space after a token belongs to it, and other whitespace is a token.
_OWNED_SPACE = re.compile(r" (?<=\S )")
_RUNS = re.compile(r"\s+|\S+")
_TOKEN = struct.Struct("QQQ")  # Its text, whether a space follows, and its special norm or 0.


def _pieces(text: str) -> list[str]:
    """The text, cut at each space that belongs to a token."""
    if text.isprintable() and "  " not in text and text[:1] != " ":
        return text.split(" ")
    return _OWNED_SPACE.split(text)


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
        self._use(emoticons, exceptions, [])
        self._hashtags = OwnSegmenter(hashtag_model)
        quicken(vocab)
        register_extensions()

    def _use(
        self, emoticons: Iterable[str], exceptions: Iterable[Sequence[str]], cases: list[Case]
    ) -> None:
        texts = [[text for text, _ in case] for case in cases]
        self._splitter = splitter_for(self.vocab.lang, emoticons, exceptions, texts)
        self._cases = cases
        self._norms = Norms([*language_cases(self.vocab.lang), *cases])
        self._as_strings, self._as_hashes = Memo(self._read), Memo(self._pack)

    def add_special_case(self, string: str, substrings: Iterable[Mapping[Any, str]]) -> None:
        """As in spaCy: divide `string` into these tokens, each with `ORTH` and perhaps `NORM`."""
        case = as_case(substrings)
        if "".join(text for text, _ in case) != string:
            raise ConfigError(f"The ORTH values of a special case must spell {string!r}.")
        self._use(self._splitter.emoticons, self._splitter.exceptions, [*self._cases, case])

    def __call__(self, text: str) -> Doc:
        pieces = _pieces(text)
        flat: Any
        # A Doc is built faster from hashes, but those made in a memory zone vanish with it.
        if self.vocab.in_memory_zone:  # type: ignore[attr-defined]
            flat = reduce(iadd, map(self._as_strings.__getitem__, pieces), [])
        else:
            flat = array("Q", b"".join(map(self._as_hashes.__getitem__, pieces)))
        if pieces[-1]:
            flat[-2] = False
        doc, norms = Doc(self.vocab, flat[::3], flat[1::3]), flat[2::3]
        for at in compress(count(), norms):
            norm = norms[at]
            doc[at].norm_ = norm if isinstance(norm, str) else self.vocab.strings[norm]
        if self._splitter.emoticons:
            doc._.own_emoticons = [face for face in self._splitter.emoticons if face in text]
        if segmenter := self._hashtags.get():
            tags = (token.text for token in doc if kind_of(token.text) == "hashtag")
            doc._.own_hashtag_words = {tag: list(segmenter.split(tag)) for tag in tags}
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def batch(self, texts: Sequence[str]) -> Batch:
        """The texts' tokens, with no Docs unless a memory zone is open."""
        if self.vocab.in_memory_zone:  # type: ignore[attr-defined]
            return Batch(list(map(self, texts)))
        packed = [b"".join(map(self._as_hashes.__getitem__, _pieces(text))) for text in texts]
        tokens = np.frombuffer(bytearray().join(packed), np.uint64).reshape(-1, 3)
        lengths = (len(own) // _TOKEN.size for own in packed)
        batch = Batch.from_tokens(self.vocab, texts, lengths, tokens[:, :2], self, tokens[:, 2])
        for text, end in zip(texts, batch.bounds[1:], strict=True):
            if text and not _OWNED_SPACE.match(text, len(text) - 1):
                tokens[end - 1, 1] = False
        return batch

    def _read(self, piece: str) -> tuple[Any, ...]:
        """For a piece that a space follows: the three values of `_TOKEN` for each token."""
        split = self._splitter.split
        tokens: Sequence[str]
        if piece.isalnum() or (piece.isprintable() and piece[:1] != " "):
            tokens = split(piece)
        else:
            runs = _RUNS.findall(piece)
            tokens = [token for run in runs for token in ([run] if run.isspace() else split(run))]
        norms = self._norms.of(tokens)
        if len(tokens) == 1:
            return tokens[0], True, norms[0]
        flat: list[Any] = [False] * (3 * len(tokens))
        if tokens:
            flat[::3], flat[2::3], flat[-2] = tokens, norms, True
        return tuple(flat)

    def _pack(self, piece: str) -> bytes:
        """`_read` as 64-bit numbers, with a hash for each string."""
        flat, add = self._read(piece), self.vocab.strings.add
        if len(flat) == 3 and not flat[2]:
            return _TOKEN.pack(add(flat[0]), True, 0)
        norms = [add(norm) if norm else 0 for norm in flat[2::3]]
        return b"".join(map(_TOKEN.pack, map(add, flat[::3]), flat[1::3], norms, strict=True))

    def _settings(self) -> dict[str, Any]:
        return {"emoticons": self._splitter.emoticons, "exceptions": self._splitter.exceptions}

    def get_state(self) -> ModelFile:
        data = self._settings() | ({"cases": self._cases} if self._cases else {})
        return ModelFile(self.kind, data, self._hashtags.arrays())

    def set_state(self, state: ModelFile) -> None:
        self._use(state.data["emoticons"], state.data["exceptions"], state.data.get("cases", []))
        self._hashtags = OwnSegmenter.from_arrays(state.arrays)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._enter_configs()
        if Path(path).is_file():  # The pipeline was last saved here with spaCy's own tokenizer.
            Path(path).unlink()
        super().to_disk(path)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._enter_configs()
        return super().to_bytes()

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """A single file holds the rules of spaCy's own tokenizer, which this one replaces."""
        return self if Path(path).is_file() else super().from_disk(path)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        is_spacys = "prefix_search" in srsly.msgpack_loads(data)
        return self if is_spacys else super().from_bytes(data)

    def _enter_configs(self) -> None:
        """Name this tokenizer in the config of any pipeline that it was assigned to.

        `nlp.tokenizer = ...` tells neither the config nor the tokenizer, so a saved pipeline would
        load with the old one. spaCy saves the tokenizer before the config.
        """
        for holder in gc.get_objects():
            if issubclass(type(holder), Language) and vars(holder).get("tokenizer") is self:
                section = holder.config["nlp"]
                if section["tokenizer"].get("@tokenizers", "").startswith("spacy."):
                    section["tokenizer"] = {
                        "@tokenizers": "tweetspacy.Tokenizer.v1",
                        **self._settings(),
                    }

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,), self.get_state()

    __setstate__ = set_state
