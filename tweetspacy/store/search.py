"""Full-text search in which every character means itself.

The text indexes know only runs of letters and digits. They narrow a search down, and a regular
expression then checks for whatever else a term holds, such as `#`, `@` or an emoji.
"""

import re
from dataclasses import replace
from typing import Any

from tweetspacy.errors import InputError
from tweetspacy.store.database import Store
from tweetspacy.store.filters import EVERYTHING, TWEETS, Filter

MAX_TERMS = 100

_TERM = re.compile(r'(?<!\S)["“]([^"“”]+)["”](?!\S)|(\S+)')
_RUN = re.compile(r"[^\W_]+")
# Scripts written without spaces, in which the index cannot find where a word starts.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]")
_SPELLINGS = {"'": "['’]", "’": "['’]", " ": r"\s+", "\ufe0f": "\ufe0f?", "#": "[#＃]"}


def search(
    store: Store, text: str, filters: Filter = EVERYTHING, limit: int = 20
) -> tuple[int, list[dict[str, Any]]]:
    """How many tweets hold every word and "quoted phrase" of `text`, and the newest of them."""
    query = f"{text} {filters.search}" if filters.search else text
    where, parameters = replace(filters, search=query).condition(store)
    hits = store.db.execute(f"SELECT t.created_at, t.n FROM {TWEETS} WHERE {where}", parameters)
    newest = sorted(((created or "", n) for created, n in hits), reverse=True)
    sql = "SELECT id, created_at, author, lang, country, text FROM tweets WHERE n = ?"
    return len(newest), [store.rows(sql, [n])[0] for _, n in newest[:limit]]


def search_condition(query: str) -> tuple[str, list[str]]:
    """An SQL condition over `TWEETS` for a search, and its parameters."""
    printable = re.sub("[\x00\ud800-\udfff]", " ", query)
    terms = [" ".join((phrase or word).split()) for phrase, word in _TERM.findall(printable)]
    terms = [term for term in terms if term]
    if not 0 < len(terms) <= MAX_TERMS:
        raise InputError(f"A search needs from 1 to {MAX_TERMS} words, not {len(terms)}.")
    tests = [_term_condition(term) for term in terms]
    return " AND ".join(sql for sql, _ in tests), [value for _, values in tests for value in values]


def _term_condition(term: str) -> tuple[str, list[str]]:
    pattern = "".join(_SPELLINGS.get(char, re.escape(char)) for char in term)
    runs = _RUN.findall(term)
    if not runs or _UNSPACED.search(term):
        # instr() is far quicker than a regular expression, so let it go first.
        sure = next((c for c in term if c not in _SPELLINGS and c.lower() == c.upper()), "")
        return "(instr(t.text, ?) AND t.text REGEXP ?)", [sure, f"(?i){pattern}"]
    before = r"(?<![^\W_])" if term[0].isalnum() else ""
    after = r"(?!\w)" if term[0] in "#@" else r"(?![^\W_])" if term[-1].isalnum() else ""
    pattern = f"(?i){before}{pattern}{after}"
    phrase = '"' + term.replace('"', '""') + '"'
    sql = """t.n IN (
        SELECT rowid FROM tweets_fts WHERE tweets_fts MATCH ?
        UNION ALL SELECT rowid FROM annotations_fts WHERE annotations_fts MATCH ?
        UNION ALL SELECT n FROM tweets
        WHERE n > (SELECT value FROM state WHERE key = 'indexed') AND text REGEXP ?)"""
    if " ".join(runs) == term:
        return sql, [phrase, phrase, pattern]
    sql += " AND (t.text REGEXP ? OR a.normalized REGEXP ?)"
    return sql, [phrase, phrase, pattern, pattern, pattern]
