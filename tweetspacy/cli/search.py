"""`tweetspacy search`."""

from typing import Annotated, Any

import typer

from tweetspacy.cli.options import DEFAULT_DB, Db, Json, with_filters
from tweetspacy.cli.output import note, print_json, say


@with_filters
def search(
    text: Annotated[str, typer.Argument(help='Words, #hashtags, @names, emoji or "a phrase".')],
    filters: Any,
    db: Db = DEFAULT_DB,
    limit: Annotated[int, typer.Option(min=0, help="The most tweets to print.")] = 20,
    as_json: Json = False,
) -> None:
    """Find tweets, newest first, by what they say or by their normalized form."""
    from tweetspacy.store import open_store
    from tweetspacy.store.search import search as search_store

    with open_store(db) as store:
        total, tweets = search_store(store, text, filters, limit)
    for tweet in tweets:
        if as_json:
            print_json(tweet)
        else:
            say("  ".join(filter(None, (tweet["created_at"], tweet["author"], tweet["id"]))))
            say(f"    {tweet['text']}")
    note(f"{total:,} tweets match" + (f"; {limit:,} are shown." if total > limit else "."))
