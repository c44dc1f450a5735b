"""The `tweetspacy` command: its subcommands, and its handling of users' mistakes."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from typing import Any

import typer
from typer.core import TyperCommand

from tweetspacy.cli import plugins
from tweetspacy.cli.kinds import task_commands
from tweetspacy.cli.output import note
from tweetspacy.corpus.executors import collect_garbage_rarely
from tweetspacy.errors import TweetspacyError
from tweetspacy.plugins import registry

_OVERRIDE = re.compile(r"--\w+\.[\w.-]+(=.*)?", re.DOTALL)


class Overridable(TyperCommand):
    """A command that sets `--section.key value` pairs aside for `options.overrides`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words, kept, dotted = iter(args), [], []
        for word in words:
            if word == "--":
                kept += [word, *words]
            elif match := _OVERRIDE.fullmatch(word):
                dotted += [word] if match[1] else [word, *filter(None, [next(words, None)])]
            else:
                kept.append(word)
        ctx.meta["overrides"] = dotted
        return super().parse_args(ctx, kept)


def _before_command() -> None:
    """With a callback, typer makes a group even of a single command."""


def build_app(commands: Mapping[str, Callable[..., None]] | None = None) -> typer.Typer:
    """An app with the given commands, or else with those of every plugin."""
    settings: dict[str, Any] = {"no_args_is_help": True, "pretty_exceptions_enable": False}
    app = typer.Typer(
        help="Turn tweets into findings.",
        add_completion=False,
        callback=_before_command,
        **settings,
    )
    groups = {
        "": app,
        "train": typer.Typer(help="Train a model on your own data.", **settings),
        "evaluate": typer.Typer(help="Score a model on labelled data.", **settings),
    }
    commands = commands or registry().all("commands") | task_commands(registry().all("tasks"))
    for path, command in commands.items():
        group, _, name = path.rpartition(" ")
        takes_overrides = typer.Context in command.__annotations__.values()
        if group not in groups:
            groups[group] = typer.Typer(**settings)
        groups[group].command(name, cls=Overridable if takes_overrides else None)(command)
    for name, subcommands in groups.items():
        if name:
            app.add_typer(subcommands, name=name)
    app.add_typer(plugins.app, name="plugins")
    return app


def main() -> None:
    """Run the command line."""
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    collect_garbage_rarely()
    try:
        build_app()()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (TweetspacyError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(1)
