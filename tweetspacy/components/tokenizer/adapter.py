"""The tokenizer as spaCy calls it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc
from spacy.vocab import Vocab

from tweetspacy.components.base import Saved
from tweetspacy.components.tokenizer import register_extensions, tokenize

_PIECES = re.compile(r"(\S+)( ?)|(\s+)")


class TweetTokenizer(Saved):
    kind = "tokenizer"

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        register_extensions()

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        for chunk, space, gap in _PIECES.findall(text):
            tokens = tokenize(chunk) or [gap]
            words += tokens
            spaces += [False] * len(tokens)
            spaces[-1] = bool(space)
        return Doc(self.vocab, words, spaces)

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab,)
