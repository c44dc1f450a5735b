"""The functions that a driver sends to its workers.

A module of their own spares the workers the store's imports, and the late import spares a pool's
driver from loading spaCy.
"""

from tweetspacy.values.results import Job, Layout, Results, Source


def describe(source: Source) -> Layout:
    from tweetspacy.corpus import worker

    return worker.describe(source)


def annotate(jobs: list[Job]) -> list[Results]:
    from tweetspacy.corpus import worker

    return worker.annotate(jobs)
