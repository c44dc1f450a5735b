"""Results to standard output, progress to standard error, and tweet text kept inert."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import orjson
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from tweetspacy.text.terminal import CONTROL, inert

console = Console(markup=False, emoji=False, highlight=False)
errors = Console(markup=False, emoji=False, highlight=False, stderr=True)


def say(text: str) -> None:
    """Print one line of results."""
    console.print(inert(text), soft_wrap=True)


def note(text: str) -> None:
    """Print one line to standard error."""
    errors.print(inert(text), soft_wrap=True)


def print_json(value: Any) -> None:
    """Print a value as one line of JSON."""
    line = orjson.dumps(value, default=str, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    sys.stdout.write(CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n")


def print_table(title: str, rows: Iterable[Mapping[str, Any]]) -> None:
    """Print dicts that share their keys as a table."""
    rows = list(rows)
    console.print(Text(inert(title), style="bold"))
    if not rows:
        say("  (none)\n")
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for name, value in rows[0].items():
        numeric = isinstance(value, int | float)
        table.add_column(Text(inert(name)), justify="right" if numeric else "left", overflow="fold")
    # The first column names the row, and a name that is cut in two cannot be copied.
    first = next(iter(rows[0]))
    widest = max(cell_len(_cell(row.get(first))) for row in rows)
    table.columns[0].no_wrap = widest <= console.width * 0.4
    for row in rows:
        table.add_row(*(Text(_cell(row.get(name))) for name in rows[0]))
    console.print(table, "")


def print_scores(title: str, scores: Mapping[str, Any], as_json: bool) -> None:
    """Print named figures, as a table or as JSON."""
    if as_json:
        print_json(scores)
    else:
        print_table(title, ({"measure": name, "value": value} for name, value in scores.items()))


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int | None], None]]:
    """A progress bar, and the function `(done, total)` that moves it."""
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=errors, redirect_stdout=False, refresh_per_second=2) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    if isinstance(value, Mapping):
        return ", ".join(f"{_cell(name)} {_cell(inner)}" for name, inner in value.items())
    return "" if value is None else inert(str(value))
