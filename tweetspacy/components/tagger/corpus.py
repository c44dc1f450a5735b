"""Tagged sentences as the estimators take them."""

from collections.abc import Sequence
from dataclasses import dataclass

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
        cls, main: Sequence[Sentence], extra: Sequence[Sentence], column: str | None
    ) -> "Corpus":
        column = choose_column(main, column)
        main = [sentence for sentence in main if sentence.words]
        if not main:
            raise InputError("There are no tagged sentences to train on.")
        tagged = [labels_of(sentence, column) for sentence in main]
        labels = sorted({label for sentence in tagged for label in sentence})
        if len(labels) > MAX_TAGS:
            raise InputError(
                f"The {column.upper()} column has {len(labels):,} distinct tags, and the limit is "
                f"{MAX_TAGS}. Check that it holds part-of-speech tags."
            )
        numbers = {label: number for number, label in enumerate(labels)}
        sentences = list(main)
        for sentence in extra:
            found = labels_of(sentence, column)
            if found and all(label in numbers for label in found):
                sentences.append(sentence)
                tagged.append(found)
        if extra and len(sentences) == len(main):
            raise InputError(
                f"{extra[0].origin}: no extra sentence keeps to the main data's tags. "
                "Give extra data with the same tag set."
            )
        texts: dict[str, int] = {}
        words = [texts.setdefault(word, len(texts)) for one in sentences for word in one.words]
        gold = [numbers[label] for sentence in tagged for label in sentence]
        offsets = np.cumsum([0, *map(len, tagged)])
        return cls(labels, list(texts), np.array(words), np.array(gold), offsets, len(main))
