"""Every statistic, by the name that `tweetspacy stats` knows it by. Each field is one too."""

from collections.abc import Sequence
from dataclasses import replace

from tweetspacy.errors import InputError, unknown
from tweetspacy.plugins import registry
from tweetspacy.store import topics as stored_topics
from tweetspacy.store.annotations import count_pending
from tweetspacy.study import (
    actors,
    cases,
    communities,
    describe,
    emotions,
    labels,
    reasons,
    terms,
    timeline,
    topics,
    trends,
)
from tweetspacy.study.blocks import NoData
from tweetspacy.study.columns import chosen_period, numbers, preload
from tweetspacy.study.quotes import with_safe_quotes
from tweetspacy.study.shares import beside, group_key, listed, means, shares
from tweetspacy.study.study import Row, Statistic, Study
from tweetspacy.values.fields import Role

MAX_PARTS = 5000


def _means(study: Study) -> list[Row]:
    numeric = (s for s in study.fields.values() if s.field.role == Role.NUMBER)
    return [row for s in numeric if not s.field.detail_of for row in means(study, s.name)]


BUILT_IN = {
    "overview": Statistic("The corpus", describe.overview),
    "labels": Statistic("Shares of tweets, with 95% intervals", labels.headline),
    "means": Statistic("Means, with 95% intervals", _means),
    "viral": Statistic("The most copied texts", labels.viral_texts),
    "collected": Statistic("Collection hashtags", terms.collection_hashtags),
    "hashtags": Statistic("Top hashtags", terms.top_hashtags),
    "words": Statistic("Top words", terms.top_words),
    "phrases": Statistic("Top phrases", terms.top_phrases),
    "topics": Statistic("Topics", topics.topic_rows),
    "domains": Statistic("The most linked sites", actors.domains),
    "concentration": Statistic("Concentration", actors.concentration),
    "communities": Statistic("The largest communities", communities.community_rows),
    "sources": Statistic("Sources", describe.sources),
    "languages": Statistic("Languages", describe.languages),
    "countries": Statistic("Countries", describe.countries),
    "days": Statistic("Tweets a day", timeline.tweets_a_day),
    "box": Statistic("The spread of tweets a day", timeline.box_plot),
    "bursts": Statistic("Bursts", trends.burst_rows),
    "trends": Statistic("Terms that rose and fell", trends.trend_rows),
    "informative": Statistic("Informative tweets", timeline.informative_by_period),
    "emotions": Statistic("Emotion words, with 95% intervals", emotions.overall_emotions),
    "emotions_by_period": Statistic("Emotion words over time", emotions.emotions_by_period),
    "emotions_by_country": Statistic("Emotion words by country", emotions.emotions_by_country),
    "emotions_by_region": Statistic("Emotion words by region", emotions.emotions_by_region),
    "drivers": Statistic("The words behind each emotion", emotions.emotion_drivers),
    "cases": Statistic("Correlation with new cases", cases.case_correlations),
    "case_days": Statistic("Days with both tweets and cases", cases.case_days),
}


def find(study: Study, name: str) -> tuple[str, Statistic]:
    """The statistic that a user means, and its proper name.

    A field whose name a statistic has is `field:NAME`. With `by`, a label's own name is enough.
    """
    known, plain = registry().all("statistics"), name.lower().replace("-", "_")
    stored = study.fields.match(name.removeprefix("field:"))
    is_grouped_label = study.options.by and stored in labels.label_fields(study)
    if plain in known and not is_grouped_label:
        return plain, known[plain]
    if not stored and plain == stored_topics.FIELD:
        raise InputError(stored_topics.why_none(study.store))
    if not stored:
        waiting = " The pipeline's results need `tweetspacy annotate`." * bool(
            count_pending(study.store)
        )
        raise InputError(unknown("statistic or field", name, {*known, *study.fields}) + waiting)
    title = f"Shares of tweets by {stored.name}, with 95% intervals"
    if stored in labels.label_fields(study):
        title += ", which leave out the model's error"
    return stored.name, Statistic(title, _FieldShares(stored.name))


class _FieldShares:
    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, study: Study, by: str | None = None) -> list[Row]:
        is_open = study.fields[self.name] in labels.open_lists(study)
        if is_open and not by and (tone := labels.tone(study)):
            return beside(study, self.name, tone)
        return shares(study, self.name, by)


def statistic(study: Study, name: str) -> list[Row]:
    """The rows of a statistic or a field, for each group of the options' `by`.

    If there are none, it raises `NoData` with the reason.
    """
    name, found = find(study, name)
    rows = _grouped(study, found, study.options.by)
    if not rows:
        raise NoData(reasons.why_empty(study, name, is_field=isinstance(found.rows, _FieldShares)))
    return [with_safe_quotes(study.options, row) for row in rows]


def _grouped(study: Study, found: Statistic, by: Sequence[str]) -> list[Row]:
    if not by:
        return found.rows(study)
    if len(by) == 1 and isinstance(found.rows, _FieldShares):
        return found.rows(study, by[0])
    if len(by) == 1 and found is BUILT_IN["emotions"]:
        preload(study, by)
        return emotions.emotions_by(study, listed(study, by[0]))
    if len(by) == 1 and found is BUILT_IN["labels"]:
        return labels.headline(study, by[0])
    groups, options = listed(study, by[0]), replace(study.options, period=chosen_period(study))
    if len(groups.values) > MAX_PARTS:
        raise InputError(f"{by[0]} has over {MAX_PARTS:,} groups. Use a filter or a longer period.")
    rows = []
    for value, places in zip(groups.values, groups.groups(), strict=True):
        try:
            own = _grouped(study.part(numbers(study)[places].tolist(), options), found, by[1:])
        except NoData:
            continue
        rows += [{group_key(groups.field.name, row): value} | row for row in own if len(places)]
    return rows
