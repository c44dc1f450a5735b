"""The factory of `tweet_phrases`."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "tweet_phrases",
    assigns=["doc.spans"],
    requires=["token.pos"],
    default_config={
        "labels": ["NAME", "NOUNS", "ADJ_NOUN", "NOUN_NUMBER", "NOUN_CHUNK"],
        "max_length": 4,
    },
    default_score_weights={"spans_phrases_f": 1.0, "spans_phrases_p": 0.0, "spans_phrases_r": 0.0},
)
def make_phrases(nlp: Language, name: str, labels: list[str], max_length: int) -> Any:
    from tweetspacy.components.phrases.component import Phrases

    return Phrases(nlp.vocab, name, labels, max_length)
