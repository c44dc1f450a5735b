"""Registers the tokenizer."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry


@registry.tokenizers("tweetspacy.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Any]:
    def create(nlp: Language) -> Any:
        from tweetspacy.components.tokenizer.adapter import TweetTokenizer

        return TweetTokenizer(nlp.vocab)

    return create
