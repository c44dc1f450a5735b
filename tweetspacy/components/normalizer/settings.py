"""The normalizer's settings, and the method that they describe."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tweetspacy.components.normalizer.base import Normalizer
from tweetspacy.components.normalizer.dictionaries import bundled
from tweetspacy.components.normalizer.learned import Learned
from tweetspacy.components.normalizer.model import Model
from tweetspacy.components.normalizer.paper import Paper
from tweetspacy.components.normalizer.spellers import Bundled, Enchant
from tweetspacy.errors import ConfigError, unknown

METHODS = ("learned", "paper")


@dataclass(frozen=True)
class Settings:
    """The factory's settings, and the pipeline's language."""

    lang: str
    method: str
    model: str | None
    dictionaries: Sequence[str]
    abbreviations: bool
    emoticons: bool
    punctuation: bool
    american: bool
    enchant: str | None
    clusters: str | None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ConfigError(unknown("normalizer method", self.method, METHODS))
        if self.method != "paper" and (self.enchant or self.clusters):
            raise ConfigError(
                'The normalizer\'s settings `enchant` and `clusters` need method = "paper". To '
                "give the learned method clusters, use `tweetspacy train normalizer --clusters`."
            )
        if not self.english and not self.enchant:
            raise ConfigError(
                f"The normalizer's dictionary is English, and the pipeline is {self.lang!r}. Set "
                'method = "paper", and `enchant` to a dictionary of that language, such as "de_DE".'
            )
        if self.enchant:
            Enchant(self.enchant)  # Fail now, not at the first tweet.

    @property
    def english(self) -> bool:
        return self.lang in ("en", "xx")

    def build(
        self, model: Model, own: Mapping[str, str], clusters: Mapping[str, str] | None
    ) -> Normalizer:
        """The method, with the user's `own` entries overriding all others."""
        entries = dict(model.american) if self.american else {}
        for name in ("abbreviations", "emoticons"):
            if getattr(self, name):
                entries |= {word: norms[0] for word, norms in bundled(name).items()}
        entries |= own
        shared = {"english": self.english, "punctuation": self.punctuation}
        if self.method == "learned":
            return Learned(model, entries, **shared)
        speller = Enchant(self.enchant) if self.enchant else Bundled(model.lexicon)
        return Paper(model.lexicon, speller, clusters, entries, **shared)
