"""What both methods share: users' words, links, entities, clitics, and where not to guess."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tweetspacy.components.normalizer import clitics
from tweetspacy.components.normalizer.candidates import LONG
from tweetspacy.components.normalizer.dictionaries import fold
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.components.tokenizer.letters import plain_letters
from tweetspacy.text.slurs import adds_slur

LONGEST = 40
"""Longer tokens are never taken for misspelt words."""

# These stand for a whole class of token in the bigram counts.
MENTION, HASHTAG, URL, NUMBER, STOP, EDGE = "<@>", "<#>", "<url>", "<0>", "<.>", "<edge>"

_WORD = re.compile(r"'?[^\W_]+(?:['/-][^\W_]+)*['/]?")
_ENTITY = re.compile(r"&(?:[a-z]+|#\d{1,7}|#x[\da-f]{1,6});", re.IGNORECASE)
_RUN = re.compile(r"([!?.,;:*~-])\1+")
_JOINERS = {"-", "'", "*", "_", "–", "‑"}
_SHORT_JOINERS = {".", "/", "&", "&amp;", "+", "=", ":"}
_SIGNS = {"$", "£", "€", "#", "@", "%", "°", "…", "*"}
_ENDS = {STOP, MENTION, URL, EDGE}


class Form:
    """What a token's text tells, whatever its context."""

    __slots__ = ("busy", "choices", "familiar", "norm", "symbol", "text", "word")

    def __init__(self, text: str, word: str, symbol: str) -> None:
        self.text = text
        self.word = word
        """The folded text."""
        self.symbol = symbol
        """What stands for the token in the bigram counts."""
        self.norm: str | None = None
        """A norm that needs no context. None is the lower-cased text."""
        self.choices: Any = None
        """What a method may put in the word's place."""
        self.familiar = 0
        """2 for slang, 1 for a word of the language, -1 for another word, 0 for no word."""
        self.busy = False
        """Whether the norm depends on the tokens around it."""

    def settled(self, text: str) -> str:
        """The norm of a token of this form, unless `Normalizer.changes` gives another."""
        return text if self is _LINK else (not self.busy and self.norm) or text.lower()


NOTHING = Form("", "", EDGE)
_LINK = Form("http://", URL, URL)
_TAGS = {"@": Form("@", "@", MENTION), "#": Form("#", "#", HASHTAG)}


def decode_entities(text: str) -> str:
    """The text with `&` for `&amp;`. Unlike `html.unescape`, it leaves `&copy=1` in a link."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def is_word(word: str) -> bool:
    """Whether a folded token is letters and digits, perhaps with inner marks, as in `b/c`."""
    return word.isalnum() or bool(_WORD.fullmatch(word) and "/" not in word[3:])


def symbol_of(word: str) -> str:
    """A folded token itself, or the class that it counts as in bigrams."""
    if word.isalpha():
        return word
    if word.startswith(("http://", "https://", "www.")):
        return URL
    if word[0] in _TAGS and len(word) > 1:
        return _TAGS[word[0]].symbol
    if word[0].isdigit() and word[-1].isdigit():
        return word if word in ("2", "4") else NUMBER
    if is_word(word) or word in (",", "-", "(", ")", "&", "/"):
        return word
    return "&" if word == "&amp;" else STOP


def around(forms: Sequence[Form], i: int) -> tuple[Form, Form]:
    """The tokens before and after position `i`."""
    return forms[i - 1] if i else NOTHING, forms[i + 1] if i + 1 < len(forms) else NOTHING


def starts_sentence(forms: Sequence[Form], i: int) -> bool:
    return around(forms, i)[0].symbol in _ENDS


def is_shouted(forms: Sequence[Form], i: int) -> bool:
    """Whether the words near position `i` are in capitals, so that its own tell nothing."""
    near = [form.text for form in forms[max(i - 3, 0) : i + 4] if form.familiar > 0]
    return len(near) > 2 and all(map(str.isupper, near))


def is_fragment(forms: Sequence[Form], spaces: Sequence[int], i: int) -> bool:
    """Whether a token is part of something longer, as in `u-turn`, `5m`, `U.S` or `peop…`."""
    for step in (-1, 1):
        near, far = i + step, i + 2 * step
        if not 0 <= near < len(forms) or spaces[min(i, near)]:
            continue
        mark = forms[near].word
        if mark in _SIGNS or (mark[0].isalnum() and "'" not in mark):
            return True
        joins = mark in _JOINERS or (mark in _SHORT_JOINERS and len(forms[i].word) < 3)
        tight = 0 <= far < len(forms) and not spaces[min(near, far)]
        if joins and tight and forms[far].word[0].isalnum():
            return True
    return False


class Normalizer:
    """Normalizes the tokens of a tweet. A method supplies `propose` and `choose`."""

    def __init__(
        self,
        entries: Mapping[str, str] | None = None,
        *,
        english: bool = True,
        punctuation: bool = False,
    ) -> None:
        self.entries = entries or {}
        self.english = english
        self.punctuation = punctuation
        self._own = [w for w, norm in self.entries.items() if w == norm and len(w) >= LONG]

    def propose(self, form: Form) -> None:
        """Set the `choices` and `familiar` of a word."""
        raise NotImplementedError

    def choose(self, forms: Sequence[Form], i: int) -> str | None:
        """The replacement for a word that has choices, or None to leave it."""
        raise NotImplementedError

    def form(self, text: str) -> Form:
        """All the work that can be done once for a token type."""
        if (plain := plain_letters(text)) != text and kind_of(plain) in ("word", "number"):
            form = self.form(plain)
            form.norm = form.norm or plain.lower()
            return form
        if text.isalpha():
            word = text.lower()
            form = Form(text, word, word)
        elif text[0] in _TAGS and len(text) > 1 and text.lower() not in self.entries:
            return _TAGS[text[0]]
        elif text.startswith(("https://", "http://")):
            return _LINK
        else:
            word = fold(text)
            form = Form(text, word, symbol_of(word))
            form.norm = self._tidy(form)
        if word in self.entries:
            form.norm = self.entries[word]
        elif len(word) <= LONGEST and is_word(word):
            self.propose(form)
            if self._own and form.familiar < 0 and text.isalpha() and text.islower():
                self._prefer_own(form)
        if form.norm and adds_slur(text, form.norm):
            form.norm = None
        if form.choices or word in clitics.WATCHED or (form.norm and word in clitics.ENDINGS):
            form.busy = True
        return form

    def changes(
        self, forms: Sequence[Form], spaces: Sequence[int], busy: Iterable[int]
    ) -> dict[int, str]:
        """Position -> norm, where the context decides. `busy` has the busy forms' positions."""
        found: dict[int, str] = {}
        for i in busy:
            form = forms[i]
            if form.word in clitics.ENDINGS:
                if i and self._contract(forms, spaces, i, found):
                    continue
            elif form.word in clitics.STARTS and self._contract(forms, spaces, i + 1, found):
                continue
            norm = form.norm
            if form.choices and not is_fragment(forms, spaces, i):
                norm = self.choose(forms, i) or norm
            if norm:
                found[i] = norm
        # Every method, model and dictionary passes through here, or through `form`.
        return {i: norm for i, norm in found.items() if not adds_slur(forms[i].text, norm)}

    def normalize(self, words: Sequence[str], spaces: Sequence[int] | None = None) -> list[str]:
        """The norm of each word of one tweet. `spaces` tells which words a space follows."""
        forms = list(map(self.form, words))
        busy = [i for i, form in enumerate(forms) if form.busy]
        found = self.changes(forms, spaces or [True] * len(words), busy)
        return [found.get(i) or forms[i].settled(word) for i, word in enumerate(words)]

    def _prefer_own(self, form: Form) -> None:
        """A user's own word wins over any other for a misspelling one edit from it."""
        found = process.extractOne(form.word, self._own, scorer=OSA.distance, score_cutoff=1)
        if found:
            form.choices = None
            form.norm = None if form.word.startswith(found[0]) else found[0]

    def _contract(
        self, forms: Sequence[Form], spaces: Sequence[int], i: int, found: dict[int, str]
    ) -> bool:
        """Normalize the contraction that ends at `i`, if there is one."""
        if i >= len(forms) or not self.english or forms[i].word in self.entries:
            return False
        host, ending, joined = forms[i - 1].word, forms[i].word, not spaces[i - 1]
        if joined and (entry := self.entries.get(host + ending)):
            # A norm cannot be empty, so a one-word entry leaves both halves as they are.
            first, _, rest = entry.partition(" ")
            found[i - 1], found[i] = (first, rest) if rest else (host, ending)
            return True
        pair = clitics.expand(forms[i - 2].word if i > 1 else "", host, ending, joined)
        if pair:
            found[i] = pair[1]
            if pair[0] and host not in self.entries:
                found[i - 1] = pair[0]
        return pair is not None

    def _tidy(self, form: Form) -> str | None:
        """The norm of a token that is more than letters, if it is not the lower-cased text."""
        text = form.text
        if is_word(form.word):
            norm = form.word
        elif "." in text and not text.islower() and kind_of(text) == "url":
            norm = text
        else:
            norm = decode_entities(text).lower() if "&" in text else text.lower()
            if self.punctuation and kind_of(text) == "punct":
                norm = _RUN.sub(r"\1", norm)
        return norm if norm != text.lower() else None
