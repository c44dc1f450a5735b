"""Train a tagger by either method."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from tweetspacy.components.clusters import read_clusters
from tweetspacy.components.encoder.network.heads import TOKEN_HEADS
from tweetspacy.components.tagger.corpus import Corpus
from tweetspacy.components.tagger.hmm import train_hmm
from tweetspacy.components.tagger.knowledge import Knowledge
from tweetspacy.components.tagger.models import ChainModel, check_method
from tweetspacy.errors import ConfigError
from tweetspacy.readers.treebank import Sentence


def train_tagger(
    sentences: Iterable[Sentence],
    *,
    method: str = "crf",
    column: str | None = None,
    extra: Sequence[Sentence] = (),
    clusters: Iterable[str | Path] = (),
    lookups: bool = False,
    epochs: int = 30,
    seed: int = 0,
    encoder_weight: float = 0,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> ChainModel:
    """Learn the tags in `column`: by default UPOS, or XPOS if the data has no UPOS.

    `extra` sentences, from another domain, count for less. `clusters` are paths files, and
    `lookups` adds the English word tables of spacy-lookups-data.
    """
    check_method(method)
    if epochs < 1:
        raise ConfigError(f"Cannot train for {epochs} epochs. Give 1 or more.")
    corpus = Corpus.build(sentences, extra, column)
    if encoder_weight and not {upos for _, upos in corpus.labels} <= set(TOKEN_HEADS["pos"]):
        raise ConfigError(
            "The encoder knows only the 17 Universal POS tags, and some words here have none. "
            "Fill the UPOS column, or leave out the encoder's weight."
        )
    knowledge = Knowledge([read_clusters(path) for path in clusters], lookups)
    if method == "hmm":
        model: ChainModel = train_hmm(corpus, knowledge)
        on_progress(1, 1)
    else:
        from tweetspacy.components.tagger.crf import train_crf

        model = train_crf(corpus, knowledge, epochs, seed, on_progress)
    return replace(model, encoder_weight=encoder_weight)
