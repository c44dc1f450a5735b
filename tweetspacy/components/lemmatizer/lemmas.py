"""English lemmas from the tables of spacy-lookups-data."""

import gzip
import re
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import orjson

from tweetspacy.text.slurs import unless_slur

CLASSES = ("noun", "verb", "adj", "adv")
_CLITICS = {
    "'s": "be", "'m": "be", "'re": "be", "'ve": "have", "'d": "would", "'ll": "will",
    "s": "be", "m": "be", "re": "be", "ve": "have", "d": "would", "ll": "will",
    "ca": "can", "wo": "will", "sha": "shall", "ai": "be", "gon": "go", "wan": "want",
}  # fmt: skip
# In any class. The tables have these wrong, or give a reading that is now rare.
_CORRECTIONS = {
    "n't": "not", "nt": "not", "might": "might", "rent": "rent", "ground": "ground",
    "feed": "feed", "taxes": "tax", "arses": "arse", "vibes": "vibe",
}  # fmt: skip
# The tables would make these into other words: `news` is no plural of `new`.
_OWN_LEMMA = frozenset(
    """news data media series species means goods thanks congrats odds headquarters earnings
    premises clothes savings whereabouts outskirts physics politics economics ethics logistics
    mathematics maths athletics diabetes measles mumps aids sars mers ms nhs lots yes pants shorts
    jeans customs wales bacteria graffiti""".split()  # noqa: SIM905
)
# Of a word that no table has: a plural ending after a stem that looks like a word.
_PLURAL = re.compile(r"(.*[aeiouy].*(?:ss|sh|ch|x|virus))es|(.*[aeiouy].*[^aisuoz'])s")
_LONGEST = 40
_VERB_ENDING = re.compile(r"(?:ed|ing|(?<![su])s)$")
_DOUBLED = re.compile(r"(.)\1$")


def read_table(name: str) -> Any:
    """One of the package's English tables. spaCy's own loader hashes every key, which is slow."""
    spec = find_spec("spacy_lookups_data")
    assert spec and spec.origin
    path = Path(spec.origin).parent / "data" / f"en_{name}.json.gz"
    return orjson.loads(gzip.decompress(path.read_bytes()))


class Lemmas:
    """Suffix rules, exceptions and a word list for each class, and a table that needs no class."""

    def __init__(self) -> None:
        self._lookup: dict[str, str] = read_table("lemma_lookup")
        self._exceptions = read_table("lemma_exc")
        self._rules = read_table("lemma_rules")
        self._endings = {
            name: tuple(old for old, _ in rules if old) for name, rules in self._rules.items()
        }

    @cached_property
    def _index(self) -> dict[str, frozenset[str]]:
        return {name: frozenset(words) for name, words in read_table("lemma_index").items()}

    def is_listed(self, word: str, word_class: str) -> bool:
        return word in self._index[word_class]

    def stems(self, word: str, word_class: str) -> list[str]:
        """The dictionary words of that class of which this could be an inflected form."""
        if irregular := self._exceptions[word_class].get(word):
            return irregular
        if not word.endswith(self._endings[word_class]):
            return []
        index = self._index[word_class]
        return [
            stem
            for old, new in self._rules[word_class]
            if word.endswith(old) and (stem := word[: -len(old)] + new) in index
        ]

    def lemma(self, word: str, word_class: str) -> str:
        """The lemma of a lower-case word. The class is one of `CLASSES`, `other`, or ``""``."""
        return unless_slur(word, self._lemma(word, word_class))

    def _lemma(self, word: str, word_class: str) -> str:
        if not word.isalpha():
            word = word.replace("’", "'")
            if " " in word:
                return self._expansion(word, word_class)
        if word in _CORRECTIONS:
            return _CORRECTIONS[word]
        if word_class == "verb":
            if word in _CLITICS:
                return _CLITICS[word]
        elif word in _OWN_LEMMA or word_class == "other":
            return word
        usual = self._lookup.get(word)
        if not word_class:
            return (usual or word).lower()
        stems = self.stems(word, word_class)
        if stems and word in self._exceptions[word_class]:
            return stems[0]
        if usual in stems:
            return usual
        if word in self._index[word_class]:
            return word
        return stems[0] if stems else self._guess(word, word_class, usual)

    def _expansion(self, words: str, word_class: str) -> str:
        """`going to` inflects its first word, and `text messages` its last."""
        parts = words.split(" ")
        head = -1 if word_class == "noun" else 0
        parts[head] = self.lemma(parts[head], word_class)
        return " ".join(parts)

    def _guess(self, word: str, word_class: str, usual: str | None) -> str:
        """The lemma of a word that its class lacks, such as `retweeted` or `covidiots`."""
        if len(word) > _LONGEST:
            return word
        if word_class == "verb" and word.endswith(("s", "ed", "ing")):
            if usual:
                return usual.lower()
            for prefix in (word.rpartition("-")[0] + "-", "re", "un", "over", "under"):
                if word.startswith(prefix) and (stems := self.stems(word[len(prefix) :], "verb")):
                    return prefix + stems[0]
            # A noun used as a verb: `texted`, `blogging`.
            stem = _VERB_ENDING.sub("", word)
            for noun in (stem, stem + "e", _DOUBLED.sub(r"\1", stem)):
                if len(noun) > 3 and noun in self._index["noun"]:
                    return noun
        if word_class == "noun" and word.endswith("s") and (plural := _PLURAL.fullmatch(word)):
            return plural[1] or plural[2]
        return word


@cache
def english() -> Lemmas:
    """The tables, read once in a process."""
    return Lemmas()
