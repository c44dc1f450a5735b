"""A chart as an SVG or PDF file. The page's own scripts draw it, in QuickJS and with no browser."""

from collections.abc import Iterator, Sequence

from tweetspacy.errors import InputError, unknown
from tweetspacy.report.assets import CHART_SCRIPTS, WORLD, asset
from tweetspacy.report.cells import as_json, chart_spec, plain
from tweetspacy.report.parts import Names, each_part
from tweetspacy.study.blocks import Chart
from tweetspacy.study.provenance import filter_settings
from tweetspacy.study.study import Study

WIDTHS = {"full": 860, "half": 520, "third": 420}
"""In pixels."""
_NO_TIMERS = "var setTimeout = () => 0, clearTimeout = () => {};"
_NO_CANVAS = "echarts.setPlatformAPI({ measureText: estimateText });"
_DRAW = "(spec, picks, width) => figure(chosen(JSON.parse(spec), JSON.parse(picks)), width)"


def charts(study: Study) -> Iterator[tuple[str, Chart]]:
    """The report's charts, each under a name made of its title."""
    names = Names()
    for part in each_part(study):
        drawn = (block for block in part.blocks if isinstance(block, Chart) and block.rows)
        yield from ((names(chart.title), chart) for chart in drawn)


def slice_note(study: Study) -> str:
    """Which tweets a chart is of, if it is not of them all."""
    named = [f"{name} {plain(value)}" for name, value in filter_settings(study).items()]
    named += ["each text once"] * study.options.count_once
    return f"Tweets: {'; '.join(named)}." if named else ""


def as_svg(chart: Chart, picks: Sequence[str] = (), width: int | None = None) -> str:
    """A chart with its title, axes, key and note. `picks` are the values for its menus."""
    try:
        import quickjs
    except ImportError:
        raise InputError("Charts need `pip install quickjs-ng`, and a C compiler.") from None
    offered = {
        str(row[chart.menu]).casefold(): str(row[chart.menu]) for row in chart.rows if chart.menu
    }
    most = 2 if chart.menu == chart.series else 1
    if picks and (not chart.menu or len(picks) > most):
        raise InputError(
            f"This chart takes {'no' if not chart.menu else f'at most {most}'} --pick."
        )
    for pick in picks:
        if pick.casefold() not in offered:
            raise InputError(unknown(f"{chart.menu} in this chart", pick, offered.values()))
    engine = quickjs.Context()
    for script in (_NO_TIMERS, *map(asset, CHART_SCRIPTS), _NO_CANVAS):
        engine.eval(script)
    if chart.kind == "map":
        engine.eval("(world) => registerWorld(JSON.parse(world))")(asset(WORLD))
    values = as_json([offered[pick.casefold()] for pick in picks] or None)
    try:
        return engine.eval(_DRAW)(as_json(chart_spec(chart)), values, width or WIDTHS[chart.width])
    except quickjs.JSException as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"The chart {chart.title!r} could not be drawn: {reason}") from None


def as_pdf(svg: str) -> bytes:
    """The same drawing as vectors, with the system's fonts inside."""
    try:
        import svg2pdf_py
    except ImportError:
        raise InputError("PDF needs `pip install svg2pdf-py`. Or save as .svg.") from None
    pdf = svg2pdf_py.svg_to_pdf(svg, svg2pdf_py.FontDatabase.system())
    if b"/FontFile" not in pdf:  # The text would be missing.
        raise InputError("This system has no font for a PDF. Install DejaVu Sans, or save as .svg.")
    return pdf
