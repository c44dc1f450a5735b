"""What the plugin adds to tweetspacy."""

from collections.abc import Callable
from typing import Any

from tweetspacy import Contribution, hookimpl


@hookimpl
def register_contributions() -> dict[str, Callable[[Any], Contribution]]:
    return {"tweet_transformer": lambda component: component.contribution()}


@hookimpl
def register_commands() -> dict[str, Callable[..., None]]:
    from tweetspacy_transformer import commands

    return {
        "train transformer": commands.train,
        "evaluate transformer": commands.evaluate,
        "teach": commands.teach,
    }
