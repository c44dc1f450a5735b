"""The factory of `tweet_senter`."""

from typing import Any

from spacy.language import Language

from tweetspacy.components.encoder.factory import DEFAULT, Loader


@Language.factory(
    "tweet_senter",
    assigns=["doc.sents", "token.is_sent_start"],
    default_config={"model": None, "encoder": DEFAULT},
    default_score_weights={"sents_f": 1.0, "sents_p": 0.0, "sents_r": 0.0},
)
def make_senter(nlp: Language, name: str, model: str | None, encoder: Loader) -> Any:
    from tweetspacy.components.senter.component import Senter

    return Senter(nlp.vocab, name, encoder, model)
