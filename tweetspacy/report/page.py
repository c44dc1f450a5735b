"""Lay the sections out as one self-contained HTML page."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from numbers import Integral, Real
from typing import Any

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tweetspacy.errors import TweetspacyError
from tweetspacy.plugins import registry
from tweetspacy.report.sections import BUILT_IN
from tweetspacy.report.wording import long_date, percent, plural
from tweetspacy.study import reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section, Text
from tweetspacy.study.describe import overview
from tweetspacy.study.findings import Finding
from tweetspacy.study.study import Study

# These keep the page's size bounded, whatever the corpus or a plugin holds.
MAX_ROWS = 3000
MAX_CELL = 600

_TITLES = {"places": "Emotions by place"}
_SCRIPTS = ("vendor/echarts.min.js", "templates/charts.js", "templates/report.js")
# Controls make a saved SVG invalid, and direction overrides would reorder the text around them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")


@dataclass
class Page:
    """A report, and what went wrong in any section that had to be replaced by a message."""

    html: str = ""
    problems: list[str] = field(default_factory=list)


def render(study: Study) -> Page:
    """Build every registered section. One that fails says so, and the others are kept."""
    environment = Environment(
        loader=PackageLoader("tweetspacy.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: _clean(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"cell": _cell, "plain": _plain, "percent": percent, "date": long_date}
    environment.globals |= {"chart_json": _chart_json, "max_rows": MAX_ROWS}
    section_template, page, parts = environment.get_template("section.html"), Page(), []
    for name, build in _builders().items():
        try:
            section = _build(study, name, build)
            html = section_template.render(name=name, section=section)
        except Exception as error:
            section = _placeholder(name, error, page.problems)
            html = section_template.render(name=name, section=section)
        parts.append({"name": name, "section": section, "html": Markup(html)})
    (totals,) = overview(study)
    scripts = [_asset(name) for name in _SCRIPTS]
    page.html = environment.get_template("report.html").render(
        title=study.options.title or f"A study of {plural(totals['tweets'], 'tweet')}",
        totals=totals,
        filters=study.filters.settings(),
        empty=reasons.no_tweets(study),
        parts=parts,
        version=version("tweetspacy"),
        style=_asset("templates/report.css"),
        world=_asset("vendor/world.json"),
        scripts=scripts,
        hashes=[b64encode(sha256(script.encode()).digest()).decode() for script in scripts],
    )
    return page


def _builders() -> dict[str, Callable[[Study], Section]]:
    """The built-in sections, then the plugins', then the methods."""
    offered = registry().all("report_sections")
    names = [name for name in BUILT_IN if name in offered] + sorted(offered.keys() - BUILT_IN)
    return {name: offered[name] for name in sorted(names, key=lambda name: name == "methods")}


def _build(study: Study, name: str, build: Callable[[Study], Section]) -> Section:
    if name != "methods" and (reason := reasons.no_tweets(study)):
        raise NoData(reason)
    section = build(study)
    if not isinstance(section, Section) or not all(isinstance(b, Block) for b in section.blocks):
        raise TypeError("a section must be a Section of Text, Table and Chart blocks")
    findings = [section.findings] if isinstance(section.findings, str) else section.findings
    return Section(str(section.title), section.blocks, _stated(findings))


def _stated(findings: Sequence[Finding | str]) -> list[str]:
    held = [f for f in findings if not isinstance(f, Finding) or f.evidence.holds]
    return [f.claim if isinstance(f, Finding) else str(f) for f in held]


def _placeholder(name: str, error: Exception, problems: list[str]) -> Section:
    title = _TITLES.get(name, name.replace("_", " ").capitalize())
    if isinstance(error, NoData):
        return Section(title, [Text(str(error), title="No data")])
    kind = type(error).__name__
    explained = isinstance(error, TweetspacyError)
    problems.append(
        f"The report's section {name!r} failed: {'' if explained else f'{kind}: '}{error}"
    )
    # An unforeseen message may hold the user's paths, and the page is made to be shared.
    reason = str(error) if explained else f"It raised {kind}. The command's output has the message."
    return Section(title, [Text(reason, title="This section failed")])


def _asset(name: str) -> Markup:
    return Markup(files("tweetspacy.report").joinpath(name).read_text(encoding="utf-8"))


def _clean(text: str) -> str:
    return _UNSAFE.sub("", text)


def _plain(value: Any) -> Any:
    """A cell's value as JSON can hold it: a number, a flag, None or bounded text."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(f"{float(value):.6g}") if abs(float(value)) < 1e5 else float(value)
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return _clean(text if len(text) <= MAX_CELL else text[:MAX_CELL] + "…")


def _cell(value: Any, is_share: bool = False) -> str:
    """A plain value as a table shows it."""
    if value is None or isinstance(value, bool):
        return {None: "–", True: "yes", False: "no"}[value]
    if isinstance(value, str):
        return value
    if is_share:
        return f"{value:.{1 if value >= 0.1 else 2 if value >= 0.001 or not value else 3}%}"
    if isinstance(value, int) or abs(value) >= 100 or not value:
        return f"{value:,.0f}".replace("inf", "∞")
    return f"{value:.2f}" if abs(value) >= 0.1 else f"{value:#.2g}"


def _chart_json(chart: Chart) -> Markup:
    spec = {setting.name: getattr(chart, setting.name) for setting in fields(chart)}
    spec["rows"] = [{key: _plain(v) for key, v in row.items()} for row in chart.rows[:MAX_ROWS]]
    # Only `<` can end a script element or start a comment in it.
    return Markup(orjson.dumps(spec, default=list).decode().replace("<", "\\u003c"))
