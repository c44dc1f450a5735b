"""The exceptions that tweetspacy raises. Each message gives the cause and the remedy."""

from collections.abc import Iterable


class TweetspacyError(Exception):
    """A problem that the user can put right. The command line prints it as one line."""


class InputError(TweetspacyError, ValueError):
    """A file or a value cannot be used."""


class ConfigError(TweetspacyError, ValueError):
    """A pipeline config, a setting or a name is wrong."""


class ModelError(TweetspacyError, ValueError):
    """A model cannot be trained or loaded."""


class StoreError(TweetspacyError):
    """The database cannot be opened or written."""


class PluginError(TweetspacyError):
    """A plugin that this run needs is broken, or two plugins claim one name."""


class WorkerError(TweetspacyError):
    """A worker died, cannot be reached, or has another pipeline than the driver."""


class MiningError(TweetspacyError, ValueError):
    """A mining threshold is invalid, or gives more results than the limit."""


def unknown(what: str, name: str, choices: Iterable[str]) -> str:
    """The message for a name that is not among the choices."""
    return f"Unknown {what} {name!r}. Choose from: {', '.join(sorted(choices))}."
