"""A training example. Its arrays have the columns of the encoder's `heads`."""

from dataclasses import dataclass, field, replace

import numpy as np

from tweetspacy.components.encoder.network.heads import (
    TOKEN_COLUMNS,
    TOKEN_HEADS,
    TOKEN_WIDTH,
    TWEET_WIDTH,
)

CONVENTIONS = ("tweebank", "btc", "wnut17")
"""The entity sets disagree on what a name is. The encoders ship with the first one's view."""


@dataclass
class Example:
    """A tweet with probabilities to learn. An unknown one is NaN for a tweet, and 0 for a token."""

    words: list[str]
    tweet: np.ndarray = field(default_factory=lambda: np.full(TWEET_WIDTH, np.nan, np.float32))
    tokens: np.ndarray | None = None
    convention: int = 0
    text: str = ""

    @classmethod
    def tagged(cls, words: list[str], convention: str, **tags: list[str]) -> "Example":
        """An example with a tag for each word from some of the token heads."""
        tokens = np.zeros((len(words), TOKEN_WIDTH), np.float16)
        for head, given in tags.items():
            columns = [TOKEN_HEADS[head].index(tag) for tag in given]
            tokens[:, TOKEN_COLUMNS[head]][np.arange(len(words)), columns] = 1
        return cls(words, tokens=tokens, convention=CONVENTIONS.index(convention))

    def lowered(self) -> "Example":
        return replace(
            self, words=[word.lower().replace("httpurl", "HTTPURL") for word in self.words]
        )

    def shouted(self) -> "Example":
        return replace(self, words=[w if w.startswith("http") else w.upper() for w in self.words])
