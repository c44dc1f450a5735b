"""The `tweet_entities` component."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, ORTH, SENT_START, SPACY
from spacy.scorer import get_ner_prf
from spacy.training import Example

from tweetspacy.components.base import Batch, ByType
from tweetspacy.components.base.batch import BEGINS, INSIDE, OUTSIDE
from tweetspacy.components.encoder.tagging import TokenPipe
from tweetspacy.components.tagger.chain import Chain
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.errors import ModelError
from tweetspacy.learning.encoder.interface import FORBIDDEN, transitions
from tweetspacy.readers.treebank import Sentence

_NEVER_NAMES = frozenset({"mention", "url", "email", "emoji", "emoticon", "space"})


def _describe(text: str) -> tuple[bool, bool]:
    """Whether a token is never part of a name, and whether it is a hashtag."""
    kind = kind_of(text)
    return kind in _NEVER_NAMES or text == "RT", kind == "hashtag"


_kinds = ByType(_describe, bool, bool)


class Tags:
    """BIO tags, `O` first, and the chain that keeps each `I-` after its own kind."""

    def __init__(self, tags: Sequence[str]) -> None:
        self.chain = Chain(transitions(tags))
        self.labels = [tag[2:] for tag in tags]
        marks = {"O": OUTSIDE, "B": BEGINS, "I": INSIDE}
        self.marks = np.array([marks[tag[0]] for tag in tags], np.uint64)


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
        tokens = batch.read(ENT_IOB, ENT_TYPE, SENT_START, ORTH, SPACY)
        given, tags, logits = tokens[:, :2], self.tags, self.logits(batch).astype(np.float32)
        is_taken = (given[:, 0] == BEGINS) | (given[:, 0] == INSIDE)
        is_never, is_hashtag = _kinds(batch)
        opens = (tokens[:, 2] == 1) | is_hashtag  # A hashtag after a name is no part of it.
        logits[is_taken | is_never, 1:] = 2 * FORBIDDEN
        logits[opens[:, None] & (tags.marks == INSIDE)] = 2 * FORBIDDEN
        path = tags.chain.decode(logits, batch.offsets)
        types = np.array(list(map(self.vocab.strings.add, tags.labels)), np.uint64)
        found = np.stack([tags.marks[path], types[path]], axis=1)
        batch.write([ENT_IOB, ENT_TYPE], np.where(is_taken[:, None], given, found))

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return get_ner_prf(examples)
