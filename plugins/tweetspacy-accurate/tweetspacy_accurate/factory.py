"""Registers the accurate encoder. ONNX Runtime is imported only when a component first uses it."""

from spacy.util import registry

from tweetspacy.components.encoder.factory import Loader
from tweetspacy.components.encoder.network.interface import Encoder


@registry.misc("tweetspacy.AccurateEncoder.v1")
def make_encoder() -> Loader:
    return load_accurate


def load_accurate(lang: str | None = None) -> Encoder:
    from tweetspacy_accurate.encoder import TransformerEncoder

    return TransformerEncoder.for_language(lang)
