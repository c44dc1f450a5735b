"""Registers the default encoder, which components name in their setting `encoder`."""

from collections.abc import Callable
from typing import Any

from spacy.util import registry

Loader = Callable[[str | None], Any]
"""Given a pipeline's language, returns its tier's encoder. The weights are read once a process."""

DEFAULT = {"@misc": "tweetspacy.Encoder.v1"}


@registry.misc(DEFAULT["@misc"])
def make_encoder() -> Loader:
    return load_default


def load_default(lang: str | None = None) -> Any:
    from tweetspacy.components.encoder.network.recurrent import RecurrentEncoder

    return RecurrentEncoder.for_language(lang)
