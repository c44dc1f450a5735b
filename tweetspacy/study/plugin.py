"""Registers the built-in statistics."""

from collections.abc import Mapping

from tweetspacy.hookspecs import hookimpl
from tweetspacy.study.study import Statistic


@hookimpl
def register_statistics() -> Mapping[str, Statistic]:
    from tweetspacy.study.statistics import BUILT_IN

    return BUILT_IN
