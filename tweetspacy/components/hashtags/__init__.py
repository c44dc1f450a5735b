"""Hashtags to words: `#STAYHOME` is `stay`, `home`."""

# Every command imports this package for its task, so its names load on first use.
from typing import TYPE_CHECKING

from tweetspacy.lazy import lazy_names

if TYPE_CHECKING:
    from tweetspacy.components.hashtags.segmenter import Segmenter, split_hashtag

__all__ = ["Segmenter", "split_hashtag"]

_HOMES = {"Segmenter": "segmenter", "split_hashtag": "segmenter"}

__getattr__ = lazy_names(__name__, _HOMES)
