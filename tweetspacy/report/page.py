"""Lay the sections out as one self-contained HTML page."""

import re
from base64 import b64encode
from dataclasses import dataclass, replace
from hashlib import sha256
from importlib.metadata import version
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from tweetspacy.report import cells
from tweetspacy.report.assets import CHART_SCRIPTS, WORLD, asset
from tweetspacy.report.opening import opening
from tweetspacy.report.parts import parts
from tweetspacy.report.wording import plural
from tweetspacy.study import provenance, reasons
from tweetspacy.study.blocks import MAX_CHART_ROWS, MAX_TABLE_ROWS, Block
from tweetspacy.study.describe import overview
from tweetspacy.study.study import Study

LEAD_CHARTS = 2
WRITTEN_ROWS = 150
"""A table's further rows are kept as data, which is smaller, until they are shown."""


@dataclass(frozen=True)
class Page:
    """A report, and what went wrong in any section that had to be replaced by a message."""

    html: str
    problems: list[str]


def render(study: Study) -> Page:
    """The whole report."""
    built = parts(study)
    absent: dict[str, list[str]] = {}
    for part in built:
        if part.absent:
            absent.setdefault(part.absent, []).append(part.title)
    shown = [part for part in built if not part.absent]
    lead = [chart for part in shown for chart in part.lead][:LEAD_CHARTS]
    for at, part in enumerate(shown):
        own = [block for block in part.blocks if not any(block is other for other in lead)]
        shown[at] = replace(part, blocks=_without_lone_halves(own))
    has_map = any(getattr(block, "kind", "") == "map" for part in built for block in part.blocks)
    scripts = [Markup(asset(name)) for name in (*CHART_SCRIPTS, "templates/report.js")]
    html = (
        _environment()
        .get_template("report.html")
        .render(
            title=study.options.title
            or f"A study of {plural(overview(study)[0]['tweets'], 'tweet')}",
            opening=opening(study),
            filters=provenance.filter_settings(study),
            empty=reasons.no_tweets(study),
            lead=_without_lone_halves(lead),
            parts=shown,
            absent=absent,
            version=version("tweetspacy"),
            style=Markup(asset("templates/report.css")),
            world=Markup(asset(WORLD) if has_map else "null"),
            scripts=scripts,
            hashes=[b64encode(sha256(script.encode()).digest()).decode() for script in scripts],
        )
    )
    return Page(html, [part.problem for part in built if part.problem])


def _without_lone_halves(blocks: list[Block]) -> list[Block]:
    """A half-width block with no other beside it takes the whole row."""
    filled: list[Block] = []
    for width, run in groupby(blocks, lambda block: block.width):
        same = list(run)
        if width == "half" and len(same) % 2:
            same[-1] = replace(same[-1], width="full")
        filled += same
    return filled


def _with_code(text: object) -> Markup:
    """A note as text, with what is between backticks set as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(cells.clean(str(text))))))


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tweetspacy.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: cells.clean(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"cell": cells.shown, "plain": cells.plain, "with_code": _with_code}
    environment.globals |= {
        "chart_json": lambda chart: _script_data(cells.chart_spec(chart)),
        "table_json": lambda table, keys: _script_data(cells.table_spec(table, keys, WRITTEN_ROWS)),
        "written_rows": WRITTEN_ROWS,
        "max_chart_rows": MAX_CHART_ROWS,
        "max_table_rows": MAX_TABLE_ROWS,
    }
    return environment


def _script_data(value: Any) -> Markup:
    # Only `<` can end a script element or start a comment in it.
    return Markup(cells.as_json(value).replace("<", "\\u003c"))
