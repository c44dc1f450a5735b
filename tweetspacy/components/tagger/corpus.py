"""Tagged sentences as the estimators take them."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from spacy.parts_of_speech import IDS

from tweetspacy.errors import ConfigError, InputError, unknown
from tweetspacy.readers.treebank import Sentence

COLUMNS = ("upos", "xpos")
MAX_TAGS = 500


def choose_column(sentences: Sequence[Sentence], column: str | None) -> str:
    """The column asked for. By default UPOS, or XPOS if the data has no UPOS."""
    if column is None:
        return "upos" if any(any(sentence.upos) for sentence in sentences) else "xpos"
    if column.lower() not in COLUMNS:
        raise ConfigError(unknown("tag column", column, COLUMNS))
    return column.lower()


def labels_of(sentence: Sentence, column: str) -> list[tuple[str, str]]:
    """Each word's tag in that column, and its universal tag if it has one."""
    tags = getattr(sentence, column)
    if "" in tags:
        raise InputError(
            f"{sentence.origin}: the word {sentence.words[tags.index('')]!r} in the sentence that "
            f"starts here has no {column.upper()} tag. Tag it, or choose the other tag column."
        )
    universal = [pos.upper() if pos.upper() in IDS else "" for pos in sentence.upos]
    pairs = zip(tags, universal, strict=True)
    return [((column == "upos" and pos) or tag, pos) for tag, pos in pairs]


@dataclass
class Corpus:
    """The main sentences and then the extra ones, end to end."""

    labels: list[tuple[str, str]]
    texts: list[str]
    """The distinct words."""
    words: np.ndarray
    gold: np.ndarray
    offsets: np.ndarray
    main: int
    """How many of the sentences are main ones."""

    @classmethod
    def build(
        cls, main: Iterable[Sentence], extra: Sequence[Sentence], column: str | None
    ) -> Corpus:
        """`main` is read once, and only its numbers are kept."""
        sentences = (sentence for sentence in main if sentence.words)
        if (first := next(sentences, None)) is None:
            raise InputError("There are no tagged sentences to train on.")
        column = choose_column([first], column)
        texts: dict[str, int] = {}
        numbers: dict[tuple[str, str], int] = {}
        words, gold, offsets = array("i"), array("i"), [0]

        def add(sentence: Sentence, labels: Iterable[tuple[str, str]]) -> None:
            words.extend(texts.setdefault(word, len(texts)) for word in sentence.words)
            gold.extend(numbers.setdefault(label, len(numbers)) for label in labels)
            offsets.append(len(words))

        for sentence in chain([first], sentences):
            add(sentence, labels_of(sentence, column))
        if len(numbers) > MAX_TAGS:
            raise InputError(
                f"The {column.upper()} column has {len(numbers):,} distinct tags, and the limit is "
                f"{MAX_TAGS}. Check that it holds part-of-speech tags."
            )
        size = len(offsets) - 1
        for sentence in extra:
            found = labels_of(sentence, column)
            if found and all(label in numbers for label in found):
                add(sentence, found)
        if extra and len(offsets) - 1 == size:
            raise InputError(
                f"{extra[0].origin}: no extra sentence keeps to the main data's tags. "
                "Give extra data with the same tag set."
            )
        labels = sorted(numbers)
        ranks = np.array([labels.index(label) for label in numbers], np.int32)
        return cls(labels, list(texts), np.asarray(words), ranks[gold], np.array(offsets), size)
