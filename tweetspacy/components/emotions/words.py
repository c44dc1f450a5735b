"""What a token is to the matcher: its words, and the lexicon entry of each."""

import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tweetspacy.components.base.caches import Memo
from tweetspacy.components.emotions.lexicon import Entries, nrc_words
from tweetspacy.components.emotions.terms import fold, plain_face
from tweetspacy.components.tokenizer import kind_of

NEGATORS = """
    not no never cannot cant dont doesnt didnt isnt arent wasnt werent wont wouldnt
    couldnt shouldnt hasnt havent aint without nobody nothing none neither nor hardly barely
""".split()  # noqa: SIM905
_CONJUNCTIONS = frozenset({"and", "but", "because", "though", "although", "however", "until"})
_CLAUSE_MARKS = frozenset(".,;:!?…()[]|&-–—،؛؟\n\r")
# `not good` is somewhat negative. `not deadly` is not positive, and no emotion has an opposite.
_NEGATED_POSITIVE = 0.5
_pack = struct.Struct("7i").pack

Hit = tuple[str, bool, tuple[tuple[str, float], ...], str]
"""A term, whether it is negated, its weights, and the basket item that it came from, if one."""


class Word(NamedTuple):
    """One step for the matcher. A hashtag or a contraction is several."""

    step: bytes
    """A row of the matcher's array."""
    hits: tuple[Hit, ...]
    """The match when it is not negated, and when it is. Empty if the word does not score."""
    item: str
    """The hashtag that it is part of."""


def _make_word(
    count: int = 0,
    hits: tuple[Hit, ...] = (),
    *,
    negates: bool = False,
    ends_clause: bool = False,
    joins: bool = False,
    forms: Sequence[int] = (),
    item: str = "",
) -> Word:
    """`count` is what it adds to the number of words, and `forms` are its spellings in phrases.

    A phrase runs straight through a word that `joins`.
    """
    first, second = (*forms, -1, -1)[:2]
    return Word(_pack(count, bool(hits), negates, ends_clause, joins, first, second), hits, item)


_PLAIN, _STOP = _make_word(1), _make_word(ends_clause=True)
_ONE_PLAIN, _ONE_SKIPPED, _ONE_STOP = (_PLAIN,), (_make_word(),), (_STOP,)
_HYPHEN = (_make_word(ends_clause=True, joins=True),)


class Phrases:
    """A lexicon's terms of several words, as arrays for the matcher."""

    def __init__(self, entries: Entries) -> None:
        spelt = {term: term.split() for term in entries if " " in term}
        words = sorted({word for own in spelt.values() for word in own})
        self.numbers = {word: number for number, word in enumerate(words)}
        self.terms = sorted(spelt, key=lambda term: spelt[term][-1])
        self.forms = np.zeros((len(spelt), 2 + max(map(len, spelt.values()), default=0)), np.int32)
        """A row a term: its length, whether it scores, and the numbers of its words."""
        for row, term in zip(self.forms, self.terms, strict=True):
            own = spelt[term]
            row[: 2 + len(own)] = len(own), bool(entries[term]), *map(self.numbers.__getitem__, own)
        last = np.array([self.numbers[spelt[term][-1]] for term in self.terms], np.int64)
        self.by_last = last.searchsorted(np.arange(len(words) + 1))
        """For each word, the first term that ends with it."""

    def spellings(self, forms: Iterable[str]) -> list[int]:
        """The numbers of those forms that occur in phrases."""
        return sorted({self.numbers[form] for form in forms if form in self.numbers})


@dataclass(frozen=True)
class Settings:
    """Which of the default's steps to take. The paper takes none of them."""

    normalize: bool = True
    lemmatize: bool = True
    split_hashtags: bool = True
    skip_names: bool = True
    negation_window: int = 3
    negators: Sequence[str] = tuple(NEGATORS)


class Reader:
    """Reads tokens against a lexicon."""

    def __init__(
        self,
        entries: Entries,
        settings: Settings,
        lemma_of: Callable[[str], str],
        split_hashtag: Callable[[str], Iterable[str]],
    ) -> None:
        self.entries, self.settings = entries, settings
        self._lemma_of, self._split_hashtag = lemma_of, split_hashtag
        self._negators = frozenset(map(fold, settings.negators) if settings.negation_window else ())
        self.phrases = Phrases(entries)
        self._parts: Memo[str, Word] = Memo(lambda part: self._word(self._forms(part, ""), ""))
        self._weights = Memo(self._weigh)
        self._has_faces = any(not term[:1].isalnum() for term in entries)
        scoring = filter(entries.__getitem__, entries)
        self._known = {*scoring, *self.phrases.numbers, *self._negators, *_CONJUNCTIONS}
        """A word with no form among these is only counted."""

    def read(self, text: str, norm: str, lemma: str, is_name: bool) -> tuple[Word, ...]:
        """The words of a token. `norm` and `lemma` may be empty."""
        kind = kind_of(text)
        if kind in ("url", "mention", "email", "cashtag"):
            return _ONE_SKIPPED
        if kind == "hashtag":
            return self._read_hashtag(text)
        written = fold(text)
        if kind == "word":
            return self._read_word(written, norm, lemma, is_name and self.settings.skip_names)
        if kind in ("emoji", "emoticon") or (written in self.entries and kind != "number"):
            # Negation never reaches a face. Where no face can score, faces are not words.
            term = self._term((written, plain_face(written)))
            hits = (self.hit(term, False, ""),) * 2 if term else ()
            count, forms = int(self._has_faces or bool(term)), self.phrases.spellings([written])
            return (_make_word(count, hits, ends_clause=True, forms=forms),)
        if written in self.phrases.numbers:
            return (self._word((written,), "", count=0, scores=False),)
        if written == "-":
            return _HYPHEN
        return _ONE_SKIPPED if kind == "number" or _CLAUSE_MARKS.isdisjoint(written) else _ONE_STOP

    def hit(self, term: str, negated: bool, item: str) -> Hit:
        """A match of a term."""
        return term, negated, self._weights[term, negated], item

    def _weigh(self, match: tuple[str, bool]) -> tuple[tuple[str, float], ...]:
        term, negated = match
        weights = self.entries[term]
        if negated:
            flipped = _NEGATED_POSITIVE * (weights.get("positive", 0) - weights.get("negative", 0))
            weights = self.entries.get(f"not {term}", {"negative": flipped} if flipped > 0 else {})
        return tuple(weights.items())

    def _read_word(self, written: str, norm: str, lemma: str, is_name: bool) -> tuple[Word, ...]:
        item = (lemma or norm or written).lower()
        if lemma and item == norm == written and item not in self._known:
            return _ONE_PLAIN  # A short cut for most new words.
        # The lexicon's own slang stands as written, but `wit` normalized to `with` is not wit.
        as_written = (
            not (self.settings.normalize and norm)
            or norm == written
            or (written in self.entries and written not in nrc_words())
        )
        if as_written or " " not in norm:
            forms = self._forms(written if as_written else fold(norm), lemma.lower())
            word = self._word(forms, item, scores=not is_name)
            return _ONE_PLAIN if word is _PLAIN else (word,)
        parts = [self._forms(fold(part), "") for part in norm.split()]
        return tuple(self._word(forms, forms[-1]) for forms in parts)

    def _read_hashtag(self, text: str) -> tuple[Word, ...]:
        item = "#" + text[1:].lower()
        if item in self.entries:
            return (self._word((item,), item),)
        if not self.settings.split_hashtags:
            return _ONE_PLAIN
        words = []
        for part in (item[1:],) if item[1:] in self.entries else self._split_hashtag(text):
            word = self._parts[part]
            words.append(word if word is _PLAIN else self._word(self._forms(part, ""), item))
        return *words, _STOP

    def _forms(self, norm: str, lemma: str) -> tuple[str, ...]:
        return (norm, lemma or self._lemma_of(norm)) if self.settings.lemmatize else (norm,)

    def _term(self, forms: Iterable[str]) -> str | None:
        """The first form in the lexicon, unless that one is excluded."""
        for form in forms:
            if form in self.entries:
                return form if self.entries[form] else None
        return None

    def _word(self, forms: tuple[str, ...], item: str, count: int = 1, scores: bool = True) -> Word:
        if self._known.isdisjoint(forms):
            return _PLAIN
        term = self._term(forms) if scores else None
        # `#nothappy` is negated within itself. The item `happy` does not bring its own negation.
        tag = item if item.startswith("#") else ""
        return _make_word(
            count,
            (self.hit(term, False, item), self.hit(term, True, tag)) if term else (),
            negates=forms[0] in self._negators,
            ends_clause=forms[0] in _CONJUNCTIONS,
            forms=self.phrases.spellings(forms),
            item=tag,
        )
