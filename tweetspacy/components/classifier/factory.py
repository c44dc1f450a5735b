"""Factories of the text classifiers."""

from typing import Any

from spacy.language import Language

from tweetspacy.components.encoder.factory import DEFAULT, Loader


@Language.factory(
    "tweet_informative",
    assigns=["doc.cats"],
    default_config={"model": None, "method": "ngrams", "encoder": DEFAULT, "encoder_share": 0.5},
    default_score_weights={
        "informative_f": 1.0,
        "informative_p": 0.0,
        "informative_r": 0.0,
        "informative_auc": 0.0,
    },
)
def make_informative(
    nlp: Language, name: str, model: str | None, method: str, encoder: Loader, encoder_share: float
) -> Any:
    """The probability that a tweet reports COVID-19 cases. `method` is `ngrams` or `ipsh`.

    The shipped n-gram model is blended with the encoder's head, which has `encoder_share` of it.
    """
    from tweetspacy.components.classifier.informative import TweetInformative

    return TweetInformative(nlp.vocab, name, model, method, encoder, encoder_share)


@Language.factory(
    "tweet_classifier",
    assigns=["doc.cats"],
    default_config={"model": None, "encoder": DEFAULT, "use_encoder": True},
    default_score_weights={
        "cats_macro_f": 1.0,
        "cats_macro_p": 0.0,
        "cats_macro_r": 0.0,
        "cats_macro_auc": 0.0,
        "cats_f_per_type": None,
    },
)
def make_classifier(
    nlp: Language, name: str, model: str | None, encoder: Loader, use_encoder: bool
) -> Any:
    """Probabilities for your own labels, from a folder that `tweetspacy train classifier` wrote."""
    from tweetspacy.components.classifier.component import TweetClassifier

    return TweetClassifier(nlp.vocab, name, model, encoder, use_encoder)
