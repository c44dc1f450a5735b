"""The networks of a slice: who retweets, mentions and answers whom, and which hashtags meet."""

from collections.abc import Collection, Iterable, Iterator
from itertools import compress

import numpy as np
import orjson

from tweetspacy.errors import InputError, unknown
from tweetspacy.networks.graph import Network
from tweetspacy.study.baskets import loaded
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.text import handles
from tweetspacy.values.baskets import Baskets
from tweetspacy.values.items import item_kind

KINDS = ("retweet", "mention", "reply", "hashtag")
MAX_HASHTAGS = 50
"""A post with more hashtags than this ties none of them, since its pairs would swamp the rest."""

_AUTHOR_OF = "(SELECT other.author FROM tweets other WHERE other.id = t.{})"
_SIGNED = "t.author <> ''"
_OWN = f"{_SIGNED} AND NOT t.is_retweet"
_NOTHING = {
    "retweet": "No tweet retweets another account that the file names.",
    "mention": "No tweet mentions another account. Retweets are not counted.",
    "reply": "No tweet answers another account that the file names.",
    "hashtag": "No tweet has two hashtags.",
}


def build_network(
    study: Study, kind: str, exclude: Collection[str] = (), least: int = 1
) -> Network:
    """One of `KINDS`, with real names. Edges run from the sender, and a weight counts tweets.

    Hashtags that are in fewer than `least` tweets are left out.
    """
    if kind not in KINDS:
        raise InputError(unknown("kind of network", kind, KINDS))
    if kind == "hashtag":
        network = _hashtags(study, least)
    else:
        ties = {"retweet": _retweets, "mention": _mentions, "reply": _replies}[kind]
        network = Network.of_ties(ties(study))
    if unwanted := set(map(_bare, exclude)):
        kept = [_bare(name) not in unwanted for name in network.names]
        network = network.among(np.flatnonzero(kept)).pruned()
    return network


def why_no_edges(study: Study, kind: str) -> str:
    """Why a network is empty."""
    if not study.select("1", tail="LIMIT 1").fetchone():
        return "There are no tweets: check the filters."
    if kind != "hashtag" and not study.select("1", where=_SIGNED, tail="LIMIT 1").fetchone():
        return "The tweets have no authors. If the file names them, give --author-column."
    return _NOTHING[kind]


def replies_are_marked(study: Study) -> bool:
    """Whether the files said which tweets are replies."""
    sql = "SELECT 1 FROM tweets WHERE coalesce(reply_to, reply_to_author) IS NOT NULL LIMIT 1"
    return bool(study.store.value(sql))


def leading_nodes(network: Network, most: int) -> list[Row]:
    """The nodes of highest PageRank, with their measures."""
    measures = network.measures()
    return [
        {"name": network.names[node]} | {k: values[node].item() for k, values in measures.items()}
        for node in np.argsort(-network.pagerank, kind="stable")[:most]
    ]


def _bare(name: str) -> str:
    return name.lstrip("@#＃").casefold()


def _named(ties: Iterable[tuple[str, str | None]]) -> Iterator[tuple[str, str]]:
    return ((source, target) for source, target in ties if target)


def _retweets(study: Study) -> Iterator[tuple[str, str]]:
    target = f"coalesce(t.retweeted_author, {_AUTHOR_OF.format('retweet_of')})"
    where = f"{_SIGNED} AND t.is_retweet"
    return _named(study.select(f"t.author, {target}", where=where, tail="ORDER BY t.n"))


def _mentions(study: Study) -> Iterator[tuple[str, str]]:
    """The mentions in a retweet are the original author's, so they are left out."""
    where = f"{_OWN} AND t.mentions IS NOT NULL"
    for author, names in study.select("t.author, t.mentions", where=where, tail="ORDER BY t.n"):
        spellings: dict[str, str] = {}
        for name in orjson.loads(names):
            spellings.setdefault(name.casefold(), name)
        yield from ((author, name) for name in spellings.values())


def _replies(study: Study) -> Iterator[tuple[str, str]]:
    """Where no file marks replies, a tweet answers the account that it opens with."""
    if replies_are_marked(study):
        target = f"coalesce(t.reply_to_author, {_AUTHOR_OF.format('reply_to')})"
        return _named(study.select(f"t.author, {target}", where=_OWN, tail="ORDER BY t.n"))
    texts = study.select("t.author, t.text", where=_OWN, tail="ORDER BY t.n")
    return _named((author, _addressee(text.lstrip())) for author, text in texts)


def _addressee(text: str) -> str | None:
    first = next(handles.find(text), None) if text.startswith(("@", "＠")) else None
    return first.value if first and first.start == 0 else None


@shared
def hashtags(study: Study) -> Baskets:
    """The loaded baskets, with only their hashtags."""
    return loaded(study).baskets.keep_items(lambda item: item_kind(item) == "hashtag")


def _hashtags(study: Study, least: int) -> Network:
    tags = hashtags(study)
    common = set(compress(tags.vocabulary, tags.counts() >= least))
    tags = tags.keep_items(common.__contains__, tags.sizes() <= MAX_HASHTAGS)
    return Network.of_groups(tags.matrix(), tags.vocabulary)
