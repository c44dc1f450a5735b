"""Token rules for languages other than English, from their folders in `tweetspacy.lang`."""

from typing import Any

import regex

from tweetspacy.components.tokenizer.kinds import kind_of
from tweetspacy.components.tokenizer.patterns import APOSTROPHES
from tweetspacy.components.tokenizer.splitter import Splitter
from tweetspacy.lang.folder import Folder, Rules, folder_of

_ENGLISH = (None, "", "en", "xx")
_LONGEST_WORD = 60
_STRAIGHT = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


def splitter_for(lang: str | None, *settings: Any) -> Splitter:
    """A `Splitter` with the language's own rules. A pipeline of no language has English ones."""
    if lang in _ENGLISH:
        return Splitter(*settings)
    return LanguageSplitter(folder_of(lang), *settings)


class LanguageSplitter(Splitter):
    """Splits elisions in place of English clitics, and joins what the language keeps whole."""

    def __init__(self, folder: Folder | None, *settings: Any) -> None:
        super().__init__(*settings)
        self._folder = folder
        self._rules = rules = folder.rules if folder else Rules()
        self._elision = regex.compile(f"(?i:{rules.elision})[{APOSTROPHES}]")
        self._enclitic = regex.compile(f"(?i:{rules.enclitic})")
        self._whole = frozenset(rules.whole.split())

    def split_word(self, word: str) -> tuple[str, ...]:
        if word[-2:].translate(_STRAIGHT) == "'s" and len(word) > 3:
            return *self._elided(word[:-2]), word[-2:]
        return self._elided(word)

    def _elided(self, word: str) -> tuple[str, ...]:
        tokens, start = [], 0
        while (found := self._elision.match(word, start)) and found.end() < len(word):
            tokens.append(found[0])
            start = found.end()
        return *tokens, word[start:]

    def split(self, chunk: str) -> tuple[str, ...]:
        tokens = super().split(chunk)
        if len(tokens) < 2 or not self._folder:
            return tokens
        if chunk in self._exact_cuts or chunk.lower() in self._cuts:
            return tokens
        joined, place = [tokens[0]], 1
        while place < len(tokens):
            before, mark, after = joined[-1], tokens[place], "".join(tokens[place + 1 : place + 2])
            taken = self._joins(before, mark, after)
            if taken:
                joined[-1] += "".join(tokens[place : place + taken])
            elif mark == "-" and before[-1].isalpha() and self._enclitic.fullmatch(after):
                joined.append(mark + after)
                taken = 2
            else:
                joined.append(mark)
            place += taken or 1
        return tuple(joined)

    def _joins(self, before: str, mark: str, after: str) -> int:
        """How many of the next two tokens belong to the one before them."""
        if len(mark) > 1 or len(before) > _LONGEST_WORD or not before[-1].isalpha():
            return 0
        plain = (before + mark).lower().translate(_STRAIGHT)
        if after and plain + after.lower() in self._whole:
            return 2
        if plain in self._whole:
            return 1
        if mark in APOSTROPHES:
            leads_on = after[:1].isalnum() or after[:1] in ("#", "@", '"', "«", "“")
            if leads_on and self._elision.fullmatch(before + mark):
                return 1
            return int(bool(self._folder and self._folder.accented(plain)))
        if mark == "-" and self._rules.compounds and not self._enclitic.fullmatch(after):
            is_compound = before[0].isalpha() and kind_of(before) == kind_of(after) == "word"
            return 2 * is_compound
        return 0
