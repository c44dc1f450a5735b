"""The default method: rank a word's candidates once, then let each context adjust the odds."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import partial
from operator import mul
from typing import Any, NamedTuple

from tweetspacy.components.normalizer.base import (
    MENTION,
    NUMBER,
    Form,
    Normalizer,
    around,
    is_shouted,
    starts_sentence,
)
from tweetspacy.components.normalizer.candidates import STRETCHED, slang
from tweetspacy.components.normalizer.dictionaries import bundled
from tweetspacy.components.normalizer.features import describe_new
from tweetspacy.components.normalizer.lexicon import NAME, UNLISTED, WORD
from tweetspacy.components.normalizer.model import Model

LEAST = 0.03
"""A less likely candidate is dropped."""
_GUESSED = 0.8  # How many labels the ranker's opinion is worth.
_SURE = 2.5  # Log odds that only a foreign context could overturn.
_WINDOW = 8
_SHORTEST = 5  # A shorter new word is too close to too many words to correct.
# These change only for a word that fits better: the labelled tweets seldom use them plainly.
_USUALLY_RIGHT = {"ill", "id", "its", "lets", "cause", "sum", "ma", "2", "4", "v"}
# Bigrams cannot tell `cause of death` from `because of`, so `because` needs a clause after it.
_SUBJECTS = {"i", "you", "he", "she", "it", "we", "they", "that", "there", "my", "your", "this"}
_UNITS = ("minute", "minutes", "hour", "year")
_COUNTED = {*_UNITS, "second", "day", "week", "month", "mile", "more", "people", "feet", "am", "pm"}
_PLURAL = re.compile(r"(?!(?:other|your|thank|alway|new|doe|it|sometime)s$)[a-z]{2,}[^aisu']s")
_ARTICLES = {"a", "an", "the"}
_NUMBERED = {
    *("gate", "row", "seat", "terminal", "platform", "zone", "group", "room", "floor", "channel"),
    *("phase", "stage", "tier", "level", "type", "grade", "category", "part", "page", "number"),
    *("season", "episode", "round", "top", "age", "aged", "size", "version", "chapter"),
}
_BEFORE_NOUNS = {*_ARTICLES, "my", "our", "your", "their", "every", "icu", "er", "retired"}
_AVOIDED = -1.5  # Two words meet under a quarter as often as they would by chance.
_STAGE_NAMES = {"lil", "ol", "yung", "da", "tha"}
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
        self._listed = {*self._slang, *self._ambiguous, *model.seen, *model.ranked} - self._kept

    def propose(self, form: Form) -> None:
        word = form.word
        if word in self._slang:
            form.familiar = 2
            # As a neighbour, slang counts as the word that it stands for: `c u` is `c you`.
            if " " not in (norm := self._slang[word][0]):
                form.symbol = norm
        elif not word.isdigit():
            form.familiar = 1 if self.lexicon.status(word) >= WORD else -1
        if word in self._listed or (form.familiar < 0 and self._may_be_new_typo(form)):
            form.choices = self.choices(word, self.model.seen.get(word, _EMPTY))

    def _may_be_new_typo(self, form: Form) -> bool:
        """Most new words are names and codes, which it would be slow and wrong to correct."""
        word = form.word
        if word in self.lexicon.ranks or word in self._kept or not word.isalpha():
            return False
        plain = form.text == word and len(word) >= _SHORTEST
        return word.isascii() and (plain or bool(STRETCHED.search(word)))

    def prior(self, word: str) -> tuple[dict[str, float], float]:
        """Candidate -> probability from the spelling, and how many labels that is worth."""
        if norms := self._ambiguous.get(word):
            return dict.fromkeys(norms, (0.9 if word in self._slang else 0.4) / len(norms)), 2.0
        if norms := self._slang.get(word):
            return dict.fromkeys(norms, 0.95 / len(norms)), 1.5
        if (ranked := self.model.ranked.get(word)) is not None:
            fields = ranked.split("\t")
            return {
                c: int(p) / 100 for c, p in zip(fields[::2], fields[1::2], strict=False)
            }, _GUESSED
        if word in self.lexicon.ranks:
            return {}, _GUESSED if self.lexicon.status(word) == UNLISTED else 3.0
        candidates, rows = describe_new(word, self.lexicon)
        shares = self.model.ranker.probabilities(rows) if rows else []
        return dict(zip(candidates, shares, strict=True)), _GUESSED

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
        form, (before, after) = forms[i], around(forms, i)
        if form.word == "cause" and after.symbol.partition("'")[0] not in _SUBJECTS:
            return None
        choices, best, top = form.choices, None, 0.0
        if before.word in _ARTICLES and form.word in self._listed:  # `the dem` is not `the them`.
            fit = partial(self.lexicon.association, before.word)
            choices = [choice for choice in choices if fit(choice.norm.split()[0]) > _AVOIDED]
        plain = form.familiar == 2 and before.familiar >= 0 and after.familiar >= 0
        if plain and len(choices) == 1 and choices[0].odds > _SURE:
            return choices[0].norm
        for norm, row in self.context_rows(forms, i, choices).items():
            if (score := sum(map(mul, row, self.model.context, strict=True))) > top:
                best, top = norm, score
        return best

    def may_change(self, forms: Sequence[Form], i: int) -> bool:
        """Rules for what the lower-cased training data cannot teach: names, counts and acronyms."""
        form, (before, after) = forms[i], around(forms, i)
        text, word = form.text, form.word
        if word == "rt" and MENTION in (before.symbol, after.symbol):
            return False
        if text.isdigit():  # `4 hours` and `gate 4` are numbers.
            unit = self._ambiguous.get(after.word, [after.symbol])[0]
            return not (unit in _COUNTED or _PLURAL.fullmatch(unit) or before.word in _NUMBERED)
        if word == "rn" and before.word in _BEFORE_NOUNS:  # A nurse, and not `right now`.
            return False
        if word in _STAGE_NAMES and self._is_name(after):
            return False
        if text.islower():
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

    def _is_name(self, form: Form) -> bool:
        """Whether a word is a name to the dictionary, or is unknown and like no other word."""
        status = self.lexicon.status(form.word)
        return form.familiar < 0 and (status == NAME or (status == UNLISTED and not form.choices))

    def context_rows(
        self, forms: Sequence[Form], i: int, choices: Sequence[Choice]
    ) -> dict[str, list[float]]:
        """The context features of each choice that the words on either side allow."""
        form, (before, after) = forms[i], around(forms, i)
        left, right, word = before.symbol, after.symbol, form.word
        association, doubtful = self.lexicon.association, word in self._ambiguous
        fitting = []
        for norm, odds in choices:
            parts = norm.split()
            fits = association(left, parts[0]), association(parts[-1], right)
            unit = doubtful and left == NUMBER and norm not in _UNITS  # an 11 yo
            possessive = norm == "you're" and len(choices) > 1 and fits[1] <= 0  # ur kelp
            if not (unit or possessive or (word in _USUALLY_RIGHT and sum(fits) <= 0)):
                fitting.append((norm, odds, fits))
        if not fitting:
            return {}
        as_is = association(left, word), association(word, right)
        near = [other.familiar for other in forms[max(i - _WINDOW, 0) : i + _WINDOW + 1]]
        near.remove(form.familiar)
        shared = (
            1.0,
            near.count(-1) / (len(near) - near.count(0) + 2),
            (before.familiar < 0) + (after.familiar < 0),
            min(near.count(2), 2),
            doubtful,
            *as_is,
            doubtful * sum(as_is),
        )
        return {
            norm: [odds, *shared, *fits, doubtful * sum(fits)]
            for norm, odds, fits in fitting
            if word not in _USUALLY_RIGHT or sum(fits) > sum(as_is)
        }
