"""Text to token strings: cut it at whitespace, then divide each distinct chunk once."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise

import regex

from tweetspacy.components.tokenizer import english, patterns
from tweetspacy.errors import ConfigError
from tweetspacy.text import handles

CACHED_CHUNKS = 200_000
NAMED_KINDS = {
    "url": handles.LINK,
    "email": handles.EMAIL,
    "emoji": patterns.EMOJI,
    "mention": handles.HANDLE,
    "hashtag": patterns.HASHTAG,
    "cashtag": patterns.CASHTAG,
    "emoticon": patterns.EMOTICON,
}

_FUSED = {word.replace("|", ""): word.index("|") for word in english.FUSED}
_CLITIC = re.compile(
    rf"(?i)(?:n[{patterns.APOSTROPHES}]t|[{patterns.APOSTROPHES}](?:[smd]|[rv]e|ll|em))\Z"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_FALSE_LETTERS = frozenset("ℹʼ")  # An emoji and an apostrophe, which Unicode calls letters.
_UNUSUAL = frozenset((*english.ABBREVIATIONS, *_FUSED, "re", "ve", "ll", "em"))
# Most new chunks have one of these shapes, and need none of the scanner's many alternatives.
_COMMON = re.compile(
    r"""(["(“‘]?)(?:([A-Za-z][a-zß-öø-ÿ]+|[A-Z]{3,})"""
    r"|(#[A-Za-z]\w*|@\w+|https?://t\.co/[A-Za-z0-9]+|\d\d+"
    r"|https?://(?!t\.co/|.*(?:http|pic\.))(?:[.?]?[\w/=%+~\-]++)++))(['’]s)?"
    r"""(?:([.!?…]+|[,:;])|([)"”])([.,]?))?""",
    re.ASCII,
).fullmatch


@cache
def scanner(first: str = "") -> regex.Pattern[str]:
    """The pattern of one token. Its last group names the kind, where that is plain."""
    choices = [
        first,
        *(f"(?P<{kind}>{pattern})" for kind, pattern in NAMED_KINDS.items()),
        patterns.ABBREVIATION,
        patterns.NUMBER,
        patterns.CLITIC,
        f"(?P<word>{patterns.WORD})",
        patterns.PUNCTUATION,
        patterns.ENTITY,
        patterns.OTHER,
    ]
    # Full case folding is slow, and no pattern needs it.
    return regex.compile(f"(?V1s-f){'|'.join(filter(None, choices))}")


class Splitter:
    """Divides chunks, which are runs of text with no whitespace.

    `emoticons` are kept whole. Each of `exceptions` lists the tokens of the string that they
    spell, in any letter case. Each of `cases` does so in its own letter case only.
    """

    def __init__(
        self,
        emoticons: Iterable[str] = (),
        exceptions: Iterable[Sequence[str]] = (),
        cases: Iterable[Sequence[str]] = (),
    ) -> None:
        exceptions = list(exceptions)
        if any(isinstance(given, str) for given in (emoticons, *exceptions)):
            raise ConfigError(
                'Give the tokenizer lists, as in emoticons = ["orz"] and '
                'exceptions = [["wi-fi"], ["dun", "no"]].'
            )
        self.emoticons = list(emoticons)
        self.exceptions = [list(tokens) for tokens in exceptions]
        exact = [*([emoticon] for emoticon in self.emoticons), *cases]
        rules = [*self.exceptions, *exact]
        for tokens in rules:
            if not tokens or any(token.split() != [token] for token in tokens):
                raise ConfigError(
                    f"The tokenizer's exceptions cannot have {tokens!r}. Give one or "
                    "more tokens, none of them empty or holding whitespace."
                )
        self._cuts = {"".join(tokens).lower(): _cuts(tokens) for tokens in self.exceptions}
        self._exact_cuts = {"".join(tokens): _cuts(tokens) for tokens in exact}
        self._own = ""
        if rules:
            listed = [patterns.any_of(self._exact_cuts)] if exact else []
            listed += [f"(?i:{patterns.any_of(map(''.join, self.exceptions))})"] * bool(exceptions)
            outside_word = f"(?!(?<={patterns.ALNUM}){patterns.ALNUM})"
            self._own = f"(?P<own>{outside_word}(?:{'|'.join(listed)}){outside_word})"

    def split(self, chunk: str) -> tuple[str, ...]:
        """The tokens of a chunk. Joined, they are the chunk."""
        if self._own:
            return self.scan(chunk)
        if chunk.isalpha() and (chunk.isascii() or _FALSE_LETTERS.isdisjoint(chunk)):
            return self.split_word(chunk) if chunk.lower() in _FUSED else (chunk,)
        if (found := _COMMON(chunk)) and (found[3] or found[2].lower() not in _UNUSUAL):
            return tuple(filter(None, found.groups()))
        return self.scan(chunk)

    def split_word(self, word: str) -> tuple[str, ...]:
        """A word and its clitics."""
        return _split_word(word)

    def scan(self, chunk: str) -> tuple[str, ...]:
        """`split` with no short cuts."""
        tokens: list[str] = []
        for found in scanner(self._own).finditer(encodable(chunk)):
            token, kind = found[0], found.lastgroup
            if kind == "word":
                tokens += self.split_word(token)
            elif kind == "own":
                inner = self._exact_cuts.get(token, self._cuts.get(token.lower(), ()))
                cuts = (0, *inner, len(token))
                tokens += (token[start:end] for start, end in pairwise(cuts))
            else:
                tokens.append(token)
        return tuple(tokens)


def _cuts(tokens: Sequence[str]) -> Sequence[int]:
    return list(accumulate(map(len, tokens[:-1])))


def encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which neither spaCy nor SQLite can hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _split_word(word: str) -> tuple[str, ...]:
    if cut := _FUSED.get(word.lower()):
        return word[:cut], word[cut:]
    clitics: list[str] = []
    while len(clitics) < 3 and (found := _CLITIC.search(word, max(1, len(word) - 3))):
        word = word[: found.start()]
        clitics.insert(0, found[0])
    return word, *clitics


_split = lru_cache(CACHED_CHUNKS)(Splitter().split)


def tokenize(text: str) -> list[str]:
    """The tokens of a text, without its whitespace."""
    return list(chain.from_iterable(map(_split, text.split())))
