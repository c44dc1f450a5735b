"""Registers the tokenizer."""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.language import Language
from spacy.util import registry


@registry.tokenizers("tweetspacy.Tokenizer.v1")
def make_tokenizer(
    emoticons: Sequence[str] = (),
    exceptions: Sequence[Sequence[str]] = (),
    hashtag_model: str | None = None,
) -> Callable[[Language], Any]:
    """The tweet tokenizer. An exception lists the tokens of the string that they spell."""

    def create(nlp: Language) -> Any:
        from tweetspacy.components.tokenizer.component import TweetTokenizer

        return TweetTokenizer(nlp.vocab, emoticons, exceptions, hashtag_model)

    return create
