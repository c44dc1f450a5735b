"""Registers the built-in configs, languages and lexicons."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from tweetspacy.bundled import CONFIGS
from tweetspacy.hookspecs import hookimpl
from tweetspacy.lang import FOLDERS
from tweetspacy.learning.tasks import Task


@hookimpl
def register_tasks() -> dict[str, Task]:
    """The `TASKS` of each component's folder that has a `task.py`."""
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob("*/task.py"))
    modules = (import_module(f"{__package__}.{folder}.task") for folder in folders)
    return {kind: task for module in modules for kind, task in module.TASKS.items()}


@hookimpl
def register_configs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(CONFIGS.glob("*.cfg"))}


@hookimpl
def register_languages() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(FOLDERS.glob("*/pipeline.cfg"))}


@hookimpl
def register_lexicons() -> dict[str, Callable[[], Any]]:
    return {
        "nrc": partial(_lexicon, "nrc"),
        "seed": partial(_lexicon, "seed"),
        "tweets": partial(_lexicon, "trained"),
    }


def _lexicon(name: str) -> Any:
    # `--help` loads this module, and must not wait for NumPy.
    from tweetspacy.components.emotions import lexicon

    return getattr(lexicon, name)()
