"""The sections on accounts and sites, and on the networks of accounts and of hashtags.

Under `--no-examples` they name no account, unless by its pseudonym.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tweetspacy.report import comparing
from tweetspacy.report.comparing import SHARES
from tweetspacy.report.wording import percent, plural, quoted
from tweetspacy.store.annotations import count_pending
from tweetspacy.study import communities
from tweetspacy.study.actors import TOP, concentration
from tweetspacy.study.actors import actors as actors_of
from tweetspacy.study.blocks import Block, Chart, NoData, Node, Section, Table
from tweetspacy.study.columns import weights
from tweetspacy.study.findings import MIN_TEXTS, Evidence, Finding
from tweetspacy.study.labels import tone
from tweetspacy.study.shares import shares
from tweetspacy.study.study import Row, Study

MAX_BARS = 12
MAX_NODES = 130
MAX_LINKS = 350


class _Words(NamedTuple):
    title: str
    counted: str
    link: str
    member: str


_WORDS = {
    "authors": _Words("The busiest authors", "tweet", "are by", "author"),
    "mentioned": _Words("The most mentioned accounts", "mention", "are of", "account"),
    "retweeted": _Words("The most retweeted accounts", "retweet", "are of", "account"),
    "domains": _Words("The most linked sites", "link", "go to", "site"),
}


def actors(study: Study) -> Section:
    """The top authors, accounts and sites, and how concentrated each kind is."""
    rows = [row for row in concentration(study) if row["total"] >= MIN_TEXTS]
    if not rows:
        raise NoData(f"There are under {MIN_TEXTS} each of signed tweets, mentions and links.")
    blocks: list[Block] = []
    for kind in (row["kind"] for row in rows if row["kind"] == "domains" or _names(study)):
        top = [row for row in shares(study, actors_of(study, kind)) if row["tweets"] > 1]
        if top := [{k: row[k] for k in ("value", "tweets", "share")} for row in top[:MAX_BARS]]:
            note = "Links that the file gives only as t.co are left out." * (kind == "domains")
            chart = Chart(
                _WORDS[kind].title, top, "value", "tweets", percent=SHARES, note=note, width="half"
            )
            blocks.append(chart)
    note = (
        "How many accounts or sites make half of the tweets, mentions, retweets or links, and the "
        "top ones' share. Gini is 0 when all have as many, and near 1 when one has them all."
    )
    blocks.append(Table("Concentration", rows, percent=("top_10", "top_1_percent"), note=note))
    return Section("Accounts and sites", blocks, [_concentrated(study, row) for row in rows])


def _names(study: Study) -> bool:
    return bool(study.options.examples or study.options.pseudonyms)


def _concentrated(study: Study, row: Row) -> Finding:
    kind, found = row["kind"], actors_of(study, row["kind"])
    _, counted, link, member = _WORDS[kind]
    if row["distinct"] == 1:
        claim = f"All the {counted}s {link} one {member}."
    elif row["distinct"] == row["total"]:
        claim = f"No two {counted}s {link} the same {member}."
    else:
        few = f"{row['make_half']:,} of {row['distinct']:,} {member}s"
        claim = f"At least half of the {counted}s {link} {few}"
        top = f", and {percent(row['top_10'])} {link} the top {TOP}"
        claim += f"{top if row['make_half'] > TOP else ''}."
    first, *second = shares(study, found)[:2]
    if second and first["tweets"] > second[0]["tweets"] and (kind == "domains" or _names(study)):
        claim += f" {quoted(first['value'])} has most: {percent(first['tweets'] / row['total'])}."
    texts = round(weights(study)[np.unique(found.tweets)].sum())
    return Finding(claim, base=plural(row["total"], counted), evidence=Evidence(texts))


def network(study: Study) -> Section:
    """The core of the network of accounts, and what its large communities tweet."""
    found, rows = communities.of_accounts(study), communities.community_rows(study)
    graph, verb = found.network, f"{found.kind}s"
    if _names(study):
        names = list(map(study.name, graph.names))
        keys = {row["community"]: f"{row['community']}: {row['leaders'][0]}" for row in rows}
    else:
        names = [f"account {rank + 1}" for rank in np.argsort(-graph.pagerank).argsort()]
        keys = {row["community"]: f"number {row['community']}" for row in rows}
        rows = [{key: value for key, value in row.items() if key != "leaders"} for row in rows]
    label = None if count_pending(study.store) else tone(study)
    held = percent(sum(row["accounts"] for row in rows) / len(graph))
    note = (
        f"These hold {held} of the accounts. Tweets, hashtags and terms are their members' own. "
        "Leaders have the highest PageRank, and the terms are clearly commoner than elsewhere."
    )
    percents = [key for key in rows[0] if key.startswith(f"{label}_")]
    blocks: list[Block] = [
        _drawn(found, names, keys, f"A line joins two accounts if one {verb} the other."),
        Table("The largest communities", rows, percent=percents, note=note),
    ]
    by = communities.community_of(study).mapped(keys.get)
    findings = [comparing.difference(study, label, by)] if label and len(rows) > 1 else []
    return Section(f"Who {verb} whom", blocks, findings)


def hashtag_network(study: Study) -> Section:
    """The core of the network of hashtags that are used together."""
    study.require_annotated()
    found = communities.of_hashtags(study)
    keys = {number: " ".join(found.leaders(number)[:2]) for number in found.large.tolist()}
    about = "A line joins two hashtags that meet in two tweets or more."
    return Section("Hashtags that go together", [_drawn(found, found.network.names, keys, about)])


def _drawn(
    found: communities.Communities, names: Sequence[str], keys: dict[int, str], about: str
) -> Chart:
    from tweetspacy.networks.drawing import backbone, core, layout

    kind, graph, large = found
    chosen = core(graph, large, MAX_NODES)
    shown, groups = backbone(graph.among(chosen), MAX_LINKS), graph.communities[chosen]
    places = layout(shown, groups).round(3).tolist()
    nodes = [
        Node(names[node], x, y, float(graph.pagerank[node]), keys[group])
        for node, (x, y), group in zip(chosen.tolist(), places, groups.tolist(), strict=True)
    ]
    links = [
        {"source": nodes[source].name, "target": nodes[target].name, "tweets": weight}
        for source, target, weight in shown.edges()
    ]
    note = (
        f"{about} Of {plural(len(graph), 'node')} and {plural(graph.size, 'edge')}, these are the "
        f"{len(nodes)} most connected in the largest communities. Area shows PageRank. "
        f"`tweetspacy network --kind {kind}` writes the whole network for Gephi."
    )
    return Chart(
        f"The core of the {kind} network", links, "source", "target", kind="network",
        value="tweets", nodes=nodes, directed=False, note=note,
    )  # fmt: skip
