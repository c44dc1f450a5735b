"""What a report section is made of. Every string is shown as text, never as markup."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from tweetspacy.errors import ConfigError, TweetspacyError, unknown
from tweetspacy.study.findings import Finding
from tweetspacy.study.study import Study

CHART_KINDS = ("bar", "column", "line", "dots", "scatter", "box", "heatmap", "map", "network")
WIDTHS = ("full", "half", "third")
# These keep the page's size bounded, whatever the corpus or a plugin holds.
MAX_CHART_ROWS = 5000
MAX_TABLE_ROWS = 10_000


class NoData(TweetspacyError):
    """Raise it from a section or a statistic, with the reason, which is shown in its place."""


@dataclass(frozen=True)
class Text:
    """A paragraph."""

    text: str
    _: KW_ONLY
    title: str = ""
    """With a title, the paragraph is a card, as for a chart that has no data."""
    width: str = "full"


@dataclass(frozen=True)
class Table:
    """Rows that can be sorted, searched and saved. A key `examples` holds texts to unfold."""

    title: str
    rows: Sequence[Mapping[str, Any]]
    _: KW_ONLY
    percent: Sequence[str] = ()
    """The columns that hold fractions to show as percentages."""
    note: str = ""
    folded: bool = False
    width: str = "full"


class Node(NamedTuple):
    """A node of a `network` chart, with its place in any units."""

    name: str
    x: float
    y: float
    size: float = 1
    """Any measure. Areas follow it, and the largest nodes are labelled."""
    group: str = ""
    """Sets the colour, and is named in the key."""


@dataclass(frozen=True)
class Chart:
    """Rows drawn as one of `CHART_KINDS`. `x`, `y` and the like name keys of the rows."""

    title: str
    rows: Sequence[Mapping[str, Any]]
    x: str
    """The label, day or country code; a number for `scatter`; a link's start for `network`."""
    y: str
    """The number to draw; the row label for `heatmap`; a link's end for `network`."""
    _: KW_ONLY
    kind: str = "bar"
    series: str | None = None
    """A line for each of this key's values."""
    facet: str | None = None
    """A small panel for each of this key's values."""
    interval: tuple[str, str] | None = None
    highlight: str | None = None
    """Rows in which this key is true stand out. In a heatmap, only they are coloured."""
    faint: str | None = None
    """For `line`: rows in which this key is true are lone hollow points that set no scale."""
    menu: str | None = None
    """The reader picks one of this key's values, or two if it is also the `series`.

    The figures of a value that is named in `percent` are percentages.
    """
    value: str | None = None
    """A heatmap cell's label, or a link's weight."""
    colour: str | None = None
    """A heatmap cell's colour, with 0 as neutral. Default: `value`."""
    box: Sequence[float] = ()
    """For `box`: the lower whisker, the three quartiles and the upper whisker."""
    nodes: Sequence[Node] = ()
    """For `network`: the nodes, already laid out. Default: a ring for each connected group."""
    directed: bool = True
    """For `network`: whether links have arrows."""
    percent: Sequence[str] = ()
    note: str = ""
    width: str = "full"
    lead: bool = False
    """Whether to show it in the report's opening, which has room for the first two."""

    def __post_init__(self) -> None:
        if self.kind not in CHART_KINDS:
            raise ConfigError(unknown("chart kind", self.kind, CHART_KINDS))
        if self.width not in WIDTHS:
            raise ConfigError(unknown("chart width", self.width, WIDTHS))
        keys = (self.x, self.y, self.series, self.facet, self.highlight, self.value, self.colour)
        for key in filter(None, (*keys, self.faint, self.menu, *(self.interval or ()))):
            if self.rows and key not in self.rows[0]:
                raise ConfigError(unknown("chart column", key, self.rows[0]))


Block = Text | Table | Chart


@dataclass(frozen=True)
class Section:
    """A titled part of the report."""

    title: str
    blocks: Sequence[Block] = ()
    findings: Sequence[Finding | str] = ()
    """The best first: it is also in the report's opening, as is every plain sentence."""
    minor: bool = False
    """Whether it is of too few of the tweets to have a place in the opening."""


SectionBuilder = Callable[[Study], Section | Sequence[Section]]
