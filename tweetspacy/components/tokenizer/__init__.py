"""The tweet tokenizer. Only its `component` module imports spaCy."""

from tweetspacy.components.tokenizer.extensions import register_extensions
from tweetspacy.components.tokenizer.kinds import KINDS, kind_of
from tweetspacy.components.tokenizer.splitter import tokenize

__all__ = ["KINDS", "kind_of", "register_extensions", "tokenize"]
