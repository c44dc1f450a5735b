"""Results to standard output, progress to standard error, and tweet text kept inert."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import orjson
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.progress import (
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    SpinnerColumn,
    TimeElapsedColumn,
)
from rich.table import Table
from rich.text import Text

from tweetspacy.text.terminal import CONTROL, inert

_GAP = 3  # Between a table's columns.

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
    columns = [[_cell(row.get(name)) for row in rows] for name in rows[0]]
    table.columns[0].no_wrap = max(map(cell_len, columns[0])) <= console.width * 0.4
    if _fit_on_a_line(list(rows[0]), columns):
        columns = [["\n".join(own)] for own in columns]  # One tall row is drawn much faster.
    for cells in zip(*columns, strict=True):
        table.add_row(*map(Text, cells))
    console.print(table, "")


def _fit_on_a_line(names: list[str], columns: list[list[str]]) -> bool:
    """Whether no cell will be folded. Columns are narrowed from the widest, down to the next."""
    cells = [max(map(cell_len, own)) for own in columns]
    first, *others = map(max, cells, map(cell_len, names), strict=True)
    needed = first + sum(min(width, max(cells[1:])) for width in others)
    return needed + _GAP * len(cells) - 1 <= console.width


def print_scores(title: str, scores: Mapping[str, Any], as_json: bool) -> None:
    """Print named figures, as a table or as JSON."""
    if as_json:
        print_json(scores)
    else:
        print_table(title, ({"measure": name, "value": value} for name, value in scores.items()))


@contextmanager
def progress(label: str, stays: bool = True) -> Iterator[Callable[[int, int | None], None]]:
    """A progress bar, and the function `(done, total)` that moves it."""
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    with _display(columns, stays) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def working(label: str) -> Progress:
    """A context for work that has no count, which shows the time so far."""
    display = _display((SpinnerColumn(), label, TimeElapsedColumn()), stays=False)
    display.add_task(label, total=None)
    return display


def _display(columns: Iterable[ProgressColumn | str], stays: bool) -> Progress:
    """One that does not stay is wiped when the work ends, and so only a terminal gets it."""
    return Progress(
        *columns,
        console=errors,
        redirect_stdout=False,
        refresh_per_second=2,
        transient=not stays,
        disable=not (stays or errors.is_terminal),
    )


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
