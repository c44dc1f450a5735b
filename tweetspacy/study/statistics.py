"""Every statistic, by the name that `tweetspacy stats` knows it by."""

from collections.abc import Iterable

from tweetspacy.errors import InputError, unknown
from tweetspacy.plugins import registry
from tweetspacy.study import cases, describe, emotions, reasons, terms, timeline
from tweetspacy.study.study import Statistic, Study

BUILT_IN = {
    "overview": Statistic("The corpus", describe.overview),
    "collected": Statistic("Collection hashtags", terms.collection_hashtags),
    "hashtags": Statistic("Top hashtags", terms.top_hashtags),
    "words": Statistic("Top words", terms.top_words),
    "phrases": Statistic("Top phrases", terms.top_phrases),
    "sources": Statistic("Sources", describe.sources),
    "languages": Statistic("Languages", describe.languages),
    "countries": Statistic("Countries", describe.countries),
    "days": Statistic("Tweets a day", timeline.tweets_a_day),
    "box": Statistic("The spread of tweets a day", timeline.box_plot),
    "informative": Statistic("Informative tweets", timeline.informative_by_period),
    "emotions": Statistic("Emotions, with 95% intervals", emotions.overall_emotions),
    "emotions_by_period": Statistic("Emotions over time", emotions.emotions_by_period),
    "emotions_by_country": Statistic("Emotions by country", emotions.emotions_by_country),
    "emotions_by_region": Statistic("Emotions by region", emotions.emotions_by_region),
    "drivers": Statistic("The words behind each emotion", emotions.emotion_drivers),
    "cases": Statistic("Correlation with new cases", cases.case_correlations),
    "case_days": Statistic("Days with both tweets and cases", cases.case_days),
}


def choose(names: Iterable[str]) -> list[str]:
    """The known names among those typed, or all of them if none was."""
    known = registry().all("statistics")
    chosen = [name.lower().replace("-", "_") for name in names]
    for name in chosen:
        if name not in known:
            raise InputError(unknown("statistic", name, known))
    return chosen or list(known)


def why_empty(study: Study, name: str) -> str:
    """Why a statistic has no rows."""
    (totals,) = describe.overview(study)
    if reason := reasons.no_tweets(study):
        return reason
    if name.startswith("case") and not study.options.cases:
        return reasons.NO_CASES
    if name == "emotions_by_region" and not study.options.regions:
        return 'No region was given. Define one as in --region "North America=US+CA".'
    if name in ("days", "box", "informative", "emotions_by_period") and not totals["days"]:
        return reasons.NO_DATES
    if name.endswith(("countries", "country", "region")) and not totals["countries"]:
        return reasons.NO_COUNTRIES
    if name.startswith(("emotions", "drivers")) and not emotions.overall_emotions(study):
        return reasons.no_emotions(study)
    if name == "collected":
        return "None is evident, and none that --collected-by names is in a tweet."
    if name in ("hashtags", "words", "phrases", "informative"):
        return reasons.not_analysed(study, "The pipeline found none.")
    return "The tweets have too little of what this needs."
