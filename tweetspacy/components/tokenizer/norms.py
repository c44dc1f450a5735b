"""The norms that spaCy's own tokenizer gives, such as `not` for `n’t`. Stock models read them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from spacy.attrs import NORM, ORTH, SPACY
from spacy.strings import get_string_id
from spacy.util import get_lang_class

from tweetspacy.components.base.batch import Batch
from tweetspacy.lang.folder import folder_of

Case = Sequence[tuple[str, str | None]]
"""The tokens of one string: each one's text, and its norm if it has a special one."""


class Norms:
    """Gives norms to runs of tokens that have no space between them. A later case wins."""

    def __init__(self, cases: Iterable[Case]) -> None:
        self._norms = {
            tuple(get_string_id(text) for text, _ in case): [norm for _, norm in case]
            for case in cases
            if any(norm for _, norm in case)
        }
        self.endings = frozenset(key[-1] for key in self._norms)
        """The hashes of the tokens that end a case."""
        self._longest = max(map(len, self._norms), default=0)

    def find(
        self, orths: Sequence[int], spaces: Sequence[int], ends: Iterable[int], first: int = 0
    ) -> Iterator[tuple[int, str]]:
        """Positions and their norms, for the cases that end at `ends` and start from `first`."""
        for end in ends:
            start = end
            while start > max(first, end + 1 - self._longest) and not spaces[start - 1]:
                start -= 1
            for left in range(start, end + 1):
                if norms := self._norms.get(tuple(orths[left : end + 1])):
                    yield from ((at, norm) for at, norm in enumerate(norms, left) if norm)
                    break

    def apply(self, batch: Batch, column: np.ndarray) -> None:
        """Put the special norms in a batch's NORM column."""
        tokens = batch.read(ORTH, SPACY)
        ends = np.isin(tokens[:, 0], np.fromiter(self.endings, np.uint64)).nonzero()[0]
        orths, spaces = tokens.T.tolist()
        for end, owner in zip(ends.tolist(), batch.owners(ends).tolist(), strict=True):
            for at, norm in self.find(orths, spaces, [end], batch.bounds[owner]):
                column[at] = batch.vocab.strings.add(norm)


def as_case(tokens: Iterable[Mapping[Any, str]]) -> Case:
    """From spaCy's form: a dict a token, with `ORTH` and perhaps `NORM`, as numbers or names."""
    return [
        (token.get(ORTH) or token.get("ORTH", ""), token.get(NORM) or token.get("NORM"))
        for token in tokens
    ]


@cache
def language_cases(lang: str) -> list[Case]:
    """The special cases of spaCy's tokenizer for a language, unless it has a folder of rules."""
    if not lang or folder_of(lang):
        return []
    exceptions = get_lang_class(lang).Defaults.tokenizer_exceptions
    return list(map(as_case, (exceptions or {}).values()))
