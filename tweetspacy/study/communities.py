"""The large communities of a slice's network of accounts, and what their members tweet."""

from typing import NamedTuple

import numpy as np

from tweetspacy.networks.graph import Network
from tweetspacy.store.annotations import count_pending
from tweetspacy.study.baskets import loaded
from tweetspacy.study.blocks import NoData
from tweetspacy.study.columns import Column, numbers, read, weights
from tweetspacy.study.labels import tone
from tweetspacy.study.networks import build_network, hashtags, why_no_edges
from tweetspacy.study.shares import beside, shares
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.telling import telling_terms
from tweetspacy.study.terms import collection_hashtags
from tweetspacy.values.fields import Field, Role

MOST = 8
MIN_NODES = 5
MIN_SHARE = 0.01
"""A community is large if it has this many nodes, and this share of them all."""
NAMED = 4

_MIN_TEXTS = 2


class Communities(NamedTuple):
    """A network, and the numbers of its large communities."""

    kind: str
    network: Network
    large: np.ndarray

    def leaders(self, community: int) -> list[str]:
        """The members of highest PageRank."""
        members = np.flatnonzero(self.network.communities == community)
        best = members[np.argsort(-self.network.pagerank[members], kind="stable")[:NAMED]]
        return [self.network.names[node] for node in best]


def _with_large(study: Study, kind: str, network: Network) -> Communities:
    if not network.size:
        raise NoData(why_no_edges(study, kind))
    sizes = np.bincount(network.communities)
    large = np.flatnonzero(sizes >= max(MIN_NODES, MIN_SHARE * len(network)))[:MOST]
    if not len(large):
        raise NoData(f"The {kind} network has no community of more than {sizes.max():,} nodes.")
    return Communities(kind, network, large)


@shared
def of_accounts(study: Study) -> Communities:
    """Those of the mention network or of the retweet network, whichever has more edges."""
    networks = {kind: build_network(study, kind) for kind in ("mention", "retweet")}
    kind = max(networks, key=lambda kind: networks[kind].size)
    return _with_large(study, kind, networks[kind])


@shared
def of_hashtags(study: Study) -> Communities:
    """Those of the hashtags that meet twice or more, without the collection hashtags."""
    network = build_network(study, "hashtag", _collected(study), _MIN_TEXTS)
    if not (network := network.pruned(_MIN_TEXTS)).size and (hashtags(study).sizes() > 1).any():
        raise NoData("No two hashtags meet in more than one tweet.")
    return _with_large(study, "hashtag", network)


@shared
def community_of(study: Study) -> Column:
    """The large community of each tweet's author, as a field."""
    _, network, large = of_accounts(study)
    members = np.flatnonzero(np.isin(network.communities, large)).tolist()
    own = {network.names[n].casefold(): int(network.communities[n]) for n in members}
    found = read(study, study.fields["author"].sql).mapped(
        lambda author: own.get(author.casefold())
    )
    field = Field("community", int, Role.CATEGORY)
    return Column(field, found.values, found.tweets, found.codes, found.known).only(large.tolist())


@shared
def community_rows(study: Study) -> list[Row]:
    """Each large community's size and leaders, and its members' tweets, hashtags and tone."""
    found, by = of_accounts(study), community_of(study)
    annotated = not count_pending(study.store)
    label = tone(study) if annotated else None
    sizes, rows = np.bincount(found.network.communities), []
    for counted in beside(study, by, label) if label else shares(study, by):
        number = counted["value"]
        row = {"community": number, "accounts": int(sizes[number]), "tweets": counted["tweets"]}
        row["leaders"] = list(map(study.name, found.leaders(number)))
        if annotated:
            row |= _wording(study, by.holding(number), len(found.large))
        rows.append(row | {k: v for k, v in counted.items() if k.startswith(f"{label}_")})
    return rows


def _wording(study: Study, tweets: np.ndarray, tries: int) -> Row:
    """The hashtags in most texts, and the terms that are clearly commoner than elsewhere."""
    tags, collected = hashtags(study), _collected(study)
    worth = (weights(study) * tweets)[numbers(study).searchsorted(loaded(study).tweets)]
    texts = np.bincount(tags.items, worth.repeat(tags.sizes()), len(tags.vocabulary))
    order = np.argsort(-texts, kind="stable")[: NAMED + len(collected)]
    commonest = [tags.vocabulary[code] for code in order if round(texts[code]) >= _MIN_TEXTS]
    terms = telling_terms(study, tweets, top=NAMED, tries=tries)
    return {
        "hashtags": [tag for tag in commonest if tag not in collected][:NAMED],
        "terms": [term.term for term in terms if term.evidence.holds],
    }


def _collected(study: Study) -> list[str]:
    return [row["hashtag"] for row in collection_hashtags(study)]
