"""The multilingual MiniLM, with its 250,000 pieces cut down to those of our languages."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import orjson
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from training.examples import Example
from training.transformer import Transformer
from tweetspacy.components.encoder.network.spelling import spell
from tweetspacy.components.encoder.network.vocabulary import (
    CONTINUED,
    KIND,
    Vocabulary,
    chunks_of,
    folded,
)
from tweetspacy.components.modelfile import ModelFile

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PIECES = 60_000
SPECIAL = {"[PAD]": "<pad>", "[UNK]": "<unk>", "[CLS]": "<s>", "[SEP]": "</s>"}
PRIOR_WORDS = 300_000
"""The model's own piece frequencies count as a corpus of this size, for what ours lacks."""
FROZEN_LAYERS = 6
WORD_START = "▁"

_OUR_SCRIPTS = re.compile(r"[ -ɏ؀-ۿ‐-₿]+").fullmatch


def cut_vocabulary(examples: Iterable[Example], folder: Path) -> None:
    """Write the commonest pieces as a `Vocabulary` spells them, and a vector for each.

    Pieces that differ only in case or accents become one, with the mean of their vectors by use.
    """
    tokenizer = AutoTokenizer.from_pretrained(BASE).backend_tokenizer
    known = orjson.loads(tokenizer.to_str())["model"]["vocab"]
    uses = np.array([PRIOR_WORDS * math.exp(score) for _, score in known])
    for word, count in Counter(word for example in examples for word in example.words).items():
        text = " ".join(chunks_of(spell(word)))
        uses[tokenizer.encode(text, add_special_tokens=False).ids] += count
    variants = defaultdict(list)
    for number, (piece, score) in enumerate(known):
        if score < 0 and (spelling := _respelled(piece)):
            variants[spelling].append(number)
    kept = {ours: [tokenizer.token_to_id(theirs)] for ours, theirs in SPECIAL.items()}
    letters_first = sorted(
        variants, key=lambda own: (len(own.removeprefix(CONTINUED)) > 1, -uses[variants[own]].sum())
    )
    kept |= {spelling: variants[spelling] for spelling in letters_first[: PIECES - len(kept)]}
    table = AutoModel.from_pretrained(BASE).embeddings.word_embeddings.weight.detach().numpy()
    vectors = np.stack([uses[rows] @ table[rows] / uses[rows].sum() for rows in kept.values()])
    no_clusters = {"cluster_keys": np.zeros(1, np.uint32), "clusters": np.zeros(1, np.uint16)}
    ModelFile(KIND, {"pieces": list(kept)}, no_clusters).save(folder / KIND)
    torch.save(torch.from_numpy(vectors).bfloat16(), folder / "vectors.pt")


def _respelled(piece: str) -> str | None:
    """A piece as a `Vocabulary` would look it up, if it ever would."""
    text = folded(piece.removeprefix(WORD_START))
    if not _OUR_SCRIPTS(text) or len(chunks_of(text)) != 1:
        return None
    return text if piece.startswith(WORD_START) or not text.isalnum() else CONTINUED + text


class Multilingual(Transformer):
    """The accurate encoder, on the pieces that `cut_vocabulary` wrote to a folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(Vocabulary.load(folder), BASE)
        vectors: Tensor = torch.load(folder / "vectors.pt", weights_only=True)
        self.body.embeddings.word_embeddings = nn.Embedding.from_pretrained(vectors.float())
        lowest = self.body.encoder.layer[:FROZEN_LAYERS]
        for part in (self.shapes, self.clusters, self.body.embeddings, lowest):
            part.requires_grad_(False)
