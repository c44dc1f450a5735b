"""The factory of `tweet_lemmatizer`."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "tweet_lemmatizer",
    assigns=["token.lemma"],
    requires=["token.pos"],
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(nlp: Language, name: str) -> Any:
    from tweetspacy.components.base.languages import require_language
    from tweetspacy.components.base.neighbours import SetElsewhere
    from tweetspacy.components.lemmatizer.component import Lemmatizer
    from tweetspacy.components.lemmatizer.tables import TableLemmatizer
    from tweetspacy.lang.folder import folder_of

    has_lemmas = SetElsewhere(nlp, "tweet_lemmatizer", "token.lemma")
    if folder := folder_of(nlp.lang):
        return TableLemmatizer(nlp.vocab, name, folder, has_lemmas)
    require_language(nlp.vocab, name)
    return Lemmatizer(nlp.vocab, name, has_lemmas)
