"""A model is refused on a pipeline of a language that it does not know."""

from collections.abc import Collection

from spacy.vocab import Vocab

from tweetspacy.errors import ConfigError

ENGLISH = ("en",)
_UNSPECIFIED = (None, "", "xx")


def require_language(vocab: Vocab, component: str, known: Collection[str] = ENGLISH) -> None:
    """Call it where a shipped model is first read, so that a component can still be trained."""
    if vocab.lang not in (*known, *_UNSPECIFIED):
        raise ConfigError(
            f"{component} has a model for {', '.join(known)}, and this pipeline's language is "
            f"{vocab.lang}. Leave it out, or give it a model for that language."
        )
