"""The corpus study: statistics as plain rows, and the blocks and findings that a report shows."""

from tweetspacy.study.blocks import Chart, NoData, Node, Section, Table, Text
from tweetspacy.study.findings import Evidence, Finding
from tweetspacy.study.options import Cases, StudyOptions
from tweetspacy.study.study import Statistic, Study

__all__ = [
    "Cases",
    "Chart",
    "Evidence",
    "Finding",
    "NoData",
    "Node",
    "Section",
    "Statistic",
    "Study",
    "StudyOptions",
    "Table",
    "Text",
]
