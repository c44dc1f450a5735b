"""Who writes, who is named and retweeted, which sites are linked, and how few make up how much."""

import math

import numpy as np

from tweetspacy.study import reasons
from tweetspacy.study.blocks import NoData
from tweetspacy.study.columns import Column, column
from tweetspacy.study.shares import shares
from tweetspacy.study.study import Row, Study, shared

FIELDS = {"authors": "author", "mentioned": "mentions", "retweeted": "retweeted_author"}
KINDS = (*FIELDS, "domains")
TOP = 10

_WRAPPER = "t.co"


@shared
def actors(study: Study, kind: str) -> Column:
    """One of `KINDS` as a field."""
    if kind in FIELDS:
        return column(study, FIELDS[kind])
    return column(study, "links").mapped(_site)


def domains(study: Study) -> list[Row]:
    """The most linked sites. A share is of all the tweets."""
    if not actors(study, "domains").values:
        hidden = f"No tweet links to a site that the file names. A {_WRAPPER} link names none."
        raise NoData(reasons.no_tweets(study) or hidden)
    return shares(study, actors(study, "domains"))


@shared
def concentration(study: Study) -> list[Row]:
    """For each kind, how unevenly its `total` tweets, mentions or links fall to its members."""
    rows = []
    for kind in KINDS:
        counts = np.sort(actors(study, kind).counts())[::-1]
        if len(counts):
            reached = counts.cumsum() / counts.sum()
            rows.append(
                {
                    "kind": kind,
                    "distinct": len(counts),
                    "total": int(counts.sum()),
                    "make_half": int(reached.searchsorted(0.5)) + 1,
                    "top_10": float(reached[:TOP][-1]),
                    "top_1_percent": float(reached[math.ceil(len(counts) / 100) - 1]),
                    "gini": max(0.0, float((2 * reached.sum() - 1) / len(counts) - 1)),
                }
            )
    if not rows:
        raise NoData(reasons.no_tweets(study) or "The tweets name no author, account or site.")
    return rows


def _site(link: str) -> str | None:
    from tweetspacy.text.handles import domain

    site = domain(link)
    return None if site in ("", _WRAPPER) else site
