"""Why a statistic has no rows."""

from tweetspacy.study.columns import chosen_period
from tweetspacy.study.describe import languages, overview
from tweetspacy.study.emotions import overall_emotions
from tweetspacy.study.findings import MIN_TEXTS
from tweetspacy.study.labels import scored
from tweetspacy.study.study import Study
from tweetspacy.study.trends import full_periods

NOT_ANNOTATED = "Some tweets are not annotated yet. Run `tweetspacy annotate`."
NO_DATES = "No tweet has a date."
NO_COUNTRIES = "No tweet has a country, from its place or from its author's profile."
NO_CASES = (
    "No case counts were given. Pass a table of them with --cases FILE to correlate it with the "
    "tweets and their emotions."
)
_DATED = ("days", "box", "bursts", "trends", "informative", "emotions_by_period")
_OTHERS = {
    "collected": "None is evident, and none that --collected-by names is in a tweet.",
    "viral": "No text has enough copies to sway a share.",
    "bursts": "No period has far more texts than those before and after it.",
}


def no_tweets(study: Study) -> str | None:
    """Why the slice is empty, if it is."""
    if overview(study)[0]["tweets"]:
        return None
    return "No tweet matches the filters." if study.filters.settings() else "There are no tweets."


def not_analysed(study: Study, otherwise: str) -> str:
    """Why a result of the pipeline is missing."""
    (totals,) = overview(study)
    if totals["not_annotated"] or not totals["tweets"]:
        return no_tweets(study) or NOT_ANNOTATED
    if scored(study).any():
        return otherwise
    most = "".join(f" The commonest is {row['name']}." for row in languages(study)[:1])
    return f"No tweet is in a language that the pipeline scores.{most}"


def why_empty(study: Study, name: str, *, is_field: bool = False) -> str:
    """Why a statistic or a field has no rows."""
    (totals,) = overview(study)
    if reason := no_tweets(study):
        return reason
    if is_field:
        reason = f"No tweet has a value of {' and '.join([name, *study.options.by])}."
        return not_analysed(study, reason) if study.fields[name].is_result else reason
    if name.startswith("case") and not study.options.cases:
        return NO_CASES
    if name == "emotions_by_region" and not study.options.regions:
        return 'No region was given. Define one as in --region "North America=US+CA".'
    if name in _DATED and not totals["days"]:
        return NO_DATES
    if name.endswith(("countries", "country", "region")) and not totals["countries"]:
        return NO_COUNTRIES
    if name.startswith(("emotions", "drivers")) and not overall_emotions(study):
        return no_emotions(study)
    if name in ("hashtags", "words", "phrases", "informative", "labels"):
        return not_analysed(study, "The pipeline found none.")
    if name == "trends":
        period = chosen_period(study)
        if max(map(len, full_periods(study).values()), default=0) < 2:
            return not_analysed(study, f"No two {period}s have {MIN_TEXTS} distinct texts each.")
        return f"No term rose or fell by more than chance from one {period} to the next."
    return _OTHERS.get(name, "The tweets have too little of what this needs.")


def no_emotions(study: Study) -> str:
    return not_analysed(
        study, "No word was scored: the pipeline lacks tweet_emotions, or the tweets have no words."
    )
