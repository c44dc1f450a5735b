"""Export as CoNLL-U."""

import unicodedata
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
            lines = [
                f"{start}{_one_line(cell(value)) if type(value) in (str, list) else value}"
                for name, start in comments.items()
                if (value := row[name]) or value == 0
            ]
            found = map(columns, tokens, _notes(row, tokens), strict=True)
            lines += [f"{n}\t{own}" for n, own in enumerate(found, 1)]
            stream.write(unicodedata.normalize("NFC", "\n".join([*lines, "", ""])).encode())


def _notes(row: Row, tokens: Sequence[Token]) -> list[tuple[str, ...]]:
    """For each token, what its last column says of entities, sentences and spaces."""
    notes: list[tuple[str, ...]] = [()] * len(tokens)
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
