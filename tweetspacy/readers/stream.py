"""Tweets from files."""

import gzip
import html
from collections.abc import Iterable, Iterator
from pathlib import Path

import orjson

from tweetspacy.readers.base import ReadOptions
from tweetspacy.readers.dates import parse_dates
from tweetspacy.readers.tables import read_table
from tweetspacy.records import Tweet

Paths = str | Path | Iterable[str | Path]


def read_tweets(paths: Paths, options: ReadOptions | None = None) -> Iterator[Tweet]:
    """The tweets of files and folders."""
    for given in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        for path in sorted(given.rglob("*.*")) if given.is_dir() else [given]:
            if ".csv" in path.suffixes:
                for _, r in read_table(path):
                    when = parse_dates([r.get("date") or r.get("created_at", "")])[0]
                    yield Tweet(
                        r["text"],
                        r.get("tweet_id") or r.get("id"),
                        when,
                        r.get("username") or r.get("author"),
                        r.get("lang", "en"),
                        r.get("source"),
                        r.get("location"),
                        r.get("country"),
                    )
            elif ".jsonl" in path.suffixes:
                for t in map(
                    orjson.loads, (gzip.open if path.suffix == ".gz" else open)(path, "rb")
                ):
                    o = t.get("retweeted_status", t)
                    text = html.unescape(o.get("extended_tweet", {}).get("full_text") or o["text"])
                    yield Tweet(
                        text,
                        t["id_str"],
                        parse_dates([t["created_at"]])[0],
                        t["user"]["screen_name"],
                        t["lang"],
                        t["source"].partition(">")[2][:-4],
                        t["user"]["location"],
                        (t.get("place") or {}).get("country_code"),
                        o is not t,
                    )


def read_texts(paths: Paths, options: ReadOptions | None = None) -> Iterator[str]:
    """The texts of the tweets."""
    return (tweet.text for tweet in read_tweets(paths, options))
