"""The factory of `tweet_normalizer`."""

from typing import Any

from spacy.language import Language


@Language.factory("tweet_normalizer", assigns=["token.norm", "doc._.normalized"])
def make_normalizer(nlp: Language, name: str) -> Any:
    from tweetspacy.components.normalizer.component import TweetNormalizer

    return TweetNormalizer(nlp.vocab, name)
