"""Split a hashtag at its digits, underscores and capitals, then by a word-pair language model."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import regex

from tweetspacy.bundled import MODELS
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer.letters import plain_letters
from tweetspacy.text.slurs import SLURS

KIND = "hashtags"

_NUMBER = r"\d+(?:(?:st|nd|rd|th|(?<=0)s)(?![a-z])|(?:ST|ND|RD|TH)(?![A-Za-z]))?"
# No real tag has a longer run of letters, and the bound keeps the search's tables small.
_ASCII_RUNS = re.compile(rf"[A-Za-z]{{1,280}}|{_NUMBER}").findall
_ANY_RUNS = regex.compile(
    rf"{_NUMBER}|(?:\p{{Lu}}\p{{M}}*+(?!\p{{Ll}})){{1,280}}+|\p{{Lu}}?[\p{{Ll}}\p{{M}}]{{1,280}}+"
    r"|\p{Lo}[\p{Lo}\p{Lm}\p{M}\u200c\u200d]*+"
).findall


class Segmenter:
    """A trained hashtag splitter."""

    def __init__(self, model: ModelFile) -> None:
        self.model = model
        self._table, self._spelling = model.arrays["table"], model.arrays["spelling"]

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Segmenter:
        """The model that `train hashtags` wrote to a folder, or the shipped one."""
        return cls(ModelFile.load(folder, KIND)) if folder else _shipped()

    def split(self, tag: str) -> tuple[str, ...]:
        """The lower-case words of a hashtag, given with or without its `#`."""
        words: list[str] = []
        tag = plain_letters(tag)
        for run in _ASCII_RUNS(tag) if tag.isascii() else _ANY_RUNS(tag):
            words += self._words(run) if run.isascii() and run.isalpha() else [run.lower()]
        return tuple(words)

    def _words(self, letters: str) -> list[str]:
        lengths = _search()(letters.encode(), self._table, self._spelling)
        words, lower, start = [], letters.lower(), 0
        for length in reversed(lengths):
            words.append(lower[start : start + length])
            start += length
        # A wrong cut must not make a slur of the letters of other words.
        return words if SLURS.isdisjoint(words) else [lower]


class OwnSegmenter:
    """A component's `hashtag_model` setting: read on first use, and saved with the component."""

    def __init__(self, folder: str | None = None, segmenter: Segmenter | None = None) -> None:
        self._folder, self._segmenter = folder, segmenter

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> OwnSegmenter:
        return cls(None, Segmenter(ModelFile(KIND, arrays=arrays)) if arrays else None)

    def get(self) -> Segmenter | None:
        """The user's splitter, if there is one."""
        if self._folder and not self._segmenter:
            self._segmenter = Segmenter.load(self._folder)
        return self._segmenter

    def arrays(self) -> dict[str, np.ndarray]:
        return segmenter.model.arrays if (segmenter := self.get()) else {}


@cache
def _search() -> Callable[[bytes, np.ndarray, np.ndarray], list[int]]:
    from tweetspacy.components.hashtags.kernel import search

    return search


@cache
def _shipped() -> Segmenter:
    return Segmenter.load(MODELS / KIND)


@lru_cache(50_000)
def split_hashtag(tag: str) -> tuple[str, ...]:
    """The lower-case words of a hashtag, given with or without its `#`."""
    return _shipped().split(tag)


def split_as_written(tag: str) -> tuple[str, ...]:
    """A hashtag cut only at capitals, digits and underscores, as suits any language."""
    return tuple(run.lower() for run in _ANY_RUNS(plain_letters(tag)))


def hashtag_splitter(lang: str | None) -> Callable[[str], tuple[str, ...]]:
    """The shipped model knows only English words."""
    return split_hashtag if lang in ("en", "xx", "", None) else split_as_written
