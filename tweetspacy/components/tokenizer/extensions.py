"""`token._.kind` and `token._.words`. Both are getters, so they cost nothing until read."""

from typing import TYPE_CHECKING

from tweetspacy.components.tokenizer.kinds import kind_of

if TYPE_CHECKING:
    from spacy.tokens import Token


def register_extensions() -> None:
    """Register the token extensions. Calling this again does no harm."""
    from spacy.tokens import Token

    Token.set_extension("kind", getter=_kind, force=True)
    Token.set_extension("words", getter=_words, force=True)


def _kind(token: "Token") -> str:
    return kind_of(token.text)


def _words(token: "Token") -> list[str]:
    from tweetspacy.components.hashtags import split_hashtag

    return list(split_hashtag(token.text)) if _kind(token) == "hashtag" else []
