"""The accurate encoder in torch: MiniLM, which is also told each word's shape and cluster."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from transformers import AutoModel

from training.examples import Example
from training.fitting import Heads, Network, Scores, batches_of
from training.words import MINILM, Types
from tweetspacy.components.encoder.network.vocabulary import SHAPES, Vocabulary

BATCH_PIECES = 900
RATE, NEW_RATE = 1.5e-4, 1e-3


class Transformer(Network):
    """A word's first piece has its shape and cluster, numbered from 1. Other pieces have 0."""

    def __init__(self, vocabulary: Vocabulary, base: str = MINILM) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.body = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
        self.body.embeddings.word_embeddings.requires_grad_(False)
        width = self.body.config.hidden_size
        self.shapes = nn.Embedding(SHAPES + 1, width)
        self.clusters = nn.Embedding(int(vocabulary.model.arrays["clusters"].max()) + 2, width)
        self.heads = Heads(width, width)
        for table in (self.shapes, self.clusters):
            nn.init.zeros_(table.weight)

    def batches(self, examples: Sequence[Example]) -> list[list[int]]:
        self.types = Types(self.vocabulary, examples)
        counts, numbers = self.types.features.counts.tolist(), self.types.numbers
        lengths = [2 + sum(counts[numbers[word]] for word in e.words) for e in examples]
        return batches_of(lengths, BATCH_PIECES)

    def rate(self, parameter: str) -> float:
        return RATE if parameter.startswith("body") else NEW_RATE / (1 + ("clusters" in parameter))

    def forward(self, examples: Sequence[Example]) -> Scores:
        ends = [self.vocabulary.pieces[name] for name in ("[CLS]", "[SEP]")]
        inputs, rows, firsts = [], [], []
        for row, example in enumerate(examples):
            features = self.types.of([example])
            starts = 1 + features.counts.cumsum() - features.counts
            own = np.zeros((len(features.pieces) + 2, 3), np.int64)
            own[:, 0] = ends[0], *features.pieces, ends[1]
            own[starts, 1], own[starts, 2] = features.shapes + 1, features.clusters + 1
            inputs.append(torch.from_numpy(own))
            rows += [row] * len(starts)
            firsts += starts.tolist()
        pieces, shapes, clusters = nn.utils.rnn.pad_sequence(inputs, True).unbind(2)
        mask = pieces > 0
        vectors = self.body.embeddings.word_embeddings(pieces) + self.shapes(shapes)
        vectors = vectors + self.clusters(clusters)
        states = self.body(inputs_embeds=vectors, attention_mask=mask).last_hidden_state
        pooled = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return self.heads(pooled, states[rows, firsts], examples)
