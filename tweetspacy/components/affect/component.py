"""The `tweet_affect` component."""

from dataclasses import replace

from spacy.tokens import Doc

from tweetspacy.components.base import Batch, Scores, scores_contribution
from tweetspacy.components.encoder.component import ScorePipe
from tweetspacy.values.contributions import Contribution

JOY_ODDS = 0.6
"""The head is calibrated on tweets that were gathered by emotion words, 45% of them joyful. With
those odds it finds joy in one neutral tweet in five; with these, in one in nine."""


class Affect(ScorePipe):
    """Sets `doc._.affect`: for each of eight emotions, the probability that it is expressed."""

    kind = "affect"

    def set_extensions(self) -> None:
        Doc.set_extension("affect", default=None, force=True)

    def predict(self, batch: Batch) -> Scores:
        scores = super().predict(batch)
        joy = scores.values[:, self.labels.index("joy")]
        joy *= JOY_ODDS / (1 - joy + JOY_ODDS * joy)
        return scores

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
