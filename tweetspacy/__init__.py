"""Tweet components for spaCy, and a corpus study built on them."""

# Every spaCy `Language` imports this package, so its public names load on first use.
from typing import TYPE_CHECKING

from tweetspacy.lazy import lazy_names

if TYPE_CHECKING:
    from tweetspacy.components.normalizer.text import normalize
    from tweetspacy.components.tokenizer import tokenize
    from tweetspacy.contributions import Contribution, Mark, Rows
    from tweetspacy.display import show
    from tweetspacy.errors import TweetspacyError
    from tweetspacy.estimator import TweetFeatures
    from tweetspacy.fields import Field, Role
    from tweetspacy.frames import to_frame
    from tweetspacy.hookspecs import hookimpl
    from tweetspacy.pipeline import load
    from tweetspacy.rows import to_rows

__all__ = [
    "Contribution",
    "Field",
    "Mark",
    "Role",
    "Rows",
    "TweetFeatures",
    "TweetspacyError",
    "hookimpl",
    "load",
    "normalize",
    "show",
    "to_frame",
    "to_rows",
    "tokenize",
]

_HOMES = {
    "Contribution": "contributions",
    "Field": "fields",
    "Mark": "contributions",
    "Role": "fields",
    "Rows": "contributions",
    "TweetFeatures": "estimator",
    "TweetspacyError": "errors",
    "hookimpl": "hookspecs",
    "load": "pipeline",
    "normalize": "components.normalizer.text",
    "show": "display",
    "to_frame": "frames",
    "to_rows": "rows",
    "tokenize": "components.tokenizer",
}

__getattr__ = lazy_names(__name__, _HOMES)
