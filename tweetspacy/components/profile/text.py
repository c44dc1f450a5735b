"""The forms of an author's text that n-grams are taken from. A line is a tweet."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import islice

import numpy as np

from tweetspacy.components.base.caches import Memo

_LINK = re.compile(r"https?://\S+")
_MENTION = re.compile(r"@[A-Za-z0-9_]+")
_RUN = re.compile("aa+")
# Arabic's short vowels and stretching line are optional, unlike the vowel signs of Indic scripts.
_OPTIONAL = frozenset(map(chr, [0x640, 0x670, *range(0x64B, 0x660), *range(0xFE00, 0xFE10)]))
# "I", "that I", "I was", "I became" and "not", in standard Arabic and its dialects.
_SELF = re.compile(
    r"\b[وف]?([اأآ]نا|[اأإ]نن?ي|[لك][اأ]نن?ي|كنت|صرت|بقيت|راني|مانيش|ماني|مني|لست|[اأ]كون|[اأ]بقى"
    r"|مش|مو|مب) +(?=(\w+) *(\w*))"
)
_ARTICLE = "ال"
_MAIN_SCRIPT_SHARE = 0.1
_SCRIPT_SAMPLE = 500


class _CharMap:
    """Rewrites a text character by character, as `str.translate` does, but in arrays."""

    WIDTH = 4

    def __init__(self, convert: Callable[[str], str]) -> None:
        self.convert = convert
        # Only the pages of characters that occur are ever touched.
        self.table = np.zeros(sys.maxunicode + 1, dtype=f"<U{self.WIDTH}")
        self.known = np.zeros(sys.maxunicode + 1, dtype=bool)

    def __call__(self, text: str) -> str:
        points = np.frombuffer(text.encode("utf-32-le", "replace"), dtype="<u4")
        for point in set(points[~self.known.take(points)].tolist()):
            self.table[point] = self._rewrite(chr(point))
            self.known[point] = True
        padded = self.table.take(points).view("<u4")
        return padded.compress(padded != 0).tobytes().decode("utf-32-le")

    def _rewrite(self, char: str) -> str:
        if char.isspace():
            return "\n" if char == "\n" else " "
        # Presentation forms and styled letters become plain ones.
        plain = "".join(map(self.convert, unicodedata.normalize("NFKC", char)))
        return plain if len(plain) <= self.WIDTH else self.convert(char)


def _script(char: str) -> str:
    """The first word of a letter's Unicode name, such as LATIN. Empty for anything else."""
    is_letter = char.isalpha() and char not in _OPTIONAL
    return unicodedata.name(char, "").partition(" ")[0] if is_letter else ""


def _in_word(char: str) -> bool:
    return unicodedata.category(char)[0] in "LMN" or char == "_"


def _to_token(char: str) -> str:
    return char.lower() if _in_word(char) else f" {char}" if char in "@#" else f" {char} "


def _to_letter(char: str) -> str:
    is_letter = unicodedata.category(char)[0] in "LM"
    return "" if char in _OPTIONAL else char.lower() if is_letter else " "


def _to_arabic(char: str) -> str:
    return "" if char in _OPTIONAL else char if _script(char) == "ARABIC" else " "


_SCRIPTS = Memo(_script)
_TOKENS, _LETTERS, _ARABIC = map(_CharMap, (_to_token, _to_letter, _to_arabic))
_SYMBOLS = _CharMap(lambda char: "a" if _in_word(char) else char)


def _unlinked(text: str) -> str:
    return _LINK.sub("§", text)


def _own_words(text: str) -> str:
    return _MENTION.sub(" ", _unlinked(text))


def _self_descriptions(text: str) -> str:
    """The two words after "I am" and the like, whole and by their ends, which mark gender."""
    return " ".join(
        f"{word} {place}{word[-1]} {place}{word[0]}{word[-1]} {cue}{place}{word[-1]}"
        for cue, *following in _SELF.findall(text)
        for place, word in enumerate(following)
        if len(word) > 3 and not word.startswith(_ARTICLE)
    )


FORMS: dict[str, Callable[[str], str]] = {
    "raw": _unlinked,
    "tokens": lambda text: _TOKENS(_unlinked(text)),
    "letters": lambda text: _LETTERS(_own_words(text)),
    "arabic": _ARABIC,
    "symbols": lambda text: _RUN.sub("a", _SYMBOLS(_unlinked(text))),
    "self": _self_descriptions,
}


def main_scripts(texts: Iterable[str], forms: Collection[str]) -> list[str]:
    """The scripts that a model of these forms mostly sees, judged by how each text begins."""
    letters = FORMS["arabic" if set(forms) <= {"arabic", "self"} else "letters"]
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(map(_SCRIPTS.__getitem__, letters(text[:_SCRIPT_SAMPLE])))
    del counts[""]
    floor = _MAIN_SCRIPT_SHARE * counts.total()
    return sorted(script for script, count in counts.items() if count >= floor)


def has_letters(text: str, scripts: Collection[str], needed: int) -> bool:
    """Whether the text has that many letters of these scripts, outside links and mentions."""
    letters = (char for char in _own_words(text) if _SCRIPTS[char] in scripts)
    return len(list(islice(letters, needed))) == needed
