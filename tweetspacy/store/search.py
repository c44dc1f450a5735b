"""Find tweets by what they say, and show a term in its contexts."""

import heapq
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import regex

from tweetspacy.store.conditions import joined
from tweetspacy.store.database import Store
from tweetspacy.store.filters import EVERYTHING, TWEETS, Filter
from tweetspacy.store.queries import parse_query, term_pattern


class Context(NamedTuple):
    """One occurrence of a search term, with the text on either side."""

    id: str
    left: str
    match: str
    right: str


def search(
    store: Store, text: str, filters: Filter = EVERYTHING, limit: int = 20
) -> tuple[int, list[dict[str, Any]]]:
    """How many tweets match a query, and the newest of them."""
    slices = (filters, Filter(search=text))
    where, parameters = joined("AND", (part.condition(store) for part in slices))
    sql = f"SELECT coalesce(t.created_at, ''), t.n FROM {TWEETS} WHERE {where}"
    hits = store.db.execute(sql, parameters).fetchall()
    sql = "SELECT id, created_at, author, lang, country, text FROM tweets WHERE n = ?"
    return len(hits), [store.rows(sql, [n])[0] for _, n in heapq.nlargest(limit, hits)]


def contexts(store: Store, text: str, tweets: Iterable[dict[str, Any]]) -> Iterator[Context]:
    """Each occurrence of the query's terms in tweets that `search` gave.

    A tweet that was found by its normalized form is shown in that form.
    """
    terms = [term.text for terms in parse_query(text) for term in terms if term.wanted]
    pattern = regex.compile("|".join(term_pattern(_unaccented(term)) for term in terms) or "^")
    sql = "SELECT normalized FROM tweets LEFT JOIN annotations ON tweet = n WHERE id = ?"
    for tweet in tweets:
        forms = (tweet["text"], store.value(sql, [tweet["id"]]) or "")
        lines = [" ".join(form.split()) for form in forms]
        line = next((line for line in lines if pattern.search(_unaccented(line))), lines[0])
        spans = [found.span() for found in pattern.finditer(_unaccented(line))]
        for start, end in spans or [(0, 0)]:
            yield Context(tweet["id"], line[:start], line[start:end], line[end:])


def _unaccented(text: str) -> str:
    """The text as the index reads its Latin letters, at the same length."""
    return regex.sub(r"\p{Latin}", lambda found: unicodedata.normalize("NFD", found[0])[0], text)
