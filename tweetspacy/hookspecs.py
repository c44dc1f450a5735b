"""The hooks that a plugin may implement. The built-in parts use the same ones."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from pathlib import Path

    from sqlite_utils import Migrations

    from tweetspacy.export import Exporter
    from tweetspacy.learning.tasks import Task
    from tweetspacy.study.blocks import SectionBuilder
    from tweetspacy.study.study import Statistic
    from tweetspacy.values.contributions import Contribution

hookspec = pluggy.HookspecMarker("tweetspacy")
hookimpl = pluggy.HookimplMarker("tweetspacy")


@hookspec
def register_readers() -> Mapping[str, Any]:
    """Format name -> `tweetspacy.readers.Reader`."""
    raise NotImplementedError


@hookspec
def register_lexicons() -> Mapping[str, Callable[[], Any]]:
    """Lexicon name -> a function that returns term -> emotion -> weight."""
    raise NotImplementedError


@hookspec
def register_miners() -> Mapping[str, Any]:
    """Miner name -> `tweetspacy.mining.Miner`."""
    raise NotImplementedError


@hookspec
def register_configs() -> Mapping[str, "Path"]:
    """The name for `--config` and `tweetspacy.load` -> its `.cfg` file."""
    raise NotImplementedError


@hookspec
def register_languages() -> Mapping[str, "Path"]:
    """A language's ISO 639 code -> its folder, with a `pipeline.cfg` and its word lists."""
    raise NotImplementedError


@hookspec
def register_contributions() -> Mapping[str, Callable[[Any], "Contribution"]]:
    """spaCy factory name -> a function from the built component to its `Contribution`."""
    raise NotImplementedError


@hookspec
def register_statistics() -> Mapping[str, "Statistic"]:
    """The name for `tweetspacy stats` -> a title, and a function from a `Study` to rows."""
    raise NotImplementedError


@hookspec
def register_report_sections() -> Mapping[str, "SectionBuilder"]:
    """Section name -> a function from a `tweetspacy.study.Study` to a `Section`, or several."""
    raise NotImplementedError


@hookspec
def register_exporters() -> Mapping[str, "Exporter"]:
    """Format name, which is also its files' ending -> `tweetspacy.export.Exporter`."""
    raise NotImplementedError


@hookspec
def register_commands() -> Mapping[str, Callable[..., None]]:
    """Command name, such as `greet` or `weather fetch` -> a typer command function."""
    raise NotImplementedError


@hookspec
def register_tasks() -> Mapping[str, "Task"]:
    """The KIND of `train KIND` and `evaluate KIND` -> how to read, fit and score it."""
    raise NotImplementedError


@hookspec
def register_migrations() -> Mapping[str, "Migrations"]:
    """Migration set name -> the sqlite-utils migrations that make the plugin's own tables."""
    raise NotImplementedError
