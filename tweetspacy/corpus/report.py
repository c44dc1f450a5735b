"""Write the report of a store or of a slice of it, or one of its charts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from tweetspacy.errors import InputError, TweetspacyError, unknown
from tweetspacy.report.figures import as_pdf, as_svg, charts, slice_note
from tweetspacy.report.page import render
from tweetspacy.report.parts import slug
from tweetspacy.report.sections.patterns import stored_run
from tweetspacy.store import Filter, Store
from tweetspacy.store.annotations import count_pending
from tweetspacy.store.filters import EVERYTHING
from tweetspacy.store.outputs import check_output, replacing
from tweetspacy.study import Chart, Study, StudyOptions
from tweetspacy.study.describe import analysed
from tweetspacy.study.labels import groupings


def default_report_path(db: Path) -> Path:
    """The database's name as .html, unless that is a page which we did not write."""
    path = db.with_suffix(".html")
    if path.is_file():
        with path.open("rb") as page:
            if b'name="generator" content="tweetspacy' not in page.read(4096):
                raise InputError(f"{path} exists and is not a report. Name the file with --report.")
    return path


def check_report_path(
    path: Path, db: Path, options: StudyOptions | None = None, inputs: Iterable[Path] = ()
) -> None:
    """Refuse a report path that would destroy a database, its log, an input or the cases."""
    precious = list(inputs)
    if options and options.cases and options.cases.path:
        precious.append(options.cases.path)
    check_output(path, precious, db)


def write_report(
    store: Store,
    path: str | Path,
    options: StudyOptions | None = None,
    filters: Filter = EVERYTHING,
    *,
    study: Study | None = None,
) -> list[str]:
    """Write one HTML file, and return a line for each section that failed.

    If the latest mining run is not of this slice, the slice is mined now and nothing is stored.
    A `study` stands in for `options` and `filters`, and lends the scans that it has made.
    """
    path, study = Path(path), study or Study(store, filters, options)
    check_report_path(path, store.path, study.options)
    groupings(study)  # An unknown field is the user's mistake, and not a section's failure.
    with replacing(store, path) as stream:
        problems = _mine(study)
        page = render(study)
        stream.write(page.html.encode())
    return problems + page.problems


def list_charts(study: Study) -> dict[str, Chart]:
    """Every chart of the study's report, by name."""
    groupings(study)
    _mine(study)
    return dict(charts(study))


def write_chart(
    study: Study,
    name: str,
    path: str | Path | None = None,
    picks: Sequence[str] = (),
    width: int | None = None,
) -> Path:
    """Write one chart of the report as an .svg or a .pdf, and return its path."""
    name = slug(name)
    path = Path(path or f"{name}.svg")
    if path.suffix.lower() not in (".svg", ".pdf"):
        raise InputError(f"A chart is saved as .svg or .pdf, and {path} is neither.")
    check_report_path(path, study.store.path, study.options)
    groupings(study)
    # Most charts need no mining, and no section after their own.
    chart = next((chart for own, chart in charts(study) if own == name), None)
    if not (chart := chart or (every := list_charts(study)).get(name)):
        raise InputError(unknown("chart", name, every))
    svg = as_svg(replace(chart, note=f"{chart.note} {slice_note(study)}"), picks, width)
    with replacing(study.store, path) as stream:
        stream.write(as_pdf(svg) if path.suffix.lower() == ".pdf" else svg.encode())
    return path


def _mine(study: Study) -> list[str]:
    """Give a study its own patterns, unless the stored ones are of its slice."""
    if analysed(study) and not (study.mined or stored_run(study) or count_pending(study.store)):
        from tweetspacy.corpus.mine import mine_slice

        try:
            study.mined = mine_slice(study.store, filters=study.filters, study=study)
        except TweetspacyError as error:
            return [f"The report has no patterns: {error}"]
    return []
