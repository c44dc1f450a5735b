"""What the report opens with, for the terminal."""

from typing import TYPE_CHECKING, Any

from rich.text import Text

from tweetspacy.cli.output import console, say
from tweetspacy.text.terminal import inert

if TYPE_CHECKING:
    from tweetspacy.study import Study

Row = dict[str, Any]

_PARTS = ("claim", "base", "against", "caveat")
_ISOLATES = dict.fromkeys(map(ord, "\u2068\u2069"))


def summarize(study: "Study") -> Row:
    """The report's warnings, and the leading finding of each of its sections."""
    from tweetspacy.report.opening import opening
    from tweetspacy.report.parts import parts

    lines = opening(study)
    findings = [
        {"section": part.title}
        | ({"claim": one} if isinstance(one, str) else {key: getattr(one, key) for key in _PARTS})
        for part in parts(study)
        for one in part.leading
    ]
    return {"warnings": list(filter(None, [lines.scored, *lines.warnings])), "findings": findings}


def print_summary(summary: Row) -> None:
    """Print what `summarize` returned, each claim with its base and caveat."""
    for warning in summary["warnings"]:
        say(warning)
    for found in summary["findings"]:
        title = _text(f"{found['section']}. ", "bold")
        console.print(Text.assemble("\n", title, _text(found["claim"])), soft_wrap=True)
        if "base" in found:
            against = f", against {found['against']}" if found["against"] else ""
            small = f"  Base: {found['base']}{against}. {found['caveat']}".rstrip()
            console.print(_text(small, "dim"), soft_wrap=True)
    if not summary["findings"]:
        say("Nothing has enough evidence to be stated. The report says why.")
    say("")


def _text(words: str, style: str = "") -> Text:
    return Text(inert(words.translate(_ISOLATES)), style)
