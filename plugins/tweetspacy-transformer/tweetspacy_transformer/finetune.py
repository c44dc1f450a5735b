"""Fine-tune a Hugging Face encoder as a text classifier."""

import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch.nn import functional
from transformers import get_linear_schedule_with_warmup

from tweetspacy.classification import Labelled
from tweetspacy_transformer.conventions import MULTI_LABEL, opposite
from tweetspacy_transformer.encoder import encode, load, pad

_LAYER = re.compile(r"\.layers?\.(\d+)\.")


def finetune(
    data: Labelled[str],
    output: Path,
    *,
    encoder: str,
    epochs: int,
    learning_rate: float,
    batch_size: int = 16,
    frozen_layers: int | None = None,
    seed: int = 0,
    on_step: Callable[[int, int], None] | None = None,
) -> None:
    """Fit `encoder` to the labels and save it, as safetensors, in `output`.

    The embeddings and the lowest `frozen_layers` layers, by default half, stay as they are.
    """
    data.check_trainable()
    output.mkdir(parents=True, exist_ok=True)
    names, targets = list(data.labels), torch.tensor(data.targets, dtype=torch.float32)
    independent = len(names) > 1 and not data.exclusive
    if len(names) == 1:
        names, targets = [*names, opposite(names[0])], torch.hstack([targets, 1 - targets])
    torch.manual_seed(seed)
    tokenizer, model = load(
        encoder,
        id2label=dict(enumerate(names)),
        label2id={name: index for index, name in enumerate(names)},
        problem_type=MULTI_LABEL if independent else "single_label_classification",
        ignore_mismatched_sizes=True,
    )
    if frozen_layers is None:
        frozen_layers = model.config.num_hidden_layers // 2
    for name, weight in model.named_parameters():
        layer = _LAYER.search(name)
        if int(layer[1]) < frozen_layers if layer else frozen_layers and "embeddings." in name:
            weight.requires_grad = False
    pieces = encode(tokenizer, data.items)
    shuffler = random.Random(seed)
    batches = [b for _ in range(epochs) for b in _by_length(pieces, batch_size, shuffler)]
    trainable = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(trainable, lr=learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 16, len(batches))
    model.train()
    for step, batch in enumerate(batches, 1):
        logits = model(**pad(tokenizer, [pieces[i] for i in batch], model.device)).logits
        _loss(logits, targets[batch].to(model.device), independent).backward()
        torch.nn.utils.clip_grad_norm_(trainable, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if on_step:
            on_step(step, len(batches))
    model.save_pretrained(output)
    tokenizer.save_pretrained(output)


def _loss(logits: torch.Tensor, targets: torch.Tensor, independent: bool) -> torch.Tensor:
    if not independent:
        return functional.cross_entropy(logits, targets)
    known = ~targets.isnan()
    return functional.binary_cross_entropy_with_logits(logits[known], targets[known])


def _by_length(
    pieces: Sequence[Sequence[int]], size: int, shuffler: random.Random
) -> list[list[int]]:
    """Shuffled batches of texts of about one length, so that little work goes into padding."""
    order = sorted(range(len(pieces)), key=lambda i: len(pieces[i]) + shuffler.uniform(0, 4))
    batches = [order[i : i + size] for i in range(0, len(order), size)]
    shuffler.shuffle(batches)
    return batches
