"""The norms that spaCy's own tokenizer gives, such as `not` for `n’t`. Stock models read them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from spacy.attrs import NORM, ORTH
from spacy.util import get_lang_class

from tweetspacy.lang.folder import folder_of

Case = Sequence[tuple[str, str | None]]
"""The tokens of one string: each one's text, and its norm if it has a special one."""


class Norms:
    """Gives norms to tokens that have no space between them. A later case wins."""

    def __init__(self, cases: Iterable[Case]) -> None:
        self._norms = {
            tuple(text for text, _ in case): [norm for _, norm in case]
            for case in cases
            if any(norm for _, norm in case)
        }
        self._endings = frozenset(key[-1] for key in self._norms)
        self._longest = max(map(len, self._norms), default=0)

    def of(self, tokens: Sequence[str]) -> list[str | None]:
        """Each token's special norm, or None."""
        found: list[str | None] = [None] * len(tokens)
        if self._endings.isdisjoint(tokens):
            return found
        for end in range(1, len(tokens) + 1):
            for start in range(max(end - self._longest, 0), end):
                if norms := self._norms.get(tuple(tokens[start:end])):
                    for at, norm in enumerate(norms, start):
                        found[at] = norm or found[at]
                    break
        return found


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
