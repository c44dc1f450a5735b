"""The `tweet_senter` component."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, SENT_START
from spacy.scorer import Scorer
from spacy.training import Example

from tweetspacy.components.base import Batch
from tweetspacy.components.base.batch import INSIDE
from tweetspacy.components.encoder.tagging import TokenPipe
from tweetspacy.components.tokenizer.traits import LINE_END, SPACE, traits
from tweetspacy.readers.treebank import Sentence


class Senter(TokenPipe):
    """Sets `doc.sents`. A line starts a sentence, and what another component decided stays."""

    kind = "sentences"

    def gold(self, text: Sentence) -> list[str]:
        return ["start" if word in text.starts else "inside" for word in range(len(text.words))]

    def mark(self, batch: Batch) -> None:
        given, entity_marks = batch.read(SENT_START, ENT_IOB).view(np.int64).T
        logits, own = self.logits(batch), traits(batch)
        starts = logits[:, 1] > logits[:, 0]
        if len(spaces := (own >= SPACE).nonzero()[0]):
            before = spaces[spaces + 1 < len(starts)]
            starts[before[own[before] == LINE_END] + 1] = True
            starts[before[given[before] == 1] + 1] = False  # Leading whitespace is no sentence.
            starts[spaces] = False
        starts[entity_marks == INSIDE] = False
        batch.write([SENT_START], np.where(given, given, starts * 2 - 1))

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        scores = Scorer.score_spans(
            examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START")
        )
        return {name: scores[name] for name in ("sents_p", "sents_r", "sents_f")}
