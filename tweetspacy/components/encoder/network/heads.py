"""The heads that both tiers have, and how a network's outputs become their results."""

from collections.abc import Container
from itertools import accumulate

import numpy as np

from tweetspacy.components.encoder.network.interface import FORBIDDEN, Encoded

TWEET_HEADS = {
    "sentiment": ("negative", "neutral", "positive"),
    "affect": ("anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"),
    "offensive": ("OFFENSIVE",),
    "informative": ("INFORMATIVE",),
}
TOKEN_HEADS = {
    "entities": ("O", *(f"{at}-{kind}" for kind in ("PER", "LOC", "ORG", "MISC") for at in "BI")),
    "sentences": ("inside", "start"),
    "pos": (
        *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
        *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
    ),
}


def _columns(heads: dict[str, tuple[str, ...]]) -> dict[str, slice]:
    ends = accumulate(map(len, heads.values()))
    return {name: slice(end - len(heads[name]), end) for name, end in zip(heads, ends, strict=True)}


TWEET_COLUMNS, TOKEN_COLUMNS = _columns(TWEET_HEADS), _columns(TOKEN_HEADS)
TWEET_WIDTH = sum(map(len, TWEET_HEADS.values()))
TOKEN_WIDTH = sum(map(len, TOKEN_HEADS.values()))

BLANK_TWEET = np.full(TWEET_WIDTH, FORBIDDEN, np.float32)
"""The logits of a tweet with no words: neutral, and nothing else."""
BLANK_TWEET[TWEET_HEADS["sentiment"].index("neutral")] = 0
BLANK_TOKEN = np.full(TOKEN_WIDTH, FORBIDDEN, np.float32)
"""The logits of whitespace: each head's first label."""
BLANK_TOKEN[[columns.start for columns in TOKEN_COLUMNS.values()]] = 0

_LARGEST_LOGIT = 60


def probabilities_of(logits: np.ndarray) -> np.ndarray:
    """A row of tweet logits becomes shares of the sentiments, and a chance of each other label."""
    odds = np.exp(np.maximum(np.minimum(logits, _LARGEST_LOGIT), -_LARGEST_LOGIT))
    totals, shared = odds + 1, TWEET_COLUMNS["sentiment"]
    totals[:, shared] = odds[:, shared].sum(axis=1, keepdims=True)
    return odds / totals


def encoded(
    tweets: np.ndarray,
    tokens: np.ndarray,
    vectors: np.ndarray,
    states: np.ndarray | None,
    heads: Container[str] = (*TWEET_HEADS, *TOKEN_HEADS),
) -> Encoded:
    """Divide the logits of the tweets and of the tokens among the heads that were trained."""
    probabilities = probabilities_of(tweets)
    return Encoded(
        {head: probabilities[:, at] for head, at in TWEET_COLUMNS.items() if head in heads},
        {head: tokens[:, at].copy() for head, at in TOKEN_COLUMNS.items() if head in heads},
        vectors,
        states,
    )
