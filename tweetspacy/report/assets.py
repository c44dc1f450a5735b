"""The files that a page embeds."""

from importlib.resources import files

WORLD = "vendor/world.json"
CHART_SCRIPTS = (
    "vendor/echarts.min.js",
    "templates/axes.js",
    "templates/plots.js",
    "templates/maps.js",
    "templates/charts.js",
)


def asset(name: str) -> str:
    """The text of one."""
    return files("tweetspacy.report").joinpath(name).read_text(encoding="utf-8")
