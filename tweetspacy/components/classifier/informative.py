"""The spaCy component `tweet_informative`."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import Batch, Scores
from tweetspacy.components.base.languages import require_language
from tweetspacy.components.base.stock import categories_contribution, probability_contribution
from tweetspacy.components.classifier.component import TweetClassifier
from tweetspacy.components.classifier.linear import LinearModel
from tweetspacy.components.encoder.component import encoded
from tweetspacy.components.encoder.factory import Loader
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.errors import ConfigError, ModelError
from tweetspacy.learning.examples import INFORMATIVE
from tweetspacy.learning.linear import log_odds, sigmoid
from tweetspacy.values.contributions import Contribution

if TYPE_CHECKING:
    from tweetspacy.components.classifier.ipsh import IpshModel

_COVID_REPORT = "reports COVID-19 cases, deaths or recoveries"
_COVID = ("covid", "corona", "pandemic", "sars-cov")


class TweetInformative(TweetClassifier):
    """The classifier whose one label is INFORMATIVE. A user's own model decides alone."""

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        model: str | None,
        method: str,
        load_encoder: Loader,
        encoder_share: float,
    ) -> None:
        super().__init__(vocab, name, model, load_encoder, encoder_share > 0, method)
        if not 0 <= encoder_share <= 1:
            raise ConfigError(f"{name}'s encoder_share is {encoder_share}. Give one from 0 to 1.")
        self.is_shipped = model is None
        self._share = encoder_share if method == "ngrams" else 0

    @property
    def encoder_share(self) -> float:
        """The weight of the encoder's log odds beside the n-grams'."""
        return self._share if self.is_shipped else 0

    def scores(self, batch: Batch) -> Scores:
        if self.is_shipped:
            require_language(self.vocab, self.name)
        if not (share := self.encoder_share):
            return super().scores(batch)
        odds = share * log_odds(encoded(batch, self.encoder).probabilities["informative"])
        if share < 1:
            ngrams: Any = self.predict
            odds += (1 - share) * ngrams.log_odds(batch)
        return Scores((INFORMATIVE,), sigmoid(odds))

    def get_state(self) -> ModelFile:
        state = super().get_state()
        checksum = self.encoder.checksum if self.encoder_share else None
        state.data |= {"shipped": self.is_shipped, "encoder": checksum}
        return state

    def set_state(self, state: ModelFile) -> None:
        is_shipped = state.data.get("shipped", self.is_shipped)
        super().set_state(state)
        self.is_shipped = is_shipped
        if "encoder" not in state.data:
            self._share = 0  # A pipeline saved without the encoder keeps its results.

    def _use(self, model: "LinearModel | IpshModel") -> None:
        super()._use(model)
        self.is_shipped = False

    def _stored(self) -> Contribution:
        if not self.is_shipped:
            return categories_contribution(self.name, self.trained.labels)
        return probability_contribution(self.name, INFORMATIVE, _COVID_REPORT, _COVID)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        found = super().score(examples)
        return {f"informative_{end}": found[f"cats_macro_{end}"] for end in ("f", "p", "r", "auc")}

    def learns(self, labels: Sequence[str]) -> Sequence[str]:
        return (INFORMATIVE,)

    def _read(self, file: ModelFile, origin: str) -> "LinearModel | IpshModel":
        model = super()._read(file, origin)
        if model.labels != (INFORMATIVE,):
            raise ModelError(
                f"The model {origin} has the labels {', '.join(model.labels)}. Give it to "
                "tweet_classifier, or train one with `tweetspacy train informative`."
            )
        return model
