"""The languages of a store, and which of them have words and scores."""

from collections import Counter
from typing import NamedTuple

import orjson

from tweetspacy.store.database import Store
from tweetspacy.store.fields import TWEETS, catalogue
from tweetspacy.store.filters import EVERYTHING, Filter
from tweetspacy.values.fields import Role
from tweetspacy.values.records import NO_LANGUAGE


class CorpusLanguage(NamedTuple):
    """A language's numbers of tweets."""

    code: str
    tweets: int
    with_words: int
    scored: dict[str, int]
    """For each of the components' fields that it has, the tweets with a value."""


def label_counts(store: Store) -> Counter[str | None]:
    """How many tweets have each value of `lang`."""
    return Counter(dict(store.db.execute("SELECT lang, count(*) FROM tweets GROUP BY lang")))


def language_sql(store: Store) -> str:
    """An expression over `TWEETS` for the language that a tweet was annotated as."""
    code = orjson.loads(store.get_state("routes") or "{}").get("largest") or _pipeline_lang(store)
    unlabelled = ", ".join(f"'{label}'" for label in NO_LANGUAGE if label)
    known = code if code.isalpha() and code != "xx" else "und"
    return f"iif(t.lang IS NULL OR t.lang IN ({unlabelled}), '{known}', t.lang)"


def corpus_languages(store: Store, filters: Filter = EVERYTHING) -> list[CorpusLanguage]:
    """The languages of a slice, largest first."""
    fields = {
        name: own.sql
        for name, own in catalogue(store).items()
        if own.is_result and own.field.owner != "tokenizer" and own.field.role is not Role.TEXT
    }
    where, parameters = filters.condition(store)
    counts = "".join(f", count({sql})" for sql in fields.values())
    rows = store.db.execute(
        f"SELECT {language_sql(store)}, count(*), total(a.in_language){counts} FROM {TWEETS} "
        f"WHERE {where} GROUP BY 1 ORDER BY 2 DESC, 1",
        parameters,
    )
    return [
        CorpusLanguage(
            code, tweets, int(words), {k: n for k, n in zip(fields, scored, strict=True) if n}
        )
        for code, tweets, words, *scored in rows
    ]


def _pipeline_lang(store: Store) -> str:
    """The language of the stored config, for a store that was annotated without routes."""
    from confection import Config

    config = Config().from_str(store.get_state("config") or "", interpolate=False)
    return str(config.get("nlp", {}).get("lang", "und"))
