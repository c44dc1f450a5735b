"""`tweetspacy fields`."""

from collections import defaultdict

from tweetspacy.cli.options import DEFAULT_DB, Db, Json
from tweetspacy.cli.output import print_json, print_table

_OWNERS = {"reader": "the reader", "input": "your own columns"}


def fields(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """List the fields that --where, --by, stats and export can use."""
    from tweetspacy.store import catalogue, open_store

    with open_store(db) as store:
        found = [stored.field for stored in catalogue(store).values()]
    rows = [
        {"name": f.name, "type": f.type.__name__, "role": f.role, "from": f.owner, "about": f.about}
        for f in found
    ]
    if as_json:
        print_json([row | {"values": f.values} for row, f in zip(rows, found, strict=True)])
        return
    by_owner = defaultdict(list)
    for row in rows:
        by_owner[row.pop("from")].append(row)
    for owner, own in by_owner.items():
        print_table(f"From {_OWNERS.get(owner, owner)}", own)
