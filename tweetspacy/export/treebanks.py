"""Exports with the tokens of each tweet."""

import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import IO, Any

from tweetspacy.export.tables import Table
from tweetspacy.records import EMOTIONS, EMOTIONS_KEY
from tweetspacy.store.tokens import CACHED_TOKENS, Token

_ATTRS = ["ORTH", "NORM", "LEMMA", "POS", "TAG"]
_pack = struct.Struct(f"{len(_ATTRS)}Q").pack


def write_conllu(table: Table, stream: IO[bytes]) -> None:
    """A sentence a tweet. A corrected word has `Norm=` in its last column."""
    fields = lru_cache(CACHED_TOKENS)(_conllu_fields)
    for row in table.rows:
        if tokens := row["tokens"]:
            lines = [f"# sent_id = {_one_line(row['id'])}", f"# text = {_one_line(row['text'])}"]
            spaced = map(bool, [*_gaps(row["text"], tokens)[1:-1], " "])
            lines += (f"{n}\t{rest}" for n, rest in enumerate(map(fields, tokens, spaced), 1))
            stream.write("\n".join([*lines, "", ""]).encode())


def _conllu_fields(token: Token, spaced: bool) -> str:
    text, norm, lemma, pos, tag = token
    misc = [] if norm.lower() == text.lower() else ["Norm=" + norm.replace("|", r"\p")]
    if not spaced:
        misc.append("SpaceAfter=No")
    fields = (text, lemma, pos, tag, *[None] * 4, "|".join(misc))
    return "\t".join(_one_line(field) or "_" if field else "_" for field in fields)


def write_spacy(table: Table, stream: IO[bytes]) -> None:
    """A `DocBin`, with each tweet's id and emotions as user data."""
    import numpy as np
    from spacy.strings import get_string_id
    from spacy.tokens import DocBin
    from srsly.msgpack import Packer

    docs = DocBin(attrs=_ATTRS, store_user_data=True)
    packer = Packer(use_bin_type=True)  # Making one reads every package's entry points.

    @lru_cache(CACHED_TOKENS)
    def hashes(token: Token) -> bytes:
        texts = [value or "" for value in token]
        docs.strings.update(texts)
        return _pack(*map(get_string_id, texts))

    # The bin's lists are filled here, since making each Doc and adding it takes far longer.
    for row in table.rows:
        spelt = list(_with_whitespace(row["text"], row["tokens"]))
        values = np.frombuffer(b"".join([hashes(token) for token, _ in spelt]), np.uint64)
        data: dict[Any, Any] = {"id": row["id"]}
        if row["anger"] is not None:
            data[EMOTIONS_KEY] = {name: row[name] for name in EMOTIONS}
        docs.tokens.append(values.reshape(-1, len(_ATTRS)))
        docs.spaces.append(np.array([space for _, space in spelt], bool).reshape(-1, 1))
        docs.flags.append({"has_unknown_spaces": False})
        docs.cats.append({} if row["informative"] is None else {"INFORMATIVE": row["informative"]})
        docs.span_groups.append(b"")
        docs.user_data.append(packer.pack(data))
    stream.write(docs.to_bytes())


def _with_whitespace(text: str, tokens: Sequence[Token]) -> Iterator[tuple[Token, bool]]:
    """The tokens as spaCy has them, each with whether it owns a space."""
    for token, gap in zip([None, *tokens], _gaps(text, tokens), strict=True):
        if token:
            yield token, gap.startswith(" ")
            gap = gap.removeprefix(" ")
        if gap:
            yield (gap, gap, None, None, None), False


def _gaps(text: str, tokens: Sequence[Token]) -> list[str]:
    """The text before each token, and after the last."""
    gaps, end = [], 0
    for token in tokens:
        if (start := text.find(token[0], end)) < 0:
            start = end
        gaps.append(text[end:start])
        end = start + len(token[0])
    return [*gaps, text[end:]]


def _one_line(text: str) -> str:
    return " ".join(text.split())
