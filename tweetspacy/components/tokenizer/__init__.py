"""The tweet tokenizer. Only its `component` module imports spaCy."""

# Every command imports this package for its task, so its names load on first use.
from typing import TYPE_CHECKING

from tweetspacy.lazy import lazy_names

if TYPE_CHECKING:
    from tweetspacy.components.tokenizer.extensions import register_extensions
    from tweetspacy.components.tokenizer.kinds import KINDS, kind_of
    from tweetspacy.components.tokenizer.splitter import tokenize

__all__ = ["KINDS", "kind_of", "register_extensions", "tokenize"]

_HOMES = {
    "KINDS": "kinds",
    "kind_of": "kinds",
    "register_extensions": "extensions",
    "tokenize": "splitter",
}

__getattr__ = lazy_names(__name__, _HOMES)
