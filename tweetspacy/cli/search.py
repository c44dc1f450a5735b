"""`tweetspacy search`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.cells import cell_len

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, with_filters
from tweetspacy.cli.output import note, print_json, say

if TYPE_CHECKING:
    from tweetspacy.store.search import Context

_QUERY = 'Words, #hashtags, @names, emoji or "a phrase", with OR and NOT.'
_CONTEXT = "Print a line for each match, with this many characters on either side."


@with_filters
def search(
    text: Annotated[str, typer.Argument(help=_QUERY)],
    filters: Any,
    db: Db = DEFAULT_DB,
    limit: Annotated[int, typer.Option(min=0, help="The most tweets to print.")] = 20,
    context: Annotated[int | None, typer.Option(min=1, max=500, help=_CONTEXT)] = None,
    as_json: Json = False,
) -> None:
    """Find tweets, newest first, by what they say or by their normalized form."""
    from tweetspacy.store import open_store
    from tweetspacy.store.search import contexts
    from tweetspacy.store.search import search as search_store

    with open_store(db) as store:
        total, tweets = search_store(store, text, filters, limit)
        if context:
            for found in contexts(store, text, tweets):
                _print_context(found, context, as_json)
    for tweet in [] if context else tweets:
        if as_json:
            print_json(tweet)
        else:
            say("  ".join(filter(None, (tweet["created_at"], tweet["author"], tweet["id"]))))
            say(f"    {tweet['text']}")
    note(f"{total:,} tweets match" + (f"; {limit:,} are shown." if total > limit else "."))


def _print_context(found: "Context", width: int, as_json: bool) -> None:
    left, right = found.left[-width:], found.right[:width]
    if as_json:
        return print_json(found._replace(left=left, right=right)._asdict())
    while cell_len(left) > width:  # An emoji takes two columns.
        left = left[1:]
    say(f"{' ' * (width - cell_len(left))}{left}[{found.match}]{right}")
