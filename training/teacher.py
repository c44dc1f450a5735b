"""The teacher: roberta-base, which is too slow to ship, and labels tweets for the encoders."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from training.examples import Example
from training.fitting import Heads, Network, Scores, batches_of
from tweetspacy.components.encoder.network.heads import encoded
from tweetspacy.components.encoder.network.interface import Encoded, Words
from tweetspacy.components.encoder.network.spelling import spell

ROBERTA = "FacebookAI/roberta-base"
LAYERS, FROZEN_LAYERS = 10, 4
"""The top two layers serve pretraining more than our heads, and the lowest need no change."""
BATCH_PIECES, MOST_PIECES = 700, 256
RATE, HEAD_RATE = 6e-5, 6e-4

_ATTACHED = re.compile(r"(?i)[.,!?:;%)]+|n't|'(?:[smd]|re|ve|ll)").fullmatch
_spell = cache(spell)


class Pieces(NamedTuple):
    """A tweet's subword numbers, and the position of each word's first one."""

    ids: list[int]
    firsts: list[int]


class Teacher(Network):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ROBERTA).backend_tokenizer
        self.tokenizer.enable_truncation(MOST_PIECES)
        self.body = AutoModel.from_pretrained(
            ROBERTA,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
        self.body.embeddings.requires_grad_(False)
        self.body.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.heads = Heads(self.body.config.hidden_size, self.body.config.hidden_size)

    def cut(self, words: Sequence[str]) -> Pieces:
        """Space the words as in running text, which is what the model was pretrained on."""
        text, starts = "", []
        for word in map(_spell, words):
            text += "" if _ATTACHED(word) else " "
            starts.append(len(text) + (len(word) > 1 and word[0] == "#"))
            text += word
        found = self.tokenizer.encode(text)
        return Pieces(found.ids, [found.char_to_token(start) or 0 for start in starts])

    def encode(self, words: Words) -> Encoded:
        """The heads' results, as an encoder gives them."""
        texts = [words.strings[key] for key in words.keys.tolist()]
        tweets = [Example(texts[start:end]) for start, end in pairwise(words.bounds)]
        return encoded(*self.predict(tweets), np.empty(0), None)

    def batches(self, examples: Sequence[Example]) -> list[list[int]]:
        return batches_of([len(self.cut(example.words).ids) for example in examples], BATCH_PIECES)

    def rate(self, parameter: str) -> float:
        return HEAD_RATE if "heads" in parameter else RATE

    def forward(self, examples: Sequence[Example]) -> Scores:
        pieces = [self.cut(example.words) for example in examples]
        padding = self.body.config.pad_token_id
        ids = nn.utils.rnn.pad_sequence([torch.tensor(p.ids) for p in pieces], True, padding)
        mask = ids != padding
        states = self.body(ids, attention_mask=mask).last_hidden_state
        pooled = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        rows = [row for row, cut in enumerate(pieces) for _ in cut.firsts]
        return self.heads(pooled, states[rows, [at for p in pieces for at in p.firsts]], examples)
