"""The one way in which a study quotes tweets."""

from collections.abc import Iterable, Mapping
from typing import Any

from tweetspacy.study.options import StudyOptions

EXAMPLES = "examples"
"""The key under which a row holds quotes."""


def quotes(options: StudyOptions, texts: Iterable[str] | str) -> list[str]:
    """Texts as they may be shown: none, or with pseudonyms, or masked, or as they are."""
    from tweetspacy.text.handles import mask

    if not options.examples:
        return []
    hide = options.pseudonyms.in_text if options.pseudonyms else mask if options.masked else str
    return [hide(str(text)) for text in ([texts] if isinstance(texts, str) else texts) if text]


def with_safe_quotes(options: StudyOptions, row: Mapping[str, Any]) -> dict[str, Any]:
    """A row with its quotes as they may be shown."""
    safe = {key: value for key, value in row.items() if key != EXAMPLES}
    if EXAMPLES in row and options.examples:
        safe[EXAMPLES] = quotes(options, row[EXAMPLES] or ())
    return safe
