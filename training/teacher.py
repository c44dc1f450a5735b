"""The teacher: roberta-base, fine-tuned on every head at once."""

import random
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from training.examples import Example
from training.fitting import Heads, Network, Scores, batches_of
from training.harmless import harmless
from tweetspacy.learning.encoder.spelling import spell

BASE = "FacebookAI/roberta-base"
LAYERS, FROZEN_LAYERS = 10, 3
"""The top two layers serve pretraining more than our heads, and the lowest need no change."""
SENTIMENT_SAMPLE = (7500, 10000, 8000)
BATCH_TOKENS, MOST_PIECES = 900, 256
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
        self.tokenizer = AutoTokenizer.from_pretrained(BASE).backend_tokenizer
        self.tokenizer.enable_truncation(MOST_PIECES)
        self.body = AutoModel.from_pretrained(
            BASE,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        ).bfloat16()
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
        encoded = self.tokenizer.encode(text)
        return Pieces(encoded.ids, [encoded.char_to_token(start) or 0 for start in starts])

    def batches(self, examples: Sequence[Example]) -> list[list[int]]:
        return batches_of([len(self.cut(example.words).ids) for example in examples], BATCH_TOKENS)

    def rate(self, parameter: str) -> float:
        return HEAD_RATE if "heads" in parameter else RATE

    def forward(self, examples: Sequence[Example]) -> Scores:
        pieces = [self.cut(example.words) for example in examples]
        padding = self.body.config.pad_token_id
        ids = nn.utils.rnn.pad_sequence([torch.tensor(p.ids) for p in pieces], True, padding)
        mask = ids != padding
        states = self.body(ids, attention_mask=mask).last_hidden_state.float()
        pooled = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        rows = [row for row, cut in enumerate(pieces) for _ in cut.firsts]
        return self.heads(pooled, states[rows, [at for p in pieces for at in p.firsts]], examples)


def teacher_lessons(gold: dict[str, list[Example]]) -> list[Example]:
    """One pass for the teacher: small sets are repeated, and the largest is sampled by class."""
    rng = random.Random(0)
    examples = harmless(450)
    for label, count in enumerate(SENTIMENT_SAMPLE):
        alike = [example for example in gold["sentiment"] if np.argmax(example.tweet[:3]) == label]
        examples += rng.sample(alike, min(count, len(alike)))
    examples += gold["affect"] * 2 + gold["offensive"] + gold["informative"] + gold["tweebank"] * 4
    examples += [example.lowered() for example in gold["tweebank"]]
    return examples + [
        e.lowered() if rng.random() < 0.1 else e for e in gold["btc"] + gold["wnut17"]
    ]
