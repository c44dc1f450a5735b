"""The factory of `tweet_normalizer`."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "tweet_normalizer",
    assigns=["token.norm", "doc._.normalized"],
    default_config={
        "method": "learned",
        "model": None,
        "dictionaries": [],
        "abbreviations": False,
        "emoticons": False,
        "punctuation": False,
        "american": False,
        "enchant": None,
        "clusters": None,
    },
    default_score_weights={"norm_err": None, "norm_f1": None, "norm_accuracy": 1.0},
)
def make_normalizer(
    nlp: Language,
    name: str,
    method: str,
    model: str | None,
    dictionaries: list[str] | str,
    abbreviations: bool,
    emoticons: bool,
    punctuation: bool,
    american: bool,
    enchant: str | None,
    clusters: str | None,
) -> Any:
    from tweetspacy.components.normalizer.component import TweetNormalizer
    from tweetspacy.components.normalizer.settings import Settings

    settings = Settings(
        lang=nlp.lang or "xx",
        method=method,
        model=model,
        dictionaries=[dictionaries] if isinstance(dictionaries, str) else list(dictionaries),
        abbreviations=abbreviations,
        emoticons=emoticons,
        punctuation=punctuation,
        american=american,
        enchant=enchant,
        clusters=clusters,
    )
    return TweetNormalizer(nlp.vocab, name, settings)
