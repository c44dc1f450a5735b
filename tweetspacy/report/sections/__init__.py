"""The built-in sections, in the page's order. Each turns statistics into blocks and findings."""

from tweetspacy.report.sections import (
    actors,
    cases,
    corpus,
    emotions,
    groups,
    labels,
    methods,
    patterns,
    timeline,
    topics,
)
from tweetspacy.study.blocks import SectionBuilder

BUILT_IN: dict[str, SectionBuilder] = {
    "labels": labels.labels,
    "topics": topics.topics,
    "groups": groups.groups,
    "places": groups.places,
    "volume": timeline.volume,
    "cases": cases.cases,
    "trends": timeline.trends,
    "terms": corpus.terms,
    "entities": labels.lists,
    "actors": actors.actors,
    "network": actors.network,
    "hashtag_network": actors.hashtag_network,
    "emotion_words": emotions.emotions,
    "patterns": patterns.patterns,
    "origins": corpus.origins,
    "methods": methods.methods,
}
