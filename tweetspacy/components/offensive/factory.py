"""The factory of `tweet_offensive`."""

from typing import Any

from spacy.language import Language

from tweetspacy.components.encoder.factory import DEFAULT, Loader


@Language.factory("tweet_offensive", assigns=["doc.cats"], default_config={"encoder": DEFAULT})
def make_offensive(nlp: Language, name: str, encoder: Loader) -> Any:
    from tweetspacy.components.offensive.component import Offensive

    return Offensive(nlp.vocab, name, encoder)
