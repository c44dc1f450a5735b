"""Registers the built-in sections of the report."""

from collections.abc import Mapping

from tweetspacy.hookspecs import hookimpl
from tweetspacy.study.blocks import SectionBuilder


@hookimpl
def register_report_sections() -> Mapping[str, SectionBuilder]:
    from tweetspacy.report.sections import BUILT_IN

    return BUILT_IN
