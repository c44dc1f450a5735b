"""The built-in sections of the report, in their order."""

from typing import Any

from tweetspacy.hookspecs import hookimpl


@hookimpl
def register_report_sections() -> dict[str, Any]:
    from tweetspacy.study.sections import BUILT_IN

    return dict(BUILT_IN)
