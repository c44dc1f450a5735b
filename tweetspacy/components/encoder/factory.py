"""Registers the default encoder, which components name in their setting `encoder`."""

from collections.abc import Callable
from typing import Any

from spacy.util import registry

Loader = Callable[[], Any]
"""Reads an encoder's weights, once a process, and returns the encoder."""

DEFAULT = {"@misc": "tweetspacy.Encoder.v1"}


@registry.misc(DEFAULT["@misc"])
def make_encoder() -> Loader:
    return load_default


def load_default() -> Any:
    from tweetspacy.learning.encoder.recurrent import RecurrentEncoder

    return RecurrentEncoder.load()
