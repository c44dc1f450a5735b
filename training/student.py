"""The default encoder in torch, and its export to the arrays that the compiled loops read."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.examples import Example
from training.fitting import Heads, Network, Scores, batches_of, in_bytes
from training.words import Lexicon, PieceVectors, Types
from tweetspacy.components.encoder.network import vocabulary
from tweetspacy.components.encoder.network.dense import BLOCK, WEIGHT_STEP
from tweetspacy.components.encoder.network.recurrent import RecurrentEncoder
from tweetspacy.components.modelfile import ModelFile

STATE, TOKEN_HIDDEN, BAG, TWEET_HIDDEN = 64, 64, 64, 128
KNOWLEDGE_SCALE = 10
BATCH_WORDS = 2500
RATE = 4e-3
DROPOUT, CLUSTER_DROPOUT = 0.1, 0.1


class Student(Network):
    def __init__(self, lexicon: Lexicon, width: int = 128) -> None:
        super().__init__()
        self.vocabulary = lexicon.vocabulary
        self.pieces = PieceVectors(lexicon.knowledge * KNOWLEDGE_SCALE, width)
        self.shapes = nn.Embedding(vocabulary.SHAPES, width)
        self.clusters = nn.Embedding(int(self.vocabulary.model.arrays["clusters"].max()) + 1, width)
        self.lstm = nn.LSTM(width, STATE, batch_first=True, bidirectional=True)
        self.word_part = nn.Linear(width, TOKEN_HIDDEN, bias=False)
        self.bag = nn.Linear(width, BAG, bias=False)
        self.token_hidden = nn.Linear(2 * STATE, TOKEN_HIDDEN)
        self.tweet_hidden = nn.Linear(4 * STATE + BAG, TWEET_HIDDEN)
        self.heads = Heads(TWEET_HIDDEN, TOKEN_HIDDEN)
        for table in (self.shapes, self.clusters):
            nn.init.normal_(table.weight, std=0.05)

    def batches(self, examples: Sequence[Example]) -> list[list[int]]:
        self.types = Types(self.vocabulary, examples)
        return batches_of([len(example.words) for example in examples], BATCH_WORDS, padded=False)

    def rate(self, parameter: str) -> float:
        return RATE / 2 if "shared" in parameter else RATE

    def forward(self, examples: Sequence[Example]) -> Scores:
        pieces, counts, shapes, clusters = map(torch.from_numpy, self.types.of(examples))
        if self.training:
            clusters = clusters * (torch.rand(len(clusters)) > CLUSTER_DROPOUT)
        used, places = pieces.unique(return_inverse=True)
        sums = functional.embedding_bag(
            places, self.pieces(used), counts.cumsum(0) - counts, mode="sum"
        )
        words = sums / counts.sqrt()[:, None] + self.shapes(shapes) + self.clusters(clusters)
        words = self._drop(words.unflatten(0, (len(examples), -1)))
        states = self.lstm(words)[0]
        pooled = torch.cat([states.max(1).values, states.mean(1), self.bag(words.mean(1))], 1)
        tokens = (self.token_hidden(states) + self.word_part(words)).relu().flatten(0, 1)
        return self.heads(self.tweet_hidden(self._drop(pooled)).relu(), tokens, examples)

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout. The masks are rows drawn from a few, as random numbers are slow to make."""
        if not self.training:
            return values
        masks = functional.dropout(torch.ones(256, values.shape[-1]), DROPOUT)
        return values * functional.embedding(torch.randint(len(masks), values.shape[:-1]), masks)

    @torch.no_grad()
    def export(self, folder: Path) -> None:
        """Write the model that `RecurrentEncoder` reads."""
        halves = torch.tensor([0.5, 0.5, 1, 0.5]).repeat_interleave(STATE)
        lstm, inputs, recurrent = dict(self.lstm.named_parameters()), [], []
        for way in ("l0", "l0_reverse"):
            bias = (lstm[f"bias_ih_{way}"] + lstm[f"bias_hh_{way}"]) * halves
            inputs.append(_layer(lstm[f"weight_ih_{way}"] * halves[:, None]))
            recurrent.append(_layer(lstm[f"weight_hh_{way}"] * halves[:, None], bias))
        inputs += [_layer(self.word_part.weight), _layer(self.bag.weight)]
        pieces, scales = in_bytes(self.pieces(torch.arange(len(self.vocabulary.pieces))))
        arrays = {
            "pieces": pieces,
            "piece_scales": scales,
            "shapes": self.shapes.weight.numpy(),
            "clusters": self.clusters.weight.half().numpy(),
            "inputs": np.hstack(inputs),
            "recurrent": np.stack(recurrent),
        }
        layers = {
            "token_hidden": self.token_hidden,
            "token_output": self.heads.tokens,
            "tweet_hidden": self.tweet_hidden,
            "tweet_output": self.heads.tweet,
        }
        arrays |= {name: _layer(layer.weight, layer.bias) for name, layer in layers.items()}
        ModelFile(RecurrentEncoder.kind, {"languages": ["en"]}, arrays).save(folder)
        self.vocabulary.model.save(folder / vocabulary.KIND)


def _layer(weight: Tensor, bias: Tensor | None = None) -> np.ndarray:
    rows = torch.vstack([weight.T, torch.zeros(len(weight)) if bias is None else bias]).numpy()
    steps = np.round(np.pad(rows, ((0, 0), (0, -len(weight) % BLOCK))) / WEIGHT_STEP)
    if np.abs(steps).max() > np.iinfo(np.int16).max:
        raise OverflowError("A weight is too large for int16. Lower the learning rate.")
    return np.ascontiguousarray(steps, np.int16)
