"""What a token is to the matcher: its words, and the lexicon entry of each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tweetspacy.components.caches import Memo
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

Hit = tuple[str, bool, tuple[tuple[str, float], ...], str]
"""A term, whether it is negated, its weights, and the basket item that it came from, if one."""


class Phrase(NamedTuple):
    words: list[str]
    term: str


@dataclass(slots=True)
class Word:
    """One step for the matcher. A hashtag or a contraction is several."""

    count: int = 0
    """What it adds to the number of words."""
    hits: tuple[Hit, ...] | None = None
    """The match when it is not negated, and when it is."""
    negates: bool = False
    ends_clause: bool = False
    forms: frozenset[str] | None = frozenset()
    """Those of its spellings that occur in phrases. None if a phrase runs straight through it."""
    phrases: Sequence[Phrase] = ()
    """The phrases that may end here, longest first."""
    item: str = ""
    """The hashtag that it is part of."""
    is_inert: bool = False
    """Whether it can only be counted, break a phrase and end a clause. Most words can."""


_PLAIN, _SKIPPED, _STOP = (
    Word(1, is_inert=True),
    Word(is_inert=True),
    Word(ends_clause=True, is_inert=True),
)
_ONE_PLAIN, _ONE_SKIPPED, _ONE_STOP = (_PLAIN,), (_SKIPPED,), (_STOP,)
_HYPHEN = (Word(ends_clause=True, forms=None),)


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
        self._endings: dict[str, list[Phrase]] = {}
        self._in_phrases: set[str] = set()
        for term in entries:
            if " " in term:
                words = term.split()
                self._endings.setdefault(words[-1], []).append(Phrase(words, term))
                self._in_phrases.update(words)
        self._parts: Memo[str, Word] = Memo(lambda part: self._word(self._forms(part, ""), ""))
        self._has_faces = any(not term[:1].isalnum() for term in entries)
        scoring = filter(entries.__getitem__, entries)
        self.known = {*scoring, *self._in_phrases, *self._negators, *_CONJUNCTIONS}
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
            hits = (self.hit(term, False, ""),) * 2 if term else None
            count = int(self._has_faces or bool(term))
            word = self._word((written,), "")
            return (Word(count, hits, False, True, word.forms, word.phrases),)
        if written in self._in_phrases:
            return (replace(self._word((written,), ""), count=0, hits=None),)
        if written == "-":
            return _HYPHEN
        return _ONE_SKIPPED if kind == "number" or _CLAUSE_MARKS.isdisjoint(written) else _ONE_STOP

    def hit(self, term: str, negated: bool, item: str) -> Hit:
        """A match of a term."""
        weights = self.entries[term]
        if negated:
            flipped = _NEGATED_POSITIVE * (weights.get("positive", 0) - weights.get("negative", 0))
            weights = self.entries.get(f"not {term}", {"negative": flipped} if flipped > 0 else {})
        return term, negated, tuple(weights.items()), item

    def _read_word(self, written: str, norm: str, lemma: str, is_name: bool) -> tuple[Word, ...]:
        item = (lemma or norm or written).lower()
        # The lexicon's own slang stands as written, but `wit` normalized to `with` is not wit.
        as_written = (
            not (self.settings.normalize and norm)
            or norm == written
            or (written in self.entries and written not in nrc_words())
        )
        if as_written or " " not in norm:
            word = self._word(
                self._forms(written if as_written else fold(norm), lemma.lower()), item
            )
            if word is _PLAIN:
                return _ONE_PLAIN
            return (replace(word, hits=None) if is_name else word,)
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
            words.append(
                self._word(self._forms(part, ""), item) if word.hits or word.phrases else word
            )
        return *words, _STOP

    def _forms(self, norm: str, lemma: str) -> tuple[str, ...]:
        return (norm, lemma or self._lemma_of(norm)) if self.settings.lemmatize else (norm,)

    def _term(self, forms: Iterable[str]) -> str | None:
        """The first form in the lexicon, unless that one is excluded."""
        for form in forms:
            if form in self.entries:
                return form if self.entries[form] else None
        return None

    def _word(self, forms: tuple[str, ...], item: str) -> Word:
        if self.known.isdisjoint(forms):
            return _PLAIN
        term = self._term(forms)
        spellings = frozenset(self._in_phrases.intersection(forms))
        phrases = [phrase for form in sorted(spellings) for phrase in self._endings.get(form, ())]
        phrases.sort(key=lambda phrase: -len(phrase.words))
        # `#nothappy` is negated within itself. The item `happy` does not bring its own negation.
        tag = item if item.startswith("#") else ""
        hits = (self.hit(term, False, item), self.hit(term, True, tag)) if term else None
        negates = forms[0] in self._negators
        return Word(1, hits, negates, forms[0] in _CONJUNCTIONS, spellings, phrases, tag)
