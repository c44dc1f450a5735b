"""The factory of the author profiler."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "tweet_profile",
    assigns=["doc._.profile"],
    default_config={
        "model": None,
        "min_letters": 30,
        "method": "blend",
        "views": None,
        "learners": ["svm", "tree", "naive_bayes"],
        "background": None,
    },
    default_score_weights={"profile_acc": 1.0, "profile_per_trait": None},
)
def make_profile(
    nlp: Language,
    name: str,
    model: str | None,
    min_letters: int,
    method: str,
    views: list[dict[str, Any]] | None,
    learners: list[str],
    background: str | None,
) -> Any:
    """Guesses at an author's traits. `views`, `learners` and `background` apply to training."""
    from tweetspacy.components.profile.component import TweetProfile
    from tweetspacy.components.profile.model import Recipe

    recipe = Recipe(method, views, learners, background)
    return TweetProfile(nlp.vocab, name, model, min_letters, recipe)
