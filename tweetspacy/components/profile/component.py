"""The `tweet_profile` component."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.bundled import MODELS
from tweetspacy.components.base import BatchPipe
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.profile.model import KIND, Profile, Profiler, Recipe, best, score_traits
from tweetspacy.errors import ConfigError

_SHIPPED = {"blend": "profile", "stack": "profile-abbassi"}


class TweetProfile(BatchPipe):
    """Sets `doc._.profile`. A Doc holds one author's tweets, one on each line."""

    kind = KIND

    def __init__(
        self, vocab: Vocab, name: str, model: str | None, min_letters: int, recipe: Recipe
    ) -> None:
        if min_letters < 1:
            raise ConfigError(f"Bad min_letters {min_letters}. Give 1 or more.")
        super().__init__(vocab, name)
        self.folder = model
        self.min_letters = min_letters
        self.recipe = recipe

    @cached_property
    def profiler(self) -> Profiler:
        return Profiler.load(self.folder or MODELS / _SHIPPED[self.recipe.method])

    def set_extensions(self) -> None:
        if not Doc.has_extension("profile"):
            Doc.set_extension("profile", default=None)

    def predict(self, texts: Sequence[str]) -> list[Profile]:
        """The profiles of authors' texts. They need no tokens, so this is quicker than `pipe`."""
        return self.profiler.predict(texts, self.min_letters)

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, profile in zip(docs, self.predict([doc.text for doc in docs]), strict=True):
            doc._.profile = profile
            doc._.scores = (doc._.scores or {}) | profile

    def fit(
        self, texts: Sequence[str], labels: Sequence[Mapping[str, str]], lang: str | None = None
    ) -> None:
        """Train a new model, by this component's settings, on each author's text and traits."""
        self.profiler = Profiler.fit(texts, labels, self.recipe, lang)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Train on the examples, if they have categories named `trait:label`."""
        docs = [example.reference for example in get_examples()]
        if any(profiles := list(map(_truth, docs))):
            self.fit([doc.text for doc in docs], profiles)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        pairs = ((_truth(e.reference), best(e.predicted._.profile or {})) for e in examples)
        found = {name: scores["accuracy"] / 100 for name, scores in score_traits(pairs).items()}
        return {
            "profile_acc": fmean(found.values()) if found else None,
            "profile_per_trait": {name: {"acc": value} for name, value in found.items()} or None,
        }

    def get_state(self) -> ModelFile:
        return self.profiler.to_state()

    def set_state(self, state: ModelFile) -> None:
        self.profiler = Profiler.from_state(state)


def _truth(doc: Doc) -> dict[str, str]:
    parts = (name.partition(":") for name, value in doc.cats.items() if value > 0.5)
    return {trait: label for trait, _, label in parts if label}
