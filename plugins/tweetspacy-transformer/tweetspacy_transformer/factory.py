"""The spaCy factory. Every `Language` imports this module, so it stays light."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "tweet_transformer",
    assigns=["doc.cats"],
    default_config={"model": None, "int8": False},
    default_score_weights={"cats_macro_f": 1.0, "cats_macro_auc": 0.0},
)
def make_transformer(nlp: Language, name: str, model: str | None, int8: bool) -> Any:
    """Probabilities from the folder that `tweetspacy train transformer` wrote."""
    from tweetspacy_transformer.component import TweetTransformer

    return TweetTransformer(nlp.vocab, name, model, int8)
