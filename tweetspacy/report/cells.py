"""Rows as bounded plain data, and their values as a table shows them."""

import re
from collections.abc import Sequence
from dataclasses import fields
from math import isinf, isnan
from typing import Any

import numpy as np
import orjson

from tweetspacy.study.blocks import MAX_CHART_ROWS, MAX_TABLE_ROWS, Chart, Table

MAX_CELL = 600
# Controls make a saved SVG invalid, and direction overrides would reorder the text around them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")

Plain = str | int | float | bool | None


def clean(text: str) -> str:
    """Text without the characters that could spoil a page."""
    return _UNSAFE.sub("", text)


def plain(value: Any) -> Plain:
    """A cell's value as JSON can hold it: a number, a flag, None or bounded text."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return None if isnan(value) else float(f"{value:.5g}") if abs(value) < 1e5 else value
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return clean(text if len(text) <= MAX_CELL else text[:MAX_CELL] + "…")


def shown(value: Plain, is_share: bool = False) -> str:
    """A plain value as a table shows it, as `format` in axes.js does."""
    if value is None or isinstance(value, bool):
        return {None: "–", True: "yes", False: "no"}[value]
    if isinstance(value, str):
        return value
    size = abs(value)
    if is_share:
        return f"{value:.{1 if size >= 0.1 else 2 if size >= 0.001 or not size else 3}%}"
    if isinstance(value, int) or size >= 100 or not size:
        return f"{value:,.0f}".replace("inf", "∞")
    return f"{value:.2f}" if size >= 0.1 else f"{value:#.2g}"


def chart_spec(chart: Chart) -> dict[str, Any]:
    """What charts.js draws."""
    spec = {setting.name: getattr(chart, setting.name) for setting in fields(chart)}
    rows = [{key: plain(v) for key, v in row.items()} for row in chart.rows[:MAX_CHART_ROWS]]
    nodes = [list(map(plain, node)) for node in chart.nodes[:MAX_CHART_ROWS]]
    return spec | {
        "title": clean(chart.title),
        "note": clean(chart.note),
        "rows": rows,
        "nodes": nodes,
    }


def table_spec(table: Table, keys: Sequence[str], start: int) -> dict[str, Any]:
    """A table's rows from `start` on, for report.js. JSON has no infinity, so that is text."""
    rows = [[plain(row.get(key)) for key in keys] for row in table.rows[start:MAX_TABLE_ROWS]]
    rows = [["∞" if isinstance(v, float) and isinf(v) else v for v in row] for row in rows]
    return {"percent": table.percent, "rows": rows}


def as_json(value: Any) -> str:
    """A spec as JSON."""
    return orjson.dumps(value, default=list, option=orjson.OPT_NON_STR_KEYS).decode()
