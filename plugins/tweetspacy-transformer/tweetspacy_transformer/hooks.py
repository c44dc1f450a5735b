"""What the plugin adds to tweetspacy."""

from collections.abc import Callable
from typing import Any

from tweetspacy import Contribution, hookimpl
from tweetspacy.learning.tasks import Task
from tweetspacy_transformer.commands import teach
from tweetspacy_transformer.task import TASK


@hookimpl
def register_contributions() -> dict[str, Callable[[Any], Contribution]]:
    return {"tweet_transformer": lambda component: component.contribution()}


@hookimpl
def register_commands() -> dict[str, Callable[..., None]]:
    return {"teach": teach}


@hookimpl
def register_tasks() -> dict[str, Task]:
    return {"transformer": TASK}
