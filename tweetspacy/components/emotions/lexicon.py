"""What a lexicon is, and the built-in ones."""

import math
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import orjson

from tweetspacy.bundled import MODELS
from tweetspacy.components.emotions.terms import fold_term
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.errors import ConfigError, InputError, ModelError, unknown
from tweetspacy.text.slurs import SLURS
from tweetspacy.values.records import EMOTIONS

KIND = "emotions"
TRAINED = "tweets"
# Most NRC words are merely associated with an emotion, so they count for less than `furious`.
_NRC_IN_SEED = 0.3

Entries = dict[str, dict[str, float]]


@dataclass
class Lexicon:
    """Term -> emotion -> weight. An entry with no emotions excludes its term.

    NRC's list may not be redistributed, so a lexicon built on it holds only what differs.
    """

    entries: Entries = field(default_factory=dict)
    nrc: float = 0.0
    """The weight of each NRC association that `entries` does not replace."""

    def whole(self) -> Entries:
        """Every entry, NRC's included."""
        listed = nrc_words().items() if self.nrc else ()
        return {word: dict.fromkeys(names, self.nrc) for word, names in listed} | self.entries

    def under(self, other: Lexicon) -> Lexicon:
        """This lexicon, with the other's entries in place of its own."""
        replaced = nrc_words() if other.nrc else {}
        kept = {term: weights for term, weights in self.entries.items() if term not in replaced}
        return Lexicon(kept | other.entries, other.nrc or self.nrc)

    def to_model(self) -> ModelFile:
        return ModelFile(KIND, {"nrc": self.nrc, "entries": self.entries})

    @classmethod
    def from_model(cls, model: ModelFile) -> Lexicon:
        try:
            return cls(dict(model.data["entries"]), float(model.data["nrc"]))
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"The emotion model is damaged ({error}). Train it again.") from error

    @classmethod
    def from_mapping(cls, given: Any, origin: str) -> Lexicon:
        """From term -> emotion -> weight, or term -> list of emotions."""
        if not isinstance(given, Mapping):
            raise InputError(f"{origin} must map each term to its emotions.")
        lexicon = cls()
        for term, emotions in given.items():
            if isinstance(emotions, str | list | tuple):
                emotions = dict.fromkeys(
                    map(str, [emotions] if isinstance(emotions, str) else emotions), 1
                )
            if not isinstance(emotions, Mapping):
                raise InputError(f"{origin}: give {term!r} a list of emotions, or their weights.")
            lexicon.add(term, emotions, f"{origin}, term {term!r}")
        return lexicon

    def add(self, term: str, weights: Mapping[str, Any], origin: str) -> None:
        """Add to a term's entry. Of two weights for one emotion, the larger stays."""
        if not (folded := fold_term(term)):
            raise InputError(f"{origin}: the term is empty.")
        entry = self.entries.setdefault(folded, {})
        for name, weight in weights.items():
            if (emotion := name.strip().lower()) not in EMOTIONS:
                raise InputError(f"{origin}: {unknown('emotion', name, EMOTIONS)}")
            if not (isinstance(weight, int | float) and 0 <= weight < math.inf):
                raise InputError(f"{origin}: the weight {weight!r} must be a number from 0 up.")
            if weight > entry.get(emotion, 0):
                entry[emotion] = float(weight)


@cache
def nrc_words() -> Mapping[str, list[str]]:
    """The NRC Word-Emotion Association Lexicon (Mohammad and Turney 2013), less its slurs."""
    spec = find_spec("nrclex")
    if not (spec and spec.origin):
        raise ConfigError("The NRC lexicon comes from the nrclex package: pip install nrclex.")
    listed = orjson.loads((Path(spec.origin).parent / "data" / "nrc_en.json").read_bytes())
    return {word: emotions for word, emotions in listed.items() if word not in SLURS}


def nrc() -> Lexicon:
    """NRC as published, with every weight 1."""
    return Lexicon(nrc=1.0)


def seed() -> Lexicon:
    """NRC with our slang, faces, phrases and exclusions, before training."""
    lexicon = Lexicon(nrc=_NRC_IN_SEED)
    path = Path(__file__).with_name("seed.toml")
    for group in tomllib.loads(path.read_text(encoding="utf-8"))["entries"]:
        for term in group["terms"].split(","):
            lexicon.add(term, group["weights"], path.name)
    return lexicon


def trained(folder: str | Path | None = None) -> Lexicon:
    """The lexicon that `train emotions` wrote to a folder, or the shipped one."""
    found = Lexicon.from_model(ModelFile.load(folder or MODELS / KIND, KIND))
    # Many who write a slur have reclaimed it, so it tells nothing of their mood.
    found.entries = {term: own for term, own in found.entries.items() if term not in SLURS}
    return found
