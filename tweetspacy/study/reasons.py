"""Why a statistic has no rows."""

from tweetspacy.study.describe import overview
from tweetspacy.study.study import Study

NO_DATES = "No tweet has a date."
NO_COUNTRIES = "No tweet has a country, from its place or from its author's profile."
NO_CASES = (
    "No case counts were given. Pass a table of them with --cases FILE to correlate it with the "
    "tweets and their emotions."
)


def no_tweets(study: Study) -> str | None:
    """Why the slice is empty, if it is."""
    if overview(study)[0]["tweets"]:
        return None
    return "No tweet matches the filters." if study.filters.settings() else "There are no tweets."


def not_analysed(study: Study, otherwise: str) -> str:
    """Why a result of the pipeline is missing."""
    (totals,) = overview(study)
    if totals["not_annotated"] == totals["tweets"]:
        return no_tweets(study) or "The tweets are not annotated yet. Run `tweetspacy annotate`."
    return otherwise if totals["analysed"] else "No tweet is in the pipeline's language."


def no_emotions(study: Study) -> str:
    return not_analysed(
        study, "No word was scored: the pipeline lacks tweet_emotions, or the tweets have no words."
    )
