"""Fit each head's temperature and offsets on the dev splits, and fold them into its weights."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.examples import Example
from training.fitting import Network, log
from training.scoring import summary
from tweetspacy.components.encoder.network.heads import TWEET_COLUMNS, encoded

OFFSET_PENALTY = 2.0
"""Draws the offset of a label with few dev examples towards 0."""


def calibrate(network: Network, dev: dict[str, list[Example]]) -> None:
    """Sentiment is fitted to equal classes, since a training set's shares are not a user's."""
    logits = {name: network.predict(examples) for name, examples in dev.items() if examples}
    for head in TWEET_COLUMNS:
        calibrate_head(network, head, dev[head], logits[head][0])
    results = {name: encoded(*own, np.empty(0), None) for name, own in logits.items()}
    log.info("dev: %s", summary(results, dev))


def calibrate_head(network: Network, head: str, dev: list[Example], logits: np.ndarray) -> None:
    """Change one head's weights, and likewise its columns of the dev tweets' logits."""
    columns = TWEET_COLUMNS[head]
    truth = torch.from_numpy(np.stack([example.tweet[columns] for example in dev]))
    own = logits[:, columns]
    scale, offsets = fit_scale(torch.from_numpy(own), truth, exclusive=head == "sentiment")
    with torch.no_grad():
        network.heads.tweet.weight[columns] *= scale
        network.heads.tweet.bias[columns].mul_(scale).add_(offsets)
    own[:] = own * scale.numpy() + offsets.numpy()


def fit_scale(logits: Tensor, truth: Tensor, exclusive: bool) -> tuple[Tensor, Tensor]:
    scale = torch.ones((), requires_grad=True)
    offsets = torch.zeros(truth.shape[1], requires_grad=True)
    optimizer = torch.optim.LBFGS([scale, offsets], max_iter=50, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        fitted = logits * scale + offsets
        if exclusive:
            weights = 1 / (truth.mean(0) * truth.shape[1])
            total = functional.cross_entropy(fitted, truth, weights, reduction="sum")
        else:
            total = functional.binary_cross_entropy_with_logits(fitted, truth, reduction="sum")
        total = (total + OFFSET_PENALTY * offsets.square().sum()) / len(truth)
        total.backward()
        return total

    optimizer.step(loss)
    return scale.detach(), offsets.detach()
