"""Hashtags to words: `#STAYHOME` is `stay`, `home`."""

from tweetspacy.components.hashtags.segmenter import Segmenter, split_hashtag

__all__ = ["Segmenter", "split_hashtag"]
