"""The factory of `tweet_affect`."""

from typing import Any

from spacy.language import Language

from tweetspacy.components.encoder.factory import DEFAULT, Loader


@Language.factory("tweet_affect", assigns=["doc._.affect"], default_config={"encoder": DEFAULT})
def make_affect(nlp: Language, name: str, encoder: Loader) -> Any:
    from tweetspacy.components.affect.component import Affect

    return Affect(nlp.vocab, name, encoder)
