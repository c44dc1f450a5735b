"""Tweet components for spaCy, and a corpus study built on them."""

# Every spaCy `Language` imports this package, so its public names load on first use.
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tweetspacy.components.tokenizer import tokenize
    from tweetspacy.contributions import Contribution, Rows
    from tweetspacy.display import show
    from tweetspacy.errors import TweetspacyError
    from tweetspacy.hookspecs import hookimpl
    from tweetspacy.pipeline import load
    from tweetspacy.rows import to_rows

__all__ = [
    "Contribution",
    "Rows",
    "TweetspacyError",
    "hookimpl",
    "load",
    "show",
    "to_rows",
    "tokenize",
]

_HOMES = {
    "Contribution": "contributions",
    "Rows": "contributions",
    "TweetspacyError": "errors",
    "hookimpl": "hookspecs",
    "load": "pipeline",
    "show": "display",
    "to_rows": "rows",
    "tokenize": "components.tokenizer",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tweetspacy' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"tweetspacy.{_HOMES[name]}"), name)
    return value
