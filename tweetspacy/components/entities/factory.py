"""The factory of `tweet_entities`."""

from typing import Any

from spacy.language import Language

from tweetspacy.components.encoder.factory import DEFAULT, Loader


@Language.factory(
    "tweet_entities",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={"model": None, "encoder": DEFAULT},
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_entities(nlp: Language, name: str, model: str | None, encoder: Loader) -> Any:
    from tweetspacy.components.entities.component import Entities

    return Entities(nlp.vocab, name, encoder, model)
