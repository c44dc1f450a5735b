"""`tweetspacy network`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, with_filters
from tweetspacy.cli.output import note, print_json, print_table, say, working
from tweetspacy.cli.privacy import with_pseudonyms
from tweetspacy.errors import InputError

if TYPE_CHECKING:
    from tweetspacy.store import Filter
    from tweetspacy.text.pseudonyms import Pseudonyms

_ROWS = 10


@with_filters
@with_pseudonyms
def network(
    filters: "Filter",
    pseudonyms: "Pseudonyms | None",
    kind: Annotated[str, typer.Option(help="retweet, mention, reply or hashtag.")] = "mention",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .gexf, .graphml or .csv file.")
    ] = None,
    nodes: Annotated[
        Path | None, typer.Option(help="A .csv file for the nodes and their measures.")
    ] = None,
    min_weight: Annotated[int, typer.Option(min=1, help="Leave out lighter edges.")] = 1,
    exclude: Annotated[
        list[str] | None, typer.Option(help="Accounts or hashtags to leave out.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Build a network of accounts or hashtags, for Gephi."""
    from tweetspacy.mining.settings import split_items
    from tweetspacy.networks.files import write_nodes, writer_for
    from tweetspacy.store import open_store
    from tweetspacy.store.outputs import replacing
    from tweetspacy.study import Study, networks

    files = {output: writer_for(output)} if output else {}
    if nodes:
        if nodes.suffix.lower() != ".csv" or (output and nodes.resolve() == output.resolve()):
            raise InputError(f"--nodes takes a .csv file of its own, not {nodes}.")
        files[nodes] = write_nodes
    with open_store(db) as store, working("Building the network"), ExitStack() as stack:
        streams = {path: stack.enter_context(replacing(store, path)) for path in files}
        study = Study(store, filters)
        whole = networks.build_network(study, kind, split_items(exclude or ()))
        if not whole.size:
            raise InputError(f"The {kind} network is empty. {networks.why_no_edges(study, kind)}")
        graph = whole.pruned(min_weight)
        if not graph.size:
            heaviest = whole.weights.max()
            raise InputError(f"No edge has a weight of {min_weight}. The heaviest has {heaviest}.")
        if kind == "reply" and not networks.replies_are_marked(study):
            note("No file marks replies, so a tweet answers the account that it opens with.")
        if pseudonyms and kind != "hashtag":
            graph = graph.renamed(pseudonyms.of)
        for path, write in files.items():
            write(graph, streams[path])
    sizes = {"nodes": len(graph), "edges": graph.size, "communities": int(graph.communities.max())}
    leading = networks.leading_nodes(graph, _ROWS)
    if as_json:
        return print_json({"kind": kind, **sizes, "top": leading, "output": output})
    print_table(f"The {kind} network", [sizes])
    print_table("Highest PageRank", leading)
    for path in files:
        say(f"Wrote {path}.")
