"""What the two tiers share: a folder of weights, and inputs that are cached by word type."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import DTypeLike

from tweetspacy.components.encoder.network.heads import TOKEN_HEADS, TWEET_HEADS
from tweetspacy.components.encoder.network.interface import Strings
from tweetspacy.components.encoder.network.vocabulary import SHIPPED, Vocabulary
from tweetspacy.components.modelfile import ModelFile

if TYPE_CHECKING:
    from tweetspacy.components.base.typetable import TypeTable


class StoredEncoder:
    """An encoder that is read from a folder, once a process."""

    kind: ClassVar[str]
    shipped: ClassVar[Path]
    """The English weights. Those of the other languages are beside them, in `multilingual`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.model = ModelFile.load(folder, self.kind)
        self.vocabulary = Vocabulary.load(folder)
        self.languages: tuple[str, ...] = tuple(self.model.data["languages"])
        every = TWEET_HEADS | TOKEN_HEADS
        self.heads: Mapping[str, Sequence[str]] = self.model.data.get(
            "heads", dict.fromkeys(every, self.languages)
        )
        self.labels: Mapping[str, tuple[str, ...]] = {head: every[head] for head in self.heads}

    def describe(self, words: Sequence[str]) -> Iterable[np.ndarray]:
        """Columns of all that the network needs of each word alone."""
        raise NotImplementedError

    def _type_table(self, *dtypes: DTypeLike, size: int) -> "TypeTable":
        """A cache of `describe`. Its `lookup` takes a column of keys, and their strings."""
        from tweetspacy.components.base.typetable import TypeTable  # It imports spaCy.

        def compute(strings: Strings, keys: list[int]) -> Iterable[np.ndarray]:
            return self.describe([strings[key] for key in keys])

        return TypeTable(compute, *dtypes, size=size)

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Self:
        """The shipped English encoder, or one that a training recipe wrote to a folder."""
        return cls(Path(folder).resolve()) if folder else cls.for_language("en")

    @classmethod
    def for_language(cls, lang: str | None) -> Self:
        """The English encoder, or else the multilingual one, which may lack the language."""
        tier: Callable[[Path], StoredEncoder] = cls
        return _shipped(tier, folder_for(lang, cls.shipped))

    @cached_property
    def checksum(self) -> str:
        digest = hashlib.sha256()
        for model in (self.model, self.vocabulary.model):
            for name in sorted(model.arrays):
                digest.update(np.ascontiguousarray(model.arrays[name]).data)
        return digest.hexdigest()[:16]

    def __reduce__(self) -> tuple[Any, ...]:
        if self.folder.parent == self.shipped.parent:
            return _shipped, (type(self), self.folder)
        return self.load, (self.folder,)


def folder_for(lang: str | None, english: Path = SHIPPED) -> Path:
    """Where a tier keeps its weights for a language, given where it keeps the English ones."""
    return english if lang in (None, "", "xx", "en") else english.with_name("multilingual")


def languages_beside(lang: str) -> list[str]:
    """All that the default encoder for a language knows, read without loading spaCy."""
    return ModelFile.load(folder_for(lang), "encoder").data["languages"]


@cache
def _shipped(tier: Callable[[Path], StoredEncoder], folder: Path) -> Any:
    return tier(folder)
