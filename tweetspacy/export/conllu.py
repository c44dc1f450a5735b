"""Export as CoNLL-U."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import IO

from tweetspacy.export.formats import ENTITY_SPANS, SENTENCE_STARTS, TOKENS, Row, Table
from tweetspacy.export.tables import cell
from tweetspacy.export.tokens import entities, locate, sentence_starts
from tweetspacy.store.tokens import CACHED_TOKENS, Token

_RESERVED = ("sent_id", "text", "newdoc", "newpar", "global.")
"""How the comments start that CoNLL-U gives a meaning to."""


def write_conllu(table: Table, stream: IO[bytes]) -> None:
    """A block a tweet, in NFC, with its fields as comments."""
    columns = lru_cache(CACHED_TOKENS)(_columns)
    comments = {"id": "# sent_id = ", "text": "# text = "}
    for name in table.columns:
        if name not in (*comments, ENTITY_SPANS, SENTENCE_STARTS):
            key = _one_line(name).replace("=", "_")
            comments[name] = f"# {'input_' * key.startswith(_RESERVED)}{key} = "
    for row in table.rows:
        if tokens := row[TOKENS]:
            known = ((start, row[name]) for name, start in comments.items())
            lines = [start + _one_line(str(cell(v))) for start, v in known if v not in _NOTHING]
            notes = _notes(row, tokens)
            lines += (f"{n + 1}\t{columns(token, notes[n])}" for n, token in enumerate(tokens))
            stream.write(unicodedata.normalize("NFC", "\n".join([*lines, "", ""])).encode())


_NOTHING: tuple[object, ...] = (None, "", [])


def _notes(row: Row, tokens: Sequence[Token]) -> dict[int, tuple[str, ...]]:
    """Token -> what its last column says of entities, sentences and spaces."""
    notes: dict[int, tuple[str, ...]] = defaultdict(tuple)
    spans = locate(row["text"], tokens)
    for first, after, label in entities(row, spans) or ():
        for n in range(first, after):
            notes[n] += (f"NE={'B' if n == first else 'I'}-{_one_line(label)}",)
    for n in sentence_starts(row, spans) or ():
        notes[n] += ("SentStart=Yes",)
    for n, ((_, end), (start, _)) in enumerate(pairwise(spans)):
        if end == start:
            notes[n] += ("SpaceAfter=No",)
    return notes


def _columns(token: Token, notes: tuple[str, ...]) -> str:
    text, norm, lemma, pos, tag = token
    misc = () if norm.lower() == text.lower() else ("Norm=" + norm.replace("|", r"\p"),)
    values = (text, lemma, pos, tag, *[None] * 4, "|".join(misc + notes))
    return "\t".join(_one_line(value or "") or "_" for value in values)


def _one_line(text: str) -> str:
    return " ".join(text.split())
