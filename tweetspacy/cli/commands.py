"""Registers the built-in commands, through the hook that any plugin uses."""

from collections.abc import Callable
from importlib import import_module

from tweetspacy.cli import coding
from tweetspacy.hookspecs import hookimpl

COMMANDS = ("run", "ingest", "annotate", "mine", "stats", "search", "export", "report", "show")
KINDS = ("tokenizer", "hashtags", "normalizer", "tagger", "clusters", "phrases", "emotions")


@hookimpl
def register_commands() -> dict[str, Callable[..., None]]:
    commands = {
        name: getattr(import_module(f"tweetspacy.cli.{name}"), name)
        for name in (*COMMANDS, "fields", "network", "profile")
    }
    commands |= {"sample": coding.sample, "validate": coding.validate}
    for kind in (*KINDS, "informative", "classifier", "profile"):
        module = vars(import_module(f"tweetspacy.cli.kinds.{kind}"))
        commands |= {
            f"{verb} {kind}": module[verb] for verb in ("train", "evaluate") if verb in module
        }
    return commands
