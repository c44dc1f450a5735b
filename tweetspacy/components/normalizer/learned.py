"""The default method: rank a word's candidates once, then let each context adjust the odds."""

import math
from collections.abc import Mapping, Sequence
from operator import mul
from typing import Any, NamedTuple

from tweetspacy.components.normalizer.base import (
    EDGE,
    HASHTAG,
    MENTION,
    NUMBER,
    STOP,
    Form,
    Normalizer,
    around,
    is_shouted,
    starts_sentence,
)
from tweetspacy.components.normalizer.candidates import STRETCHED, propose, slang
from tweetspacy.components.normalizer.dictionaries import bundled
from tweetspacy.components.normalizer.features import spelling_rows
from tweetspacy.components.normalizer.lexicon import UNLISTED, WORD
from tweetspacy.components.normalizer.model import Model

LEAST = 0.03
"""A less likely candidate is dropped."""
_NUMBERS = (NUMBER, "2", "4")
_EMPTY: dict[str, Any] = {}


class Choice(NamedTuple):
    norm: str
    odds: float
    """The log odds against leaving the word alone, before the context is read."""


class Learned(Normalizer):
    """Word lists, the ranker and labelled counts give the odds; bigrams adjust them."""

    def __init__(self, model: Model, entries: Mapping[str, str] | None = None, **settings: bool):
        super().__init__(entries, **settings)
        self.model, self.lexicon = model, model.lexicon
        self._names = set(model.names)
        self._slang, self._ambiguous = slang(), bundled("ambiguous")
        self._kept = {*bundled("keep"), *model.american}
        self._listed = {*self._slang, *self._ambiguous, *model.seen, *model.ranked}

    def propose(self, form: Form) -> None:
        word = form.word
        rank = self.lexicon.ranks.get(word)
        if not word.isdigit():
            form.familiar = 1 if word in self._slang or self.lexicon.status(word) >= WORD else -1
        if word in self._kept:
            return
        if word in self._listed or (rank is None and self._may_be_new_typo(form)):
            form.choices = self.choices(word, self.model.seen.get(word, _EMPTY))

    @staticmethod
    def _may_be_new_typo(form: Form) -> bool:
        """Most new words are names and codes, which it would be slow and wrong to correct."""
        word = form.word
        plain = form.text == word and len(word) > 3
        return word.isascii() and word.isalpha() and (plain or bool(STRETCHED.search(word)))

    def prior(self, word: str) -> tuple[dict[str, float], float]:
        """Candidate -> probability from the spelling, and how many labels that is worth."""
        if norms := self._ambiguous.get(word):
            return dict.fromkeys(norms, (0.9 if word in self._slang else 0.4) / len(norms)), 2.0
        if norms := self._slang.get(word):
            return dict.fromkeys(norms, 0.95 / len(norms)), 1.5
        if (ranked := self.model.ranked.get(word)) is not None:
            fields = ranked.split("\t")
            return {c: int(p) / 100 for c, p in zip(fields[::2], fields[1::2], strict=False)}, 0.8
        if word in self.lexicon.ranks:
            return {}, 0.8 if self.lexicon.status(word) == UNLISTED else 3.0
        if not (candidates := propose(word, self.lexicon)):
            return {}, 0.8
        shares = self.model.ranker.probabilities(spelling_rows(word, candidates, self.lexicon))
        return dict(zip(candidates, shares, strict=True)), 0.8

    def choices(self, word: str, seen: Mapping[str, int]) -> list[Choice]:
        """A word's likely replacements, given how the labelled tweets treat it."""
        prior, weight = self.prior(word)
        masses = {norm: weight * share for norm, share in prior.items()}
        masses[word] = weight * max(1 - sum(prior.values()), 0.01)
        for norm, count in seen.items():
            masses[norm] = masses.get(norm, 0) + count
        least, kept = LEAST * sum(masses.values()), masses.pop(word)
        return [Choice(n, math.log(mass / kept)) for n, mass in masses.items() if mass >= least]

    def choose(self, forms: Sequence[Form], i: int) -> str | None:
        if not self.may_change(forms, i):
            return None
        choices, best, top = forms[i].choices, None, 0.0
        for choice, row in zip(choices, self.context_rows(forms, i, choices), strict=True):
            if (score := sum(map(mul, row, self.model.context))) > top:
                best, top = choice.norm, score
        return best

    def may_change(self, forms: Sequence[Form], i: int) -> bool:
        """Rules for what the lower-cased training data cannot teach: names and acronyms."""
        form, (before, after) = forms[i], around(forms, i)
        text, word = form.text, form.word
        if word == "rt" and MENTION in (before.symbol, after.symbol):
            return False
        if text.islower() or text.isdigit():
            return True
        if word in self._names:
            return False
        if STRETCHED.search(word) or (word in self._slang and word not in self._ambiguous):
            # `Man U` and `Yu Wang`: a short word beside a capitalized one is part of a name.
            in_name = after.text.istitle() or (
                before.text.istitle() and not starts_sentence(forms, i - 1)
            )
            return len(word) > 2 or not in_name
        if text.istitle() and starts_sentence(forms, i):
            return len(word) > 1 and not after.text[:1].isupper()
        return len(word) > 1 and text.isupper() and is_shouted(forms, i)

    def context_rows(
        self, forms: Sequence[Form], i: int, choices: Sequence[Choice]
    ) -> list[list[float]]:
        """The context features of each choice."""
        form, (before, after) = forms[i], around(forms, i)
        left, right, word = before.symbol, after.symbol, form.symbol
        association = self.lexicon.association
        as_is = association(left, word), association(word, right)
        familiar = [other.familiar for other in forms]
        foreign = (familiar.count(-1) - (form.familiar < 0)) / (len(forms) - familiar.count(0) + 2)
        doubtful = word in self._ambiguous or len(word) == 1 or self.lexicon.status(word) >= WORD
        shared = [
            1.0,
            foreign,
            form.familiar < 0 and (before.familiar < 0) + (after.familiar < 0),
            min(sum(other.word in self._slang and other.word != word for other in forms), 2),
            doubtful,
            doubtful and (left in _NUMBERS or right in _NUMBERS),
            doubtful and right in (STOP, EDGE, HASHTAG),
        ]
        rows = []
        for norm, odds in choices:
            parts = norm.split()
            fits = association(left, parts[0]), association(parts[-1], right)
            bigrams = (*fits, *as_is)
            rows.append([odds, *shared, *bigrams, *(bigrams if doubtful else (0, 0, 0, 0))])
        return rows
