"""Registers the emotion scorer."""

from functools import partial
from typing import Any

from spacy.language import Language

from tweetspacy.errors import ConfigError


@Language.factory(
    "tweet_emotions",
    assigns=["doc._.emotions", "doc._.emotion_base", "doc._.emotion_matches", "doc._.top_emotions"],
    default_config={
        "lexicons": ["tweets"],
        "model": None,
        "exclude": [],
        "column": None,
        "normalize": True,
        "lemmatize": True,
        "split_hashtags": True,
        "hashtag_model": None,
        "skip_names": True,
        "negation_window": 3,
        "negators": None,
    },
    default_score_weights={"emotions_auc": 1.0, "emotions_auc_per_type": None},
)
def make_emotions(
    nlp: Language,
    name: str,
    lexicons: list[str] | str,
    model: str | None,
    exclude: list[str],
    column: str | None,
    normalize: bool,
    lemmatize: bool,
    split_hashtags: bool,
    hashtag_model: str | None,
    skip_names: bool,
    negation_window: int,
    negators: list[str] | None,
) -> Any:
    """Scores the ten NRC categories from registered lexicons and lexicon files."""
    from tweetspacy.components.base.languages import require_language
    from tweetspacy.components.emotions.component import EmotionScorer
    from tweetspacy.components.emotions.lexicon import TRAINED
    from tweetspacy.components.emotions.sources import are_english, combine
    from tweetspacy.components.emotions.words import NEGATORS, Settings

    sources = [lexicons] if isinstance(lexicons, str) else lexicons
    if not sources:
        raise ConfigError(f"{name} has no lexicons. Give names, such as {TRAINED!r}, or paths.")
    if model and TRAINED not in sources:
        raise ConfigError(f"{name}'s model stands in for {TRAINED!r}. Add that to {sources}.")
    if negation_window < 0:
        raise ConfigError(f"{name}'s negation_window is {negation_window}. Give 0 or more words.")
    if are_english(sources, model):
        require_language(nlp.vocab, name)
    words = NEGATORS if negators is None else negators
    settings = Settings(normalize, lemmatize, split_hashtags, skip_names, negation_window, words)
    load = partial(combine, sources, model=model, exclude=exclude, column=column)
    return EmotionScorer(nlp.vocab, name, load, settings, hashtag_model)
