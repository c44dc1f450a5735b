"""Search queries: words and phrases, with OR and NOT. Every other character means itself.

The text indexes know only runs of letters and digits. They narrow a search down, and a regular
expression then checks for whatever else a term holds, such as `#`, an emoji or a vowel sign.
"""

import re
from typing import NamedTuple

from tweetspacy.errors import InputError
from tweetspacy.store.conditions import Sql, joined

MAX_TERMS = 100

_TERM = re.compile(r'(?<!\S)["“]([^"“”]+)["”](?!\S)|(\S+)')
_RUN = re.compile(r"[^\W_]+")
# Scripts without spaces, and Arabic, whose optional vowels cut a word up in the index.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]")
_ARABIC_LETTER = re.compile("[\u0621-\u063f\u0641-\u064a]")
_ARABIC_VOWELS = "[\u0640\u064b-\u0652\u0670]*"
_LAST_CYRILLIC = "\u052f"
"""Up to here, the index ends a word where a reader does."""
_SPELLINGS = {"'": "['’]", "’": "['’]", "\ufe0f": "\ufe0f?", "#": "[#＃]"}
# Arabic letters that are typed for one another, and the particles that are joined to a word.
_SPELLINGS |= {letter: f"[{alike}]" for alike in ("اأإآ", "هة", "يى") for letter in alike}
_ARABIC_ARTICLE = re.compile(r"(?<!\S)ال(?=\w{3})(?!لهم)")
_ARABIC_PARTICLES = "(?:[وف]_)?(?:(?:[بك]_)?(?:ا_ل_)?|(?:ل_){1,2})".replace("_", _ARABIC_VOWELS)
# For the `regex` module, whose \w has vowel signs, and also the marks that build emoji.
_LETTER = "[^\\W_\ufe0f\u20e3\u200d]"


class Term(NamedTuple):
    """A word or a phrase."""

    text: str
    wanted: bool = True
    """False after NOT."""


Query = list[list[Term]]
"""A tweet must meet one term of every list."""


def parse_query(text: str) -> Query:
    """`a b OR c NOT d` wants a, and b or c, and no d. An operator with no term is a word."""
    printable = re.sub("[\x00\ud800-\udfff]", " ", text)
    parts = [part for part in _TERM.findall(printable) if "".join(part).strip()]
    if not 0 < len(parts) <= MAX_TERMS:
        raise InputError(f"A search needs from 1 to {MAX_TERMS} words, not {len(parts)}.")
    query: Query = []
    joiner, wanted = "", True
    for place, (phrase, word) in enumerate(parts, 1):
        may_operate = wanted and place < len(parts)
        if may_operate and word == "NOT":
            wanted = False
        elif may_operate and word in ("AND", "OR") and query and not joiner:
            joiner = word
        else:
            if joiner != "OR":
                query.append([])
            query[-1].append(Term(" ".join((phrase or word).split()), wanted))
            joiner, wanted = "", True
    return query


def query_condition(query: Query) -> Sql:
    """A query as a condition over `TWEETS`."""
    return joined("AND", (joined("OR", map(_signed, terms)) for terms in query))


def term_pattern(term: str) -> str:
    """A pattern for the `regex` module that finds a term as a whole, in any letter case."""
    if _ARABIC_LETTER.search(term):
        term = _ARABIC_ARTICLE.sub("", re.sub(_ARABIC_VOWELS, "", term))
    pattern = r"\s+".join(map(_word_pattern, term.split(" ")))
    if _UNSPACED.search(term) or not _RUN.search(term):
        return f"(?i:{pattern})"
    before = f"(?<!{_LETTER})" if term[0].isalnum() else ""
    after = f"(?!_|{_LETTER})" if term[0] in "#@" else f"(?!(?<={_LETTER}){_LETTER})"
    return f"(?i:{before}{pattern}{after})"


def _word_pattern(word: str) -> str:
    """A short Arabic word takes no particles, which would too often spell another word."""
    letters = (
        _SPELLINGS.get(char, re.escape(char)) + _ARABIC_VOWELS * bool(_ARABIC_LETTER.match(char))
        for char in word
    )
    takes_particles = len(word) > 2 and _ARABIC_LETTER.match(word)
    return _ARABIC_PARTICLES * bool(takes_particles) + "".join(letters)


def _signed(term: Term) -> Sql:
    test = _term_condition(term.text)
    return test if term.wanted else Sql(f"NOT coalesce({test.text}, 0)", test.parameters)


def _term_condition(term: str) -> Sql:
    pattern, runs = term_pattern(term), _RUN.findall(term)
    if not runs or _UNSPACED.search(term) or _ARABIC_LETTER.search(term):
        # instr() is far quicker than a regular expression, so let it go first.
        optional = {*_SPELLINGS, " ", "ل"}
        caseless = (c for c in term if c not in optional and c.lower() == c.upper())
        sure = next((c for c in caseless if not re.fullmatch(_ARABIC_VOWELS, c)), "")
        return Sql("instr(t.text, ?) AND t.text REGEXP ?", [sure, pattern])
    phrase = '"' + term.replace('"', '""') + '"'
    sql = """t.n IN (
        SELECT rowid FROM tweets_fts WHERE tweets_fts MATCH ?
        UNION ALL SELECT rowid FROM annotations_fts WHERE annotations_fts MATCH ?
        UNION ALL SELECT n FROM tweets
        WHERE n > (SELECT value FROM state WHERE key = 'indexed') AND text REGEXP ?)"""
    if " ".join(runs) == term and max(term) <= _LAST_CYRILLIC:
        return Sql(sql, [phrase, phrase, pattern])
    sql += " AND (t.text REGEXP ? OR a.normalized REGEXP ?)"
    return Sql(sql, [phrase, phrase, pattern, pattern, pattern])
