"""The functions that a driver sends to its workers.

A module of their own spares the workers the store's imports, and the late import spares a pool's
driver from loading spaCy.
"""

from tweetspacy.results import Layout, Pending, Results, Source


def describe(source: Source) -> Layout:
    from tweetspacy.corpus import annotator

    return annotator.describe(source)


def annotate(task: tuple[Source, str, list[Pending]]) -> Results:
    from tweetspacy.corpus import annotator

    return annotator.annotate(task)
