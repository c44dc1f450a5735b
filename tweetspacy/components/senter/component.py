"""The `tweet_senter` component."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, ORTH, SENT_START, SPACY
from spacy.scorer import Scorer
from spacy.training import Example

from tweetspacy.components.base import Batch, ByType
from tweetspacy.components.base.batch import INSIDE
from tweetspacy.components.encoder.tagging import TokenPipe
from tweetspacy.readers.treebank import Sentence


def _describe(text: str) -> tuple[bool, bool]:
    """Whether a token is whitespace, and whether it ends a line."""
    return text.isspace(), text.isspace() and len(f"{text}.".splitlines()) > 1


_spaces = ByType(_describe, bool, bool)


class Senter(TokenPipe):
    """Sets `doc.sents`. A line starts a sentence, and what another component decided stays."""

    kind = "sentences"

    def gold(self, text: Sentence) -> list[str]:
        return ["start" if word in text.starts else "inside" for word in range(len(text.words))]

    def mark(self, batch: Batch) -> None:
        given, entity_marks, _, _ = batch.read(SENT_START, ENT_IOB, ORTH, SPACY).view(np.int64).T
        logits = self.logits(batch)
        is_space, ends_line = _spaces(batch)
        starts = logits[:, 1] > logits[:, 0]
        starts[1:] |= ends_line[:-1]
        starts &= ~is_space & (entity_marks != INSIDE)
        firsts = batch.offsets[:-1][np.diff(batch.offsets) > 0]
        seconds = firsts[is_space[firsts]] + 1
        starts[seconds[seconds < len(starts)]] = False  # Leading whitespace is no sentence.
        starts[firsts] = True
        batch.write([SENT_START], np.where(given != 0, given, np.where(starts, 1, -1)))

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        scores = Scorer.score_spans(
            examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START")
        )
        return {name: scores[name] for name in ("sents_p", "sents_r", "sents_f")}
