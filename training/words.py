"""The vocabularies, and subject vectors that are distilled from MiniLM's sentence embeddings."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from training.examples import Example
from training.fitting import batches_of, fit, in_bytes
from tweetspacy.components.clusters.paths import read_clusters
from tweetspacy.components.encoder.network.spelling import MASKS, spell
from tweetspacy.components.encoder.network.vocabulary import (
    KIND,
    Features,
    Vocabulary,
    checksums,
    chunks_of,
    folded,
)
from tweetspacy.components.modelfile import ModelFile

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
ADDED_PIECES = 8000
SUBJECT_WIDTH = 128
SUBJECT_TWEETS, SUBJECT_EPOCHS, SUBJECT_BATCH = 50_000, 4, 128
COMMON_SHARE = 1e-3
"""A piece with this share of all tokens starts at half weight (Arora et al. 2017)."""


class Types:
    """The features of each word type of a corpus, to be gathered for a batch."""

    def __init__(self, vocabulary: Vocabulary, examples: Sequence[Example]) -> None:
        words = dict.fromkeys(word for example in examples for word in example.words)
        self.numbers = {word: number for number, word in enumerate(words)}
        self.features = vocabulary.features(list(words))
        self._starts = self.features.counts.cumsum() - self.features.counts

    def of(self, examples: Sequence[Example]) -> Features:
        """The features of every word of these examples, end to end."""
        types = np.array([self.numbers[word] for example in examples for word in example.words])
        counts = self.features.counts[types]
        places = np.arange(counts.sum()) + (self._starts[types] - counts.cumsum() + counts).repeat(
            counts
        )
        shapes, clusters = self.features.shapes[types], self.features.clusters[types]
        return Features(self.features.pieces[places], counts, shapes, clusters)


class Lexicon(NamedTuple):
    """The default tier's vocabulary, and what MiniLM knows of each of its pieces."""

    vocabulary: Vocabulary
    knowledge: Tensor


class PieceVectors(nn.Module):
    """A vector for each piece: a map of what MiniLM knows, which serves rare ones, plus its own."""

    def __init__(self, knowledge: Tensor, width: int) -> None:
        super().__init__()
        self.knowledge = knowledge
        self.shared = nn.Linear(knowledge.shape[1], width, bias=False)
        self.own = nn.Embedding(len(knowledge), width, sparse=True)
        nn.init.zeros_(self.own.weight)

    def forward(self, pieces: Tensor) -> Tensor:
        return self.shared(self.knowledge[pieces]) + self.own(pieces)


def bert_vocabulary(root: Path) -> Vocabulary:
    """MiniLM's own pieces, with the Brown clusters."""
    numbers = AutoTokenizer.from_pretrained(MINILM).get_vocab()
    listed = read_clusters(root / "clusters/50mpaths2.txt.gz")
    paths = {path: n for n, path in enumerate(sorted({c.path for c in listed.values()}), 1)}
    keys, places = np.unique(checksums(listed), return_index=True)
    clusters = np.array([paths[cluster.path] for cluster in listed.values()], np.uint16)[places]
    arrays = {"cluster_keys": keys, "clusters": clusters}
    return Vocabulary(ModelFile(KIND, {"pieces": sorted(numbers, key=numbers.get)}, arrays))


def build_vocabulary(bert: Vocabulary, pool: Sequence[Example], checkpoint: Path) -> Vocabulary:
    """Add the commonest words that MiniLM would cut up, and fit every piece's subject vector."""
    torch.manual_seed(0)
    vocabulary = extended(bert, pool, ADDED_PIECES)
    sample = random.Random(0).sample(pool, SUBJECT_TWEETS)
    lexicon = Lexicon(vocabulary, knowledge_of(bert, vocabulary))
    add_subjects(lexicon, _minilm(), bert, sample, checkpoint)
    return vocabulary


def extended(bert: Vocabulary, pool: Sequence[Example], most: int) -> Vocabulary:
    """A vocabulary with a piece more for each of the commonest words that it would cut up."""
    counts: Counter[str] = Counter()
    for word, count in Counter(word for example in pool for word in example.words).items():
        text = folded(spell(word))
        counts.update(dict.fromkeys(chunks_of(text) if text[0] == "#" else [text], count))
    added = [text for text, _ in counts.most_common() if text not in bert.pieces][:most]
    return Vocabulary(ModelFile(KIND, {"pieces": [*bert.pieces, *added]}, dict(bert.model.arrays)))


def add_subjects(
    lexicon: Lexicon, minilm: nn.Module, bert: Vocabulary, sample: list[Example], checkpoint: Path
) -> None:
    """Give the lexicon's vocabulary its subject vectors, fitted to MiniLM's view of the sample."""
    spelled = ([t for t in map(spell, e.words) if t not in MASKS.values()] for e in sample)
    targets = embed(minilm, bert, [list(chain(*map(bert.cut, texts))) for texts in spelled])
    table = fit_subjects(lexicon, sample, targets, checkpoint)
    arrays = lexicon.vocabulary.model.arrays
    arrays["subjects"], arrays["subject_scales"] = in_bytes(table)


def knowledge_of(
    bert: Vocabulary, vocabulary: Vocabulary, minilm: nn.Module | None = None
) -> Tensor:
    """For each piece, MiniLM's embedding of it as a text, and its input vector."""
    minilm = minilm or _minilm()
    cuts = [[bert.pieces[t]] if t in bert.pieces else bert.cut(t) for t in vocabulary.pieces]
    inputs = minilm.embeddings.word_embeddings.weight.detach()
    views = embed(minilm, bert, cuts), torch.stack([inputs[cut].mean(0) for cut in cuts])
    return torch.cat([functional.normalize(view - view.mean(0)) for view in views], 1)


def _minilm() -> nn.Module:
    return AutoModel.from_pretrained(MINILM, attn_implementation="eager").eval()


@torch.no_grad()
def embed(minilm: nn.Module, bert: Vocabulary, cuts: list[list[int]]) -> Tensor:
    """MiniLM's embedding of each sequence of pieces."""
    first, last = bert.pieces["[CLS]"], bert.pieces["[SEP]"]
    vectors = torch.empty(len(cuts), minilm.config.hidden_size)
    for batch in batches_of([len(cut) + 2 for cut in cuts], 1024):
        ids = nn.utils.rnn.pad_sequence(
            [torch.tensor([first, *cuts[i], last]) for i in batch], True
        )
        states = minilm(ids, attention_mask=ids > 0).last_hidden_state
        vectors[batch] = functional.normalize((states * (ids > 0)[..., None]).sum(1))
    return vectors


def fit_subjects(
    lexicon: Lexicon, sample: list[Example], targets: Tensor, checkpoint: Path
) -> Tensor:
    """Vectors whose sum over a tweet has the direction of its embedding's main components."""
    centred = targets - targets.mean(0)
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -SUBJECT_WIDTH:]
    targets = functional.normalize(centred @ axes)
    types, pieces = Types(lexicon.vocabulary, sample), lexicon.vocabulary.pieces
    counts = torch.bincount(torch.from_numpy(types.of(sample).pieces), minlength=len(pieces))
    weights = COMMON_SHARE / (COMMON_SHARE + counts / counts.sum())
    weights[[pieces[text] for text in (*MASKS.values(), "[UNK]") if text != "email"]] = 0
    network = PieceVectors(lexicon.knowledge, SUBJECT_WIDTH)
    nn.init.zeros_(network.shared.weight).data[:, : len(axes)] = axes.T
    rng = np.random.default_rng(0)
    order = np.concatenate([rng.permutation(len(sample)) for _ in range(SUBJECT_EPOCHS)])

    def loss_at(step: int) -> Tensor:
        chosen = order[step * SUBJECT_BATCH : (step + 1) * SUBJECT_BATCH]
        batch = [types.of([sample[index]]).pieces for index in chosen]
        used, places = torch.from_numpy(np.concatenate(batch)).unique(return_inverse=True)
        starts = torch.tensor([0, *map(len, batch[:-1])]).cumsum(0)
        sums = functional.embedding_bag(
            places, network(used) * weights[used, None], starts, mode="sum"
        )
        return (1 - functional.cosine_similarity(sums, targets[chosen])).mean()

    steps = len(order) // SUBJECT_BATCH
    fit(network, lambda name: 5e-3 if "own" in name else 2e-3, loss_at, steps, checkpoint)
    return network(torch.arange(len(pieces))) * weights[:, None]
