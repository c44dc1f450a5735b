"""The corpus study: statistics as plain rows, and the sections of the report."""

from tweetspacy.study.blocks import Chart, NoData, Section, Table, Text
from tweetspacy.study.options import Cases, StudyOptions
from tweetspacy.study.study import Study

__all__ = ["Cases", "Chart", "NoData", "Section", "Study", "StudyOptions", "Table", "Text"]
