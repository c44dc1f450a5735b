"""The `tweet_sentiment` component."""

from dataclasses import replace

from spacy.tokens import Doc

from tweetspacy.components.base import Batch, Scores, scores_contribution
from tweetspacy.components.encoder.component import ScorePipe
from tweetspacy.values.contributions import Contribution

_LEXICON_ITEMS = ("emotion:negative", "emotion:positive")


class Sentiment(ScorePipe):
    """Sets `doc._.sentiment`: the probabilities of negative, neutral and positive."""

    kind = "sentiment"

    def set_extensions(self) -> None:
        Doc.set_extension("sentiment", default=None, force=True)

    def mark(self, batch: Batch) -> None:
        chances = self.predict(batch).values
        shares = Scores(self.labels, chances / chances.sum(axis=1, keepdims=True))
        batch.set_scores(self.name, shares, extension="sentiment")

    def contribution(self) -> Contribution:
        stored = scores_contribution(
            self.name, self.labels, True, field="sentiment", kind="sentiment", about="Its tone"
        )
        return replace(stored, replaces=_LEXICON_ITEMS, explain=self.explain)
