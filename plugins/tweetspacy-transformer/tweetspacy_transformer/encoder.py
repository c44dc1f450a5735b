"""Load a Hugging Face classifier and run it."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from tweetspacy.errors import ModelError
from tweetspacy_transformer.conventions import MAX_PIECES, MULTI_LABEL, prepare

BATCH_SIZE = 16


def load(source: str | Path, **settings: Any) -> tuple[Any, Any]:
    """The tokenizer and model of a hub name or a folder, on a GPU if there is one.

    Only safetensors weights are read, and no code that comes with a model is run.
    """
    try:
        tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        model = AutoModelForSequenceClassification.from_pretrained(
            source, use_safetensors=True, trust_remote_code=False, dtype=torch.float32, **settings
        )
    except (OSError, ValueError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise ModelError(f"Cannot load the encoder {source}: {reason}") from error
    return tokenizer, model.to("cuda" if torch.cuda.is_available() else "cpu")


def encode(tokenizer: Any, texts: Sequence[str]) -> list[list[int]]:
    """The word pieces of each text, up to `MAX_PIECES`."""
    prepared = list(map(prepare, texts))
    return tokenizer(prepared, truncation=True, max_length=MAX_PIECES)["input_ids"]


def pad(tokenizer: Any, pieces: Sequence[Sequence[int]], device: torch.device) -> Any:
    """A batch as the model's inputs."""
    return tokenizer.pad({"input_ids": list(pieces)}, return_tensors="pt").to(device)


class Encoder:
    """A fine-tuned model, ready to predict."""

    def __init__(self, folder: Path, int8: bool = False) -> None:
        self.tokenizer, self.model = load(folder)
        self.model.eval()
        if int8 and self.model.device.type == "cpu":
            _quantize(self.model.base_model)

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """Probabilities, with a row a text and a column a class."""
        pieces = encode(self.tokenizer, texts)
        # Texts of about one length share a batch, so that little work goes into padding.
        order = sorted(range(len(pieces)), key=lambda row: len(pieces[row]))
        logits = torch.empty(len(pieces), self.model.config.num_labels)
        for start in range(0, len(order), BATCH_SIZE):
            rows = order[start : start + BATCH_SIZE]
            inputs = pad(self.tokenizer, [pieces[row] for row in rows], self.model.device)
            logits[rows] = self.model(**inputs).logits.cpu()
        independent = self.model.config.problem_type == MULTI_LABEL
        return (logits.double().sigmoid() if independent else logits.double().softmax(1)).numpy()


def _quantize(model: torch.nn.Module) -> None:
    from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

    with warnings.catch_warnings(action="ignore"):  # Its successor needs a C++ compiler.
        quantize_dynamic(model, {torch.nn.Linear: per_channel_dynamic_qconfig}, inplace=True)
