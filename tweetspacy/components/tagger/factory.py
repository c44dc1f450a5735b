"""The factory of `tweet_tagger`."""

from typing import Any

from spacy.language import Language

from tweetspacy.components.encoder.factory import DEFAULT, Loader


@Language.factory(
    "tweet_tagger",
    assigns=["token.pos", "token.tag"],
    default_config={
        "model": None,
        "method": "crf",
        "overwrite": False,
        "encoder": DEFAULT,
        "use_encoder": True,
    },
    default_score_weights={"pos_acc": 1.0, "tag_acc": 0.0},
)
def make_tagger(
    nlp: Language,
    name: str,
    model: str | None,
    method: str,
    overwrite: bool,
    encoder: Loader,
    use_encoder: bool,
) -> Any:
    """`method` picks the shipped model, and the estimator that `initialize` trains."""
    from tweetspacy.components.base.neighbours import SetElsewhere
    from tweetspacy.components.tagger.component import Tagger

    elsewhere = SetElsewhere(nlp, "tweet_tagger", "token.tag")
    return Tagger(
        nlp.vocab, name, model, method, overwrite, elsewhere, encoder if use_encoder else None
    )
