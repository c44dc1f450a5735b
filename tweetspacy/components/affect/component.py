"""The `tweet_affect` component."""

from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from tweetspacy.components.base import Batch, Scores, scores_contribution
from tweetspacy.components.encoder.component import ScorePipe
from tweetspacy.components.encoder.network.heads import TWEET_HEADS
from tweetspacy.values.contributions import Contribution

PLAIN_ODDS = {"joy": 0.6, "anticipation": 0.6}
"""The head is calibrated on tweets that were gathered by emotion words, and few of them are plain.

Left at those odds, it finds joy in 20% of neutral tweets and anticipation in 29%, as in any notice
of a meeting. With these, it is 11% and 2%."""
_ODDS = np.array([PLAIN_ODDS.get(label, 1) for label in TWEET_HEADS["affect"]])


class Affect(ScorePipe):
    """Sets `doc._.affect`: for each of eight emotions, the probability that it is expressed."""

    kind = "affect"

    def set_extensions(self) -> None:
        Doc.set_extension("affect", default=None, force=True)

    def predict(self, batch: Batch) -> Scores:
        scores = super().predict(batch)
        return replace(scores, values=scores.values * _ODDS / (1 + scores.values * (_ODDS - 1)))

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
