"""The factory of `tweet_sentiment`."""

from typing import Any

from spacy.language import Language

from tweetspacy.components.encoder.factory import DEFAULT, Loader


@Language.factory(
    "tweet_sentiment", assigns=["doc._.sentiment"], default_config={"encoder": DEFAULT}
)
def make_sentiment(nlp: Language, name: str, encoder: Loader) -> Any:
    from tweetspacy.components.sentiment.component import Sentiment

    return Sentiment(nlp.vocab, name, encoder)
