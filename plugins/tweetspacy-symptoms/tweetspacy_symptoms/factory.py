"""The spaCy factory."""

from typing import Any

from spacy.language import Language


@Language.factory("tweet_symptoms", default_config={"terms": None}, assigns=["doc.spans"])
def make_symptoms(nlp: Language, name: str, terms: dict[str, list[str]] | None) -> Any:
    from tweetspacy_symptoms.component import SymptomTagger

    return SymptomTagger(nlp, name, terms)
