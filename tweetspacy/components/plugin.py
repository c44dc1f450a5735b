"""Registers what the built-in components store, and the built-in lexicons."""

from collections.abc import Callable
from typing import Any

from tweetspacy.contributions import Contribution
from tweetspacy.hookspecs import hookimpl

_STORED = (
    "tweet_normalizer",
    "tweet_phrases",
    "tweet_emotions",
    "tweet_informative",
    "tweet_classifier",
)


@hookimpl
def register_contributions() -> dict[str, Callable[[Any], Contribution]]:
    return dict.fromkeys(_STORED, lambda component: component.contribution())
