"""The built-in sections. Each turns statistics into blocks and findings."""

from tweetspacy.report.sections import cases, corpus, emotions, methods, patterns

BUILT_IN = {
    "emotions": emotions.emotions,
    "places": emotions.places,
    "terms": corpus.topics,
    "patterns": patterns.patterns,
    "trends": patterns.trends,
    "volume": corpus.volume,
    "cases": cases.cases,
    "origins": corpus.origins,
    "methods": methods.methods,
}
