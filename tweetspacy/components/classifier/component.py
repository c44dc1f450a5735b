"""The spaCy component `tweet_classifier`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.bundled import MODELS
from tweetspacy.components.base import ArrayPipe, Scores
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.caches import Memo
from tweetspacy.components.base.stock import probability_contribution, scores_contribution
from tweetspacy.components.classifier.features import canonical
from tweetspacy.components.classifier.linear import NgramModel
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.contributions import Contribution
from tweetspacy.errors import ConfigError, ModelError, unknown
from tweetspacy.learning.examples import INFORMATIVE, Labelled
from tweetspacy.learning.stacking import check_learner

if TYPE_CHECKING:
    from tweetspacy.components.classifier.ipsh import IpshModel

SHIPPED = {"ngrams": "informative", "ipsh": "informative-ipsh"}


class TweetClassifier(ArrayPipe):
    """Sets a probability in `doc.cats` for each label of its model."""

    kind = "classifier"

    def __init__(
        self, vocab: Vocab, name: str, model: str | None = None, method: str = "ngrams"
    ) -> None:
        super().__init__(vocab, name)
        if method not in SHIPPED:
            raise ConfigError(unknown("method", method, SHIPPED))
        self.method = method
        self.folder = MODELS / SHIPPED[method] if model is None else model

    @cached_property
    def trained(self) -> "NgramModel | IpshModel":
        """The model, read on first use."""
        return self._read(ModelFile.load(self.folder, self.kind), f"in {self.folder}")

    @cached_property
    def predict(self) -> Callable[[Batch], np.ndarray]:
        """A batch -> probabilities, with a row a text and a column a label."""
        return self.trained.predictor(self.vocab)

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy asks before it restores a saved pipeline, whose first folder may be gone by then.
        try:
            return self.trained.labels
        except ModelError:
            return ()

    @property
    def exclusive(self) -> bool:
        """Whether the labels exclude each other."""
        return self.trained.exclusive

    def mark(self, batch: Batch) -> None:
        batch.set_scores(self.name, Scores(self.trained.labels, self.predict(batch)), cats=True)

    def contribution(self) -> Contribution:
        return scores_contribution(self.name, self.trained.labels, self.exclusive)

    def fit(
        self,
        data: Labelled[Doc],
        *,
        taught: Labelled[Doc] | None = None,
        dev: Labelled[Doc] | None = None,
        base: str | Sequence[str] = "adaboost",
        top: str = "forest",
    ) -> tuple[Labelled[Doc], np.ndarray] | None:
        """Train a new model. Returns held-out examples and their probabilities, if it has any.

        `taught` and `dev` are for the n-gram method, and `base` and `top` for IPSH.
        """
        words = Memo(canonical)
        keys = [" ".join(words[token.text] for token in doc) for doc in data.items]
        usable = np.flatnonzero([bool(key.strip()) for key in keys] & data.known)
        data = data.take(usable).distinct(keys[row] for row in usable)
        data.check_trainable()
        if dev:
            dev.check_trainable("the dev file")
        if self.method == "ipsh":
            from tweetspacy.components.classifier.ipsh import IpshModel

            if taught:
                raise ConfigError("IPSH does not learn from soft labels. Use the default config.")
            self._use(IpshModel.fit(data, base, top))
            return (dev, self.predict(Batch(dev.items))) if dev else None
        from tweetspacy.components.classifier.training import fit

        model, chances = fit(data, taught, dev)
        self._use(model)
        return dev or data, chances

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        base: str | list[str] = "adaboost",
        top: str = "forest",
    ) -> None:
        """Train on the examples' categories. If they have none, keep the current model."""
        for learner in [top, *([base] if isinstance(base, str) else base)]:
            check_learner(learner)
        pairs = [(eg.predicted, self._own(eg.reference.cats)) for eg in get_examples()]
        docs, cats = [doc.copy() for doc, own in pairs if own], [own for _, own in pairs if own]
        if docs:
            data = Labelled.from_cats(self.prepare(docs, nlp), cats)
            self.fit(data, base=base, top=top)

    def prepare(self, docs: Iterable[Doc], nlp: Language | None) -> list[Doc]:
        """Docs to train on. IPSH needs them tagged, by the components that come before it."""
        if nlp is not None and self.method == "ipsh":
            for _, earlier in nlp.pipeline[: nlp.pipe_names.index(self.name)]:
                docs = earlier.pipe(docs) if hasattr(earlier, "pipe") else map(earlier, docs)
        return list(docs)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """spaCy's `cats_` scores."""
        labels, exclusive = self.trained.labels, self.exclusive
        return Scorer.score_cats(examples, "cats", labels=labels, multi_label=not exclusive)

    def get_state(self) -> ModelFile:
        return self.trained.to_file(self.kind)

    def set_state(self, state: ModelFile) -> None:
        self._use(self._read(state, f"saved for {self.name}"))

    def _own(self, cats: dict[str, float]) -> dict[str, float]:
        return cats

    def _use(self, model: "NgramModel | IpshModel") -> None:
        self.trained = model
        vars(self).pop("predict", None)

    def _read(self, file: ModelFile, origin: str) -> "NgramModel | IpshModel":
        try:
            if file.data["method"] != "ipsh":
                return NgramModel.from_file(file)
            from tweetspacy.components.classifier.ipsh import IpshModel

            return IpshModel.from_file(file)
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"The model {origin} is damaged ({error}). Train it again.") from error


def categories_contribution(
    name: str, labels: Sequence[str], exclusive: bool = False
) -> Contribution:
    """How a classifier's `doc.cats` are stored.

    The lone label INFORMATIVE gives the field `informative` and the item `is:informative`.
    Other labels give fields and items named after the component.
    """
    if tuple(labels) != (INFORMATIVE,):
        return scores_contribution(name, labels, exclusive)
    return probability_contribution(name, INFORMATIVE, "is informative")
