"""Place a tweet's stored tokens, entities and sentences in its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter

import orjson

from tweetspacy.export.formats import ENTITY_SPANS, SENTENCE_STARTS, Row
from tweetspacy.store.tokens import Token
from tweetspacy.text.rewriting import Span


def locate(text: str, tokens: Sequence[Token]) -> list[Span]:
    """Where each token is in the text."""
    spans, end = [], 0
    for token in tokens:
        start = text.find(token[0], end)
        start = end if start < 0 else start
        end = start + len(token[0])
        spans.append((start, end))
    return spans


def entities(row: Row, spans: Sequence[Span]) -> list[tuple[int, int, str]] | None:
    """Each entity's first token, the token after its last, and its label. None if unknown."""
    if (listed := row.get(ENTITY_SPANS)) is None:
        return None
    found = [
        (_token_at(start, spans), bisect_left(spans, (end, 0)), label)
        for start, end, label in orjson.loads(listed)
    ]
    return [(first, after, label) for first, after, label in found if first < after]


def sentence_starts(row: Row, spans: Sequence[Span]) -> list[int] | None:
    """The first token of each sentence after the first. None if unknown."""
    if (listed := row.get(SENTENCE_STARTS)) is None:
        return None
    firsts = (_token_at(start, spans) for start in orjson.loads(listed)[1:])
    return [first for first in firsts if 0 < first < len(spans)]


def _token_at(offset: int, spans: Sequence[Span]) -> int:
    """The first token that ends after an offset."""
    return bisect_right(spans, offset, key=itemgetter(1))
