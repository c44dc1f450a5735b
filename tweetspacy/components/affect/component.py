"""The `tweet_affect` component."""

from dataclasses import replace

from spacy.tokens import Doc

from tweetspacy.components.base import Batch, scores_contribution
from tweetspacy.components.encoder.component import ScorePipe
from tweetspacy.values.contributions import Contribution


class Affect(ScorePipe):
    """Sets `doc._.affect`: for each of eight emotions, the probability that it is expressed."""

    kind = "affect"

    def set_extensions(self) -> None:
        Doc.set_extension("affect", default=None, force=True)

    def mark(self, batch: Batch) -> None:
        batch.set_scores(self.name, self.predict(batch), extension="affect")

    def contribution(self) -> Contribution:
        """Items such as `emotion:fear` follow this model, and no longer the lexicon."""
        about = "The emotions that it expresses"
        stored = scores_contribution(
            self.name, self.labels, field="affect", kind="emotion", about=about
        )
        items = [f"emotion:{label}" for label in self.labels]
        return replace(stored, replaces=items, explain=self.explain)
