"""The spelling dictionaries of the paper's method: Enchant's, or the bundled one."""

import threading
from functools import cache, lru_cache
from typing import Any, Protocol

from tweetspacy.components.normalizer.candidates import nearest
from tweetspacy.components.normalizer.lexicon import UNLISTED, Lexicon
from tweetspacy.errors import ConfigError

# Enchant's dictionaries crash when two threads use one at once.
_LOCK = threading.Lock()


class Speller(Protocol):
    def check(self, word: str) -> bool: ...

    def suggest(self, word: str) -> list[str]: ...


class Bundled:
    """SCOWL, as the model holds it."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def check(self, word: str) -> bool:
        return self.lexicon.status(word.removesuffix("'s")) != UNLISTED

    def suggest(self, word: str) -> list[str]:
        return nearest(word, self.lexicon, 1, 10) or nearest(word, self.lexicon, 2, 10)


class Enchant:
    """A dictionary of the system's, by its language tag."""

    def __init__(self, tag: str) -> None:
        with _LOCK:
            self._dictionary = _open(tag)

    def check(self, word: str) -> bool:
        with _LOCK:
            return any(map(self._dictionary.check, (word, word.capitalize(), word.upper())))

    def suggest(self, word: str) -> list[str]:
        return list(_suggest(self._dictionary, word))


@lru_cache(maxsize=50_000)
def _suggest(dictionary: Any, word: str) -> list[str]:
    """A suggestion takes milliseconds, so all of a process's pipelines share them."""
    with _LOCK:
        return [suggestion.lower() for suggestion in dictionary.suggest(word)]


@cache
def _open(tag: str) -> Any:
    try:
        import enchant
    # PyEnchant asserts that the path in PYENCHANT_LIBRARY_PATH exists.
    except (ImportError, OSError, AssertionError) as error:
        raise ConfigError(
            f"The normalizer's setting enchant = {tag!r} needs the Enchant C library. Install it "
            "with `apt install libenchant-2-2 hunspell-en-us` or `brew install enchant`, or use "
            "the bundled dictionary: --components.tweet_normalizer.enchant null."
        ) from error
    try:
        return enchant.Dict(tag)
    except enchant.errors.Error as error:
        installed = ", ".join(enchant.list_languages()) or "none"
        raise ConfigError(
            f"Enchant has no dictionary {tag!r}. Installed: {installed}. Install its Hunspell "
            "dictionary, as with `apt install hunspell-en-us`."
        ) from error
