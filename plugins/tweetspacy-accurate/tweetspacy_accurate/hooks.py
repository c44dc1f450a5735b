"""Adds the config `accurate`."""

from pathlib import Path

from tweetspacy import hookimpl


@hookimpl
def register_configs() -> dict[str, Path]:
    return {"accurate": Path(__file__).with_name("accurate.cfg")}
