"""What the networks share: batches, heads, the loss, and a loop that can resume."""

import logging
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.examples import CONVENTIONS, Example
from tweetspacy.components.encoder.network.heads import (
    TOKEN_COLUMNS,
    TOKEN_HEADS,
    TOKEN_WIDTH,
    TWEET_COLUMNS,
    TWEET_WIDTH,
)

log = logging.getLogger("training")

HEAD_WEIGHTS = {
    "sentiment": 1.0,
    "affect": 0.4,
    "offensive": 1.0,
    "informative": 0.7,
    "entities": 0.3,
    "sentences": 0.2,
    "pos": 0.08,
}
WARM_UP = 0.05
LARGEST_BYTE = 63
"""Seven bits a weight lose no accuracy, and pack smaller than eight."""
SECONDS_BETWEEN_SAVES = 300


class Scores(NamedTuple):
    """A batch's logits: a row for each tweet, and a row for each word of all its tweets."""

    tweet: Tensor
    tokens: Tensor


class Heads(nn.Module):
    """Linear heads. Each further entity set learns its own offset from the shipped convention."""

    def __init__(self, pooled: int, state: int) -> None:
        super().__init__()
        self.tweet = nn.Linear(pooled, TWEET_WIDTH)
        self.tokens = nn.Linear(state, TOKEN_WIDTH)
        self.offsets = nn.Linear(state, (len(CONVENTIONS) - 1) * len(TOKEN_HEADS["entities"]))
        for weights in self.parameters():
            nn.init.normal_(weights, std=0.005)

    def forward(self, pooled: Tensor, states: Tensor, examples: Sequence[Example]) -> Scores:
        tokens = self.tokens(states)
        if any(example.convention for example in examples):
            of_word = torch.tensor([e.convention for e in examples for _ in e.words])
            offsets = self.offsets(states).unflatten(1, (len(CONVENTIONS) - 1, -1))
            own = functional.pad(offsets, (0, 0, 1, 0))[torch.arange(len(states)), of_word]
            tokens = tokens + functional.pad(own, (0, TOKEN_WIDTH - own.shape[1]))
        return Scores(self.tweet(pooled), tokens)


class Network(nn.Module):
    """Called with one of its own batches of examples, it gives their `Scores`."""

    heads: Heads

    def batches(self, examples: Sequence[Example]) -> list[list[int]]:
        raise NotImplementedError

    def rate(self, parameter: str) -> float:
        raise NotImplementedError

    def learn(self, examples: Sequence[Example], checkpoint: Path, pace: float = 1) -> None:
        """One pass over the examples, with the learning rates multiplied by `pace`."""
        batches = self.batches(examples)
        log.info("%s: %d examples in %d batches", checkpoint.stem, len(examples), len(batches))

        def loss_at(step: int) -> Tensor:
            batch = [examples[index] for index in batches[step]]
            return loss_of(self(batch), batch)

        fit(self, lambda name: pace * self.rate(name), loss_at, len(batches), checkpoint)

    @torch.no_grad()
    def predict(self, examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
        """The logits of the tweets and of their words, in order and in the shipped convention."""
        self.eval()
        plain = [Example(example.words) for example in examples]
        bounds = np.cumsum([0, *(len(example.words) for example in plain)])
        tweets = np.empty((len(plain), TWEET_WIDTH), np.float32)
        tokens = np.empty((bounds[-1], TOKEN_WIDTH), np.float32)
        for batch in self.batches(plain):
            places = np.concatenate([np.arange(bounds[i], bounds[i + 1]) for i in batch])
            tweets[batch], tokens[places] = (s.numpy() for s in self([plain[i] for i in batch]))
        return tweets, tokens


def loss_of(scores: Scores, examples: Sequence[Example]) -> Tensor:
    """The weighted cross-entropy of every known label, for each tweet of the batch."""
    targets = torch.from_numpy(np.stack([example.tweet for example in examples]))
    known, targets = ~targets.isnan(), targets.nan_to_num()
    binary = known * functional.binary_cross_entropy_with_logits(
        scores.tweet, targets, reduction="none"
    )
    total = torch.zeros(())
    for head, at in TWEET_COLUMNS.items():
        exclusive = head == "sentiment"
        losses = (
            -targets[:, at] * scores.tweet[:, at].log_softmax(1) if exclusive else binary[:, at]
        )
        total = total + HEAD_WEIGHTS[head] * losses.sum()
    tags = [
        np.zeros((len(e.words), TOKEN_WIDTH)) if e.tokens is None else e.tokens for e in examples
    ]
    targets = torch.from_numpy(np.concatenate(tags, dtype=np.float32))
    for head, at in TOKEN_COLUMNS.items():
        losses = -targets[:, at] * scores.tokens[:, at].log_softmax(1)
        total = total + HEAD_WEIGHTS[head] * losses.sum()
    return total / len(examples)


def batches_of(lengths: Sequence[int], size: int, padded: bool = True) -> list[list[int]]:
    """Shuffled batches of indices. Each has up to `size` tokens, in tweets of like length."""
    rng = random.Random(0)
    batches: list[list[int]] = [[]]
    for index in sorted(range(len(lengths)), key=lambda i: lengths[i] + rng.random()):
        if (last := batches[-1]) and (
            (len(last) + 1) * lengths[index] > size
            or (not padded and lengths[index] != lengths[last[0]])
        ):
            batches.append([])
        batches[-1].append(index)
    rng.shuffle(batches)
    return batches


class Optimizer:
    """Adam, with `rates` for each parameter. Of a sparse embedding, only the rows in use move."""

    def __init__(self, network: nn.Module, rates: Callable[[str], float]) -> None:
        self.trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
        sparse = {f"{n}.weight" for n, m in network.named_modules() if getattr(m, "sparse", False)}
        groups: dict[bool, list[dict]] = {False: [], True: []}
        for name, weights in self.trained.items():
            groups[name in sparse].append({"params": [weights], "peak": rates(name)})
        self.parts = [torch.optim.AdamW(groups[False], betas=(0.9, 0.98), eps=1e-6, fused=True)]
        if sparse:
            self.parts.append(torch.optim.SparseAdam(groups[True], betas=(0.9, 0.98), eps=1e-5))

    def step(self, pace: float) -> None:
        for part in self.parts:
            for group in part.param_groups:
                group["lr"] = group["peak"] * pace
            part.step()
            part.zero_grad()

    def state(self) -> tuple[dict[str, Tensor], list[dict]]:
        return self.trained, [part.state_dict() for part in self.parts]

    @torch.no_grad()
    def restore(self, weights: dict[str, Tensor], parts: list[dict]) -> None:
        for name, saved in weights.items():
            self.trained[name].copy_(saved)
        for part, saved_part in zip(self.parts, parts, strict=True):
            part.load_state_dict(saved_part)


def fit(
    network: nn.Module,
    rates: Callable[[str], float],
    loss_at: Callable[[int], Tensor],
    steps: int,
    checkpoint: Path,
) -> None:
    """Train for some steps, or for those that the checkpoint has left."""
    optimizer, first = Optimizer(network, rates), 0
    if checkpoint.exists():
        first, *state = torch.load(checkpoint, weights_only=True)
        optimizer.restore(*state)
    network.train()
    saved_at, losses = time.monotonic(), []
    for step in range(first + 1, steps + 1):
        loss = loss_at(step - 1)
        loss.backward()
        optimizer.step(min(step / (WARM_UP * steps), (steps + 1 - step) / ((1 - WARM_UP) * steps)))
        losses.append(loss.item())
        if step % max(steps // 20, 1) == 0:
            log.info("%s: step %d of %d, loss %.3f", checkpoint.stem, step, steps, np.mean(losses))
            losses.clear()
        if step == steps or time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
            torch.save((step, *optimizer.state()), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved_at = time.monotonic()
    network.eval()


def in_bytes(table: Tensor) -> tuple[np.ndarray, np.ndarray]:
    """A table as int8, and the scale of each row."""
    values = table.detach().float().numpy()
    scales = np.maximum(np.abs(values).max(axis=1), 1e-12) / LARGEST_BYTE
    return np.round(values / scales[:, None]).astype(np.int8), scales.astype(np.float32)
