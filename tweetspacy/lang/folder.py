"""Read a language's folder. docs/languages.md describes the files, each of which is optional."""

import gzip
import tomllib
import unicodedata
from dataclasses import dataclass, fields
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

import regex

from tweetspacy.errors import ConfigError, unknown
from tweetspacy.plugins import registry

_FILES = ("rules.toml", "stop_words.txt", "lemmas.tsv", "lemmas.tsv.gz")
_NEVER = "(?!)"
_GRAVE = "\u0300"


@dataclass(frozen=True)
class Rules:
    """The settings of `rules.toml`. Patterns are for the `regex` package, and see lower case."""

    elision: str = _NEVER
    """A pattern for the words that end at an apostrophe inside a run of letters: `l'`."""
    whole: str = ""
    """Tokens that keep their full stop, sign or hyphen, with spaces between them."""
    compounds: bool = False
    """Whether a hyphen between two words makes them one."""
    enclitic: str = _NEVER
    """A pattern for the pronouns that a hyphen joins to a verb, and that are tokens."""
    apostrophe_accents: bool = False
    """Whether a last accent may be typed as an apostrophe: `citta'`."""
    capital_nouns: bool = False
    """Whether every noun has a capital, so that one does not mark a name."""
    ignored: str = _NEVER
    """A pattern for characters that make no difference to a word, such as optional vowels."""
    prefix: str = _NEVER
    """A pattern for what to take from the start of a word that the lemma table lacks."""
    noise: str = _NEVER
    """A pattern for more stop words, such as laughter."""


class Folder:
    """A language's rules and words. Each file is read on first use."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def rules(self) -> Rules:
        names = [own.name for own in fields(Rules)]
        try:
            settings = tomllib.loads(self._text("rules.toml"))
            for name in settings.keys() - names:
                raise ValueError(unknown("rule", name, names))
            for name, value in settings.items():
                if type(value) is not type(usual := getattr(Rules, name)):
                    raise ValueError(f"{name} must be a {type(usual).__name__}, not {value!r}.")
                if usual == _NEVER:
                    regex.compile(value)
        except (ValueError, regex.error) as error:
            raise ConfigError(f"Cannot use {self.path / 'rules.toml'}: {error}") from error
        return Rules(**settings)

    @cached_property
    def stop_words(self) -> frozenset[str]:
        lines = self._text("stop_words.txt").splitlines()
        return frozenset(self.plain(w).lower() for ln in lines for w in ln.split("#")[0].split())

    @cached_property
    def lemmas(self) -> dict[str, str]:
        """Form -> lemma. A line has a lemma and then its forms, and is its own form too."""
        text = self._text("lemmas.tsv.gz") + "\n" + self._text("lemmas.tsv")
        lines = filter(None, (line.split("#")[0].split() for line in text.splitlines()))
        return {form: line[0] for line in lines for form in line}

    @cached_property
    def checksum(self) -> str:
        return blake2b(b"\0".join(map(self._bytes, _FILES)), digest_size=16).hexdigest()

    def plain(self, word: str) -> str:
        """A word as the lists spell it, but for its case."""
        if word.isascii():
            return word
        return self._ignored.sub("", unicodedata.normalize("NFKC", word.replace("’", "'")))

    def accented(self, word: str) -> str | None:
        """`città` for `citta'`, where the language has that habit and lists that word."""
        if not (self.rules.apostrophe_accents and word.endswith("'")):
            return None
        spelled = unicodedata.normalize("NFC", word[:-1] + _GRAVE)
        return spelled if spelled in self.lemmas or spelled in self.stop_words else None

    def lemma(self, word: str) -> str | None:
        """The lemma of a plain word, if the table or the rule for prefixes gives one."""
        lower, lemmas = word.lower(), self.lemmas
        forms = [word, self.accented(lower) or lower]
        if self.rules.capital_nouns:
            forms = [lower] if lower in self.stop_words else [word, lower.capitalize(), lower]
        for form in forms:
            if form in lemmas:
                return lemmas[form]
        if prefix := self._prefix.match(lower):
            return lemmas.get(lower[prefix.end() :], lower[prefix.end() :])
        return self.accented(lower)

    def is_stop(self, word: str) -> bool:
        word = self.plain(word).lower()
        return word in self.stop_words or bool(self._noise.fullmatch(word))

    @cached_property
    def _ignored(self) -> regex.Pattern[str]:
        return regex.compile(self.rules.ignored)

    @cached_property
    def _prefix(self) -> regex.Pattern[str]:
        return regex.compile(self.rules.prefix)

    @cached_property
    def _noise(self) -> regex.Pattern[str]:
        return regex.compile(self.rules.noise)

    def _bytes(self, name: str) -> bytes:
        return (self.path / name).read_bytes() if (self.path / name).is_file() else b""

    def _text(self, name: str) -> str:
        try:
            data = self._bytes(name)
            text = (gzip.decompress(data) if name.endswith(".gz") else data).decode("utf-8-sig")
        except (OSError, EOFError, UnicodeError) as error:
            raise ConfigError(f"Cannot read {self.path / name} as UTF-8 text: {error}") from error
        return unicodedata.normalize("NFC", text)


def folder_of(code: str | None) -> Folder | None:
    """The folder of a built-in language or a plugin's. English is built into the components."""
    if not code or code == "en" or code not in registry().claims("languages"):
        return None
    return Folder(Path(registry().get("languages", code)))
