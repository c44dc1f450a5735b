"""Registers the built-in commands, through the hook that any plugin uses."""

from collections.abc import Callable
from importlib import import_module

from tweetspacy.cli import coding
from tweetspacy.hookspecs import hookimpl

COMMANDS = ("run", "ingest", "annotate", "mine", "stats", "search", "export", "report", "show")


@hookimpl
def register_commands() -> dict[str, Callable[..., None]]:
    commands = {
        name: getattr(import_module(f"tweetspacy.cli.{name}"), name)
        for name in (*COMMANDS, "chart", "fields", "network", "topics", "profile")
    }
    commands |= {"sample": coding.sample, "validate": coding.validate}
    return commands
