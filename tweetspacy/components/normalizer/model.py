"""All that the normalizer has learned."""

from dataclasses import dataclass
from pathlib import Path

from tweetspacy.bundled import MODELS
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.normalizer.lexicon import Lexicon
from tweetspacy.components.normalizer.ranker import Ranker
from tweetspacy.errors import ModelError

KIND = "normalizer"


@dataclass
class Model:
    lexicon: Lexicon
    ranker: Ranker
    """Judges the words that training never met."""
    ranked: dict[str, str]
    """Word -> its candidates and their percentages, all joined by tabs. Ranked in training."""
    names: list[str]
    """Words with candidates that are mostly written with a capital."""
    american: dict[str, str]
    """British spelling -> American spelling."""
    seen: dict[str, dict[str, int]]
    """Word -> norm -> how often the labelled tweets give it."""
    context: list[float]
    """The weights of the context features."""

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Model:
        """The model in a folder, or the shipped one."""
        return cls.from_file(ModelFile.load(folder or MODELS / KIND, KIND))

    @classmethod
    def from_file(cls, file: ModelFile) -> Model:
        try:
            fields = (file.data[name] for name in _DATA)
            return cls(Lexicon(file.arrays), Ranker(file.arrays), *fields)
        except KeyError as error:
            raise ModelError(f"The normalizer model lacks {error}. Train it again.") from error

    def to_file(self) -> ModelFile:
        data = {name: getattr(self, name) for name in _DATA}
        return ModelFile(KIND, data, self.lexicon.arrays | self.ranker.arrays)


_DATA = ("ranked", "names", "american", "seen", "context")
