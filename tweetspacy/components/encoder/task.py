"""Score the encoder's heads for whole tweets. For labels of your own, train a classifier."""

from typing import TYPE_CHECKING

from tweetspacy.components.classifier.task import read, texts_of
from tweetspacy.learning.tasks import Scores, Task, name_of

if TYPE_CHECKING:
    from spacy.language import Language

    from tweetspacy.learning.examples import Labelled


def score_sentiment(data: "Labelled[str]", nlp: "Language") -> Scores:
    """Score sentiment on texts labelled negative, neutral or positive."""
    return _score(data, nlp, "tweet_sentiment")


def score_affect(data: "Labelled[str]", nlp: "Language") -> Scores:
    """Score the trained emotions, for each of the eight that the data has."""
    from tweetspacy.components.encoder.network.heads import TWEET_HEADS

    return _score(data.among(TWEET_HEADS["affect"]), nlp, "tweet_affect")


def score_offensive(data: "Labelled[str]", nlp: "Language") -> Scores:
    """Score the model of offensive language on texts labelled yes or no."""
    return _score(data, nlp, "tweet_offensive")


def _score(data: "Labelled[str]", nlp: "Language", factory: str) -> Scores:
    from tweetspacy.components.classifier.jobs import evaluate

    nlp.select_pipes(enable=name_of(nlp, factory))
    return evaluate(nlp, data)


TASKS = {
    "sentiment": Task(read, score=score_sentiment, texts=texts_of),
    "affect": Task(read, score=score_affect, texts=texts_of),
    "offensive": Task(read, score=score_offensive),
}
