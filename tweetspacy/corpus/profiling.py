"""Profile, train on and score the authors that `corpus.authors` gathers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from tweetspacy.components.profile.component import TweetProfile
from tweetspacy.components.profile.model import Profile, Profiler, best
from tweetspacy.components.profile.scores import score
from tweetspacy.corpus.authors import Author
from tweetspacy.errors import ConfigError, InputError
from tweetspacy.pipeline import load

_BATCH = 200


def load_component(
    config: str | Path = "arabic",
    model: Path | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> TweetProfile:
    """A config's `tweet_profile`, with the model in this folder if one is given."""
    for _, component in load(config, overrides).pipeline:
        if isinstance(component, TweetProfile):
            if model is not None:
                component.profiler = Profiler.load(model)
            return component
    raise ConfigError(
        f"The config {str(config)!r} has no tweet_profile. Choose arabic, abbassi, or one that has."
    )


def profile(component: TweetProfile, authors: Iterable[Author]) -> Iterator[tuple[Author, Profile]]:
    """Each author with their profile, as a stream."""
    authors = iter(authors)
    while batch := list(islice(authors, _BATCH)):
        yield from zip(batch, component.predict([author.text for author in batch]), strict=True)


def train(component: TweetProfile, authors: Sequence[Author], lang: str | None = None) -> None:
    """Give the component a model trained, by its own settings, on these labelled authors."""
    texts, labels = [author.text for author in authors], [author.labels for author in authors]
    component.profiler = Profiler.fit(texts, labels, component.recipe, lang)


def evaluate(component: TweetProfile, authors: Sequence[Author]) -> dict[str, Any]:
    """The scores of each trait that both the model and the authors have."""
    scores = score((author.labels, best(found)) for author, found in profile(component, authors))
    if not scores:
        given = sorted({trait for author in authors for trait in author.labels})
        raise InputError(
            f"The model guesses {', '.join(component.profiler.traits)}, and the data has labels "
            f"for {', '.join(given)}. Rename the column, or give another model with --model."
        )
    return scores
