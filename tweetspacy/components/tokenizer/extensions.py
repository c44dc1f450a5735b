"""`token._.kind` and `token._.words`. Both are getters, so they cost nothing until read."""

from typing import TYPE_CHECKING, Any

from tweetspacy.components.tokenizer.kinds import kind_of

if TYPE_CHECKING:
    from spacy.tokens import Token

# Where spaCy keeps the value. `doc._` would double the cost of each `token._.kind`.
_OWN_EMOTICONS: Any = ("._.", "own_emoticons", None, None)


def register_extensions() -> None:
    """Register the token extensions. Calling this again does no harm."""
    from spacy.tokens import Doc, Token

    Token.set_extension("kind", getter=_kind, force=True)
    Token.set_extension("words", getter=_words, force=True)
    # Getters are shared by the whole process, so what a tokenizer's settings change rides on
    # its Docs.
    Doc.set_extension("own_emoticons", default=None, force=True)
    Doc.set_extension("own_hashtag_words", default=None, force=True)


def _kind(token: "Token") -> str:
    own = token.doc.user_data.get(_OWN_EMOTICONS)
    return "emoticon" if own and token.text in own else kind_of(token.text)


def _words(token: "Token") -> list[str]:
    from tweetspacy.components.hashtags.segmenter import hashtag_splitter

    if _kind(token) != "hashtag":
        return []
    own = token.doc._.own_hashtag_words or {}
    return list(own.get(token.text) or hashtag_splitter(token.vocab.lang)(token.text))
