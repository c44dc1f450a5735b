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
    "groups": groups.groups,
    "topics": topics.topics,
    "terms": corpus.terms,
    "entities": labels.lists,
    "volume": timeline.volume,
    "trends": timeline.trends,
    "actors": actors.actors,
    "network": actors.network,
    "hashtag_network": actors.hashtag_network,
    "places": groups.places,
    "emotion_words": emotions.emotions,
    "patterns": patterns.patterns,
    "cases": cases.cases,
    "origins": corpus.origins,
    "methods": methods.methods,
}
