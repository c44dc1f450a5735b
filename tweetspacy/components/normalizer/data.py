"""Tweets with the norm of each word, to train and score on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from tweetspacy.components.normalizer.clitics import expand
from tweetspacy.components.normalizer.dictionaries import fold
from tweetspacy.learning.metrics import norm_scores
from tweetspacy.readers.treebank import Sentence, read_norms, read_treebank
from tweetspacy.text.slurs import slurs_in

_TREEBANKS = (".conllu", ".conllu.gz")


def read_normalized(paths: Iterable[str | Path]) -> list[Sentence]:
    """The tweets of `.norm` files, and the sentences of treebanks."""
    tweets: list[Sentence] = []
    for path in map(Path, paths):
        is_treebank = path.name.lower().endswith(_TREEBANKS)
        tweets += map(_as_written, read_treebank(path)) if is_treebank else read_norms(path)
    return tweets


def _as_written(sentence: Sentence) -> Sentence:
    """A treebank's words count as right, but for its marked typos."""
    marks = zip(sentence.words, sentence.feats, strict=True)
    norms = [None if "Typo=Yes" in feats else word for word, feats in marks]
    return without_clitics(replace(sentence, norms=norms))


def without_clitics(tweet: Sentence) -> Sentence:
    """The tweet with no label on the halves of contractions, such as `ca` and `n't`."""
    words, norms = list(map(fold, tweet.words)), list(tweet.norms)
    for i in range(1, len(words)):
        if pair := expand("", words[i - 1], words[i], joined=not tweet.spaces[i - 1]):
            norms[i] = None
            if pair[0] not in (None, words[i - 1]):
                norms[i - 1] = None
    return replace(tweet, norms=norms)


def score_norms(
    tweets: Iterable[Sentence], predictions: Iterable[Sequence[str]]
) -> dict[str, float | None]:
    """`norm_scores` on the labelled tokens, whatever their letter case.

    A token is left out if either side has a slur, since the normalizer never writes one.
    """
    texts = []
    for tweet, norms in zip(tweets, predictions, strict=True):
        given = zip(tweet.words, tweet.norms, norms, strict=True)
        folded = [(fold(w), fold(gold), fold(norm)) for w, gold, norm in given if gold is not None]
        texts.append([(w, gold, n) for w, gold, n in folded if not slurs_in(f"{gold} {n}")])
    return norm_scores(texts)
