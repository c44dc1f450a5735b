"""Text to token strings: split at whitespace, then divide each distinct chunk once."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import regex

from tweetspacy.components.caches import Memo
from tweetspacy.components.tokenizer import english, patterns

_FUSED = {word.replace("|", ""): word.index("|") for word in english.FUSED}
_CLITIC = regex.compile(rf"(?ir)(?<=.)(?:n[{patterns.APOSTROPHES}]t|{patterns.CLITIC})\Z", regex.V1)
_SURROGATE = regex.compile("[\ud800-\udfff]")


def encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which neither spaCy nor SQLite can hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


class Splitter:
    """Divides chunks, which are runs of text with no whitespace."""

    def __init__(
        self, emoticons: Iterable[str] = (), exceptions: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        p = patterns
        self._scan = regex.compile(
            f"{p.URL}|{p.EMAIL}|{p.EMOJI}|{p.MENTION}|{p.HASHTAG}|{p.CASHTAG}|{p.EMOTICON}"
            f"|{p.ABBREVIATION}|{p.QUANTITY}|{p.CLITIC}|(?P<word>{p.WORD})|{p.PUNCTUATION}"
            f"|{p.ENTITY}|.",
            regex.V1 | regex.DOTALL,
        ).finditer

    def split(self, chunk: str) -> tuple[str, ...]:
        """The tokens of a chunk. Joined, they are the chunk."""
        if chunk.isascii() and chunk.isalpha():
            return _split_word(chunk)
        tokens: list[str] = []
        for found in self._scan(encodable(chunk)):
            if found.lastgroup == "word":
                tokens += _split_word(found[0])
            else:
                tokens.append(found[0])
        return tuple(tokens)


def _split_word(word: str) -> tuple[str, ...]:
    if cut := _FUSED.get(word.lower()):
        return word[:cut], word[cut:]
    clitics: list[str] = []
    while not word.isalnum() and len(clitics) < 3 and (found := _CLITIC.match(word)):
        word = word[: found.start()]
        clitics.insert(0, found[0])
    return word, *clitics


_chunks = Memo(Splitter().split)


def tokenize(text: str) -> list[str]:
    """The tokens of a text, without its whitespace."""
    return list(chain.from_iterable(map(_chunks.__getitem__, text.split())))
