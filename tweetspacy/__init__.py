"""Tweet components for spaCy, and a corpus study built on them."""

# Every spaCy `Language` imports this package, so its public names load on first use.
from typing import TYPE_CHECKING

from tweetspacy.lazy import lazy_names

if TYPE_CHECKING:
    from tweetspacy.api.display import show
    from tweetspacy.api.estimator import TweetFeatures
    from tweetspacy.api.frames import to_frame
    from tweetspacy.api.rows import to_rows
    from tweetspacy.components.normalizer.text import normalize
    from tweetspacy.components.tokenizer import tokenize
    from tweetspacy.errors import TweetspacyError
    from tweetspacy.hookspecs import hookimpl
    from tweetspacy.pipeline import load
    from tweetspacy.values.contributions import Contribution, Mark, Rows
    from tweetspacy.values.fields import Field, Role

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
    "Contribution": "values.contributions",
    "Field": "values.fields",
    "Mark": "values.contributions",
    "Role": "values.fields",
    "Rows": "values.contributions",
    "TweetFeatures": "api.estimator",
    "TweetspacyError": "errors",
    "hookimpl": "hookspecs",
    "load": "pipeline",
    "normalize": "components.normalizer.text",
    "show": "api.display",
    "to_frame": "api.frames",
    "to_rows": "api.rows",
    "tokenize": "components.tokenizer",
}

__getattr__ = lazy_names(__name__, _HOMES)
