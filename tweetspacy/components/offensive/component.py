"""The `tweet_offensive` component."""

from dataclasses import replace

from tweetspacy.components.base import Batch
from tweetspacy.components.base.stock import probability_contribution
from tweetspacy.components.encoder.component import ScorePipe
from tweetspacy.values.contributions import Contribution


class Offensive(ScorePipe):
    """Sets `doc.cats["OFFENSIVE"]`."""

    kind = "offensive"

    def mark(self, batch: Batch) -> None:
        batch.set_scores(self.name, self.predict(batch), cats=True)

    def contribution(self) -> Contribution:
        about = "holds an insult, a threat or profanity"
        stored = probability_contribution(self.name, self.labels[0], about)
        return replace(stored, explain=self.explain)
