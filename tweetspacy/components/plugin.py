"""Registers what the built-in components store, and the built-in lexicons."""

from collections.abc import Callable
from functools import partial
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


@hookimpl
def register_lexicons() -> dict[str, Callable[[], Any]]:
    return {
        "nrc": partial(_lexicon, "nrc"),
        "seed": partial(_lexicon, "seed"),
        "tweets": partial(_lexicon, "trained"),
    }


def _lexicon(name: str) -> Any:
    # `--help` loads this module, and must not wait for NumPy.
    from tweetspacy.components.emotions import lexicon

    return getattr(lexicon, name)()
