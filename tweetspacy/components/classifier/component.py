"""The spaCy component `tweet_classifier`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial, reduce
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.bundled import MODELS
from tweetspacy.components.base import Scores, runner
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.drivers import drivers
from tweetspacy.components.base.stock import scores_contribution
from tweetspacy.components.classifier.linear import LinearModel
from tweetspacy.components.encoder.factory import Loader
from tweetspacy.components.encoder.trained import Pin, TrainedPipe
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.errors import ConfigError, ModelError, unknown
from tweetspacy.learning.examples import Labelled
from tweetspacy.learning.stacking import check_learner
from tweetspacy.learning.tasks import Progress, ignore_progress
from tweetspacy.values.contributions import Contribution

if TYPE_CHECKING:
    from tweetspacy.components.classifier.ipsh import IpshModel
    from tweetspacy.components.classifier.matrix import Batcher

SHIPPED = {"ngrams": "informative", "ipsh": "informative-ipsh"}


class TweetClassifier(TrainedPipe):
    """Sets a probability in `doc.cats` for each label of its model."""

    kind = "classifier"

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        model: str | None,
        load_encoder: Loader,
        use_encoder: bool,
        method: str = "ngrams",
    ) -> None:
        """`use_encoder` is for training: without it, a model is n-grams alone."""
        if method not in SHIPPED:
            raise ConfigError(unknown("method", method, SHIPPED))
        super().__init__(vocab, name, load_encoder, model or MODELS / SHIPPED[method])
        self.method, self.use_encoder = method, use_encoder

    @cached_property
    def trained(self) -> "LinearModel | IpshModel":
        """The model, read on first use."""
        return self._read(ModelFile.load(str(self.folder), self.kind), f"in {self.folder}")

    @cached_property
    def predict(self) -> Callable[[Batch], np.ndarray]:
        """A batch -> probabilities, with a row a text and a column a label."""
        return self.trained.predictor(self.vocab, self.encoder if self.pin else None)

    @property
    def pin(self) -> Pin | None:
        return self.trained.pin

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

    def scores(self, batch: Batch) -> Scores:
        """The probabilities. The batch stays as it is."""
        return Scores(self.trained.labels, self.predict(batch))

    def mark(self, batch: Batch) -> None:
        batch.set_scores(self.name, self.scores(batch), cats=True)

    def contribution(self) -> Contribution:
        if not isinstance(self.trained, LinearModel):
            return self._stored()  # IPSH reads tags, which change when a word is left out.
        explain = partial(drivers, name=self.name, predict=self.scores, exclusive=self.exclusive)
        return replace(self._stored(), explain=explain)

    def _stored(self) -> Contribution:
        return scores_contribution(self.name, self.trained.labels, self.exclusive)

    def fit(
        self,
        data: Labelled[Any],
        batcher: "Batcher" = Batch,
        *,
        taught: Labelled[Any] | None = None,
        dev: Labelled[Any] | None = None,
        base: str | Sequence[str] = "adaboost",
        top: str = "forest",
        progress: Progress = ignore_progress,
    ) -> tuple[Labelled[Any], np.ndarray] | None:
        """Train a new model. Returns held-out examples and their probabilities, if it has any.

        `batcher` turns items into a batch. `taught` is for the default method, and `base` and
        `top` for IPSH.
        """
        from tweetspacy.components.classifier.matrix import Tokens

        tokens = Tokens(batcher)
        keys = tokens.keys(data.items)
        usable = np.flatnonzero(list(map(bool, keys)) & data.known)
        data = data.take(usable).distinct(keys[row] for row in usable)
        data.check_trainable()
        if dev:
            dev.check_trainable("the dev file")
        if self.method == "ipsh":
            from tweetspacy.components.classifier.ipsh import IpshModel

            if taught:
                raise ConfigError("IPSH does not learn from soft labels. Use the default config.")
            self._use(IpshModel.fit(data, batcher(data.items), base, top))
            return (dev, self.predict(batcher(dev.items))) if dev else None
        from tweetspacy.components.classifier.training import fit

        encoder = self._load_encoder(self.vocab.lang) if self.use_encoder else None
        encoder = encoder if encoder and self.vocab.lang in encoder.languages else None
        model, held_out, chances = fit(tokens, encoder, data, taught, dev, progress)
        self._use(model)
        return held_out, chances

    def learns(self, labels: Sequence[str]) -> Sequence[str]:
        """The labels of a model trained on data with these."""
        return labels

    def batcher(self, nlp: Language | None, start: "Batcher") -> "Batcher":
        """IPSH needs its texts tagged, by the components that come before it."""
        if nlp is None or self.method != "ipsh":
            return start
        earlier = nlp.pipe_names[: nlp.pipe_names.index(self.name)]
        return lambda items: reduce(lambda b, n: runner.apply(nlp, n, b), earlier, start(items))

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
            self.fit(Labelled.from_cats(docs, cats), self.batcher(nlp, Batch), base=base, top=top)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """spaCy's `cats_` scores."""
        labels, exclusive = self.trained.labels, self.exclusive
        return Scorer.score_cats(examples, "cats", labels=labels, multi_label=not exclusive)

    def get_state(self) -> ModelFile:
        return self.trained.to_file(self.kind)

    def set_state(self, state: ModelFile) -> None:
        self._use(self._read(state, f"saved for {self.name}"))

    def _own(self, cats: dict[str, float]) -> dict[str, float]:
        return {label: cats[label] for label in self.learns(list(cats)) if label in cats}

    def _use(self, model: "LinearModel | IpshModel") -> None:
        self.trained = model
        for cached in ("predict", "encoder"):
            vars(self).pop(cached, None)

    def _read(self, file: ModelFile, origin: str) -> "LinearModel | IpshModel":
        try:
            if file.data["method"] != "ipsh":
                return LinearModel.from_file(file)
            from tweetspacy.components.classifier.ipsh import IpshModel

            return IpshModel.from_file(file)
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"The model {origin} is damaged ({error}). Train it again.") from error
