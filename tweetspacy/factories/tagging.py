"""Factories of the tagger and of the components that read its tags."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "tweet_tagger",
    assigns=["token.pos", "token.tag"],
    default_config={"model": None, "method": "crf"},
    default_score_weights={"pos_acc": 1.0, "tag_acc": 0.0},
)
def make_tagger(nlp: Language, name: str, model: str | None, method: str) -> Any:
    """`method` picks the shipped model, and the estimator that `initialize` trains."""
    from tweetspacy.components.tagger.adapter import Tagger

    return Tagger(nlp.vocab, name, model, method)


@Language.factory(
    "tweet_lemmatizer",
    assigns=["token.lemma"],
    requires=["token.pos"],
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(nlp: Language, name: str) -> Any:
    from tweetspacy.components.lemmatizer.component import Lemmatizer

    return Lemmatizer(nlp.vocab, name)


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
