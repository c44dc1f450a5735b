"""The `tweet_entities` component."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, SENT_START
from spacy.scorer import get_ner_prf
from spacy.strings import get_string_id
from spacy.training import Example

from tweetspacy.components.base import Batch
from tweetspacy.components.base.batch import BEGINS, INSIDE, OUTSIDE
from tweetspacy.components.encoder.network.interface import FORBIDDEN, transitions
from tweetspacy.components.encoder.tagging import TokenPipe
from tweetspacy.components.tagger.chain import Chain
from tweetspacy.components.tokenizer.traits import HASHTAG, LINE_END, MARKUP, SPACE, TRAITS, traits
from tweetspacy.errors import ModelError
from tweetspacy.readers.treebank import Sentence

_FREE, _OPENS, _NEVER = range(3)
"""A token may be any part of a name, only its first word, or no part."""
_LIMITS = np.full(len(TRAITS), _FREE, np.uint8)
_LIMITS[HASHTAG] = _OPENS  # A hashtag after a name is no part of it.
_LIMITS[[MARKUP, SPACE, LINE_END]] = _NEVER


class Tags:
    """BIO tags, `O` first, and the chain that keeps each `I-` after its own kind."""

    def __init__(self, tags: Sequence[str]) -> None:
        self.chain = Chain(transitions(tags))
        self.labels = [tag[2:] for tag in tags]
        marks = {"O": OUTSIDE, "B": BEGINS, "I": INSIDE}
        self.marks = np.array([marks[tag[0]] for tag in tags], np.uint64)
        self.types = np.array(list(map(get_string_id, self.labels)), np.uint64)
        self.penalties = np.zeros((_NEVER + 1, len(tags)), np.float32)
        """What each of the limits adds to the score of each tag."""
        self.penalties[_OPENS, self.marks == INSIDE] = self.penalties[_NEVER, 1:] = 2 * FORBIDDEN


class Entities(TokenPipe):
    """Adds to `doc.ents`. The entities that are there stay, and none crosses a sentence start."""

    kind = "entities"

    @cached_property
    def tags(self) -> Tags:
        return Tags(self.tag_names)

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy asks before it restores a saved pipeline, whose first folder may be gone by then.
        try:
            return tuple(filter(None, dict.fromkeys(self.tags.labels)))
        except ModelError:
            return ()

    def gold(self, text: Sentence) -> list[str]:
        tags = ["O"] * len(text.words)
        for start, end, label in text.entities:
            tags[start:end] = (f"{'I' if at > start else 'B'}-{label}" for at in range(start, end))
        return tags

    def mark(self, batch: Batch) -> None:
        tags, columns = self.tags, batch.read(ENT_IOB, ENT_TYPE, SENT_START)
        limits = np.maximum(_LIMITS.take(traits(batch)), columns[:, 2] == 1)
        taken = (columns[:, 0] % 2).nonzero()[0]  # INSIDE and BEGINS are the odd marks.
        limits[taken] = _NEVER
        logits = tags.penalties.take(limits, axis=0)
        logits += self.logits(batch)
        path = tags.chain.decode(logits, batch.offsets)
        for label in tags.labels:  # A memory zone may have taken them away.
            self.vocab.strings.add(label)
        found = np.empty((len(path), 2), np.uint64)
        found[:, 0], found[:, 1] = tags.marks.take(path), tags.types.take(path)
        if len(taken):
            found[taken] = columns[taken, :2]
        batch.write([ENT_IOB, ENT_TYPE], found)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return get_ner_prf(examples)
