"""Exports with the tokens of each tweet."""

from collections.abc import Iterator
from typing import IO, Any

from tweetspacy.export.tables import Table
from tweetspacy.records import EMOTIONS

_EMOTIONS_KEY: Any = ("._.", "emotions", None, None)  # Where spaCy keeps `doc._.emotions`.

Token = list[Any]
"""Text, norm, lemma, part of speech and tag."""


def write_conllu(table: Table, stream: IO[bytes]) -> None:
    """A sentence a tweet. A corrected word has `Norm=` in its last column."""
    for row in table.rows:
        if not row["tokens"]:
            continue
        lines = [f"# sent_id = {_one_line(row['id'])}", f"# text = {_one_line(row['text'])}"]
        for number, ((text, norm, lemma, pos, tag), gap) in enumerate(_with_gaps(row), 1):
            misc = [] if norm.lower() == text.lower() else ["Norm=" + norm.replace("|", r"\p")]
            if not gap and number < len(row["tokens"]):
                misc.append("SpaceAfter=No")
            fields = (str(number), text, lemma, pos, tag, *[None] * 4, "|".join(misc))
            lines.append("\t".join(_one_line(field or "") or "_" for field in fields))
        stream.write("\n".join([*lines, "", ""]).encode())


def write_spacy(table: Table, stream: IO[bytes]) -> None:
    """A `DocBin`, with each tweet's id and emotions as user data."""
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    vocab = Vocab()
    docs = DocBin(attrs=["ORTH", "NORM", "LEMMA", "POS", "TAG"], store_user_data=True)
    for row in table.rows:
        tokens, spaces = [], []
        lead = (
            row["text"][: row["text"].find(row["tokens"][0][0])] if row["tokens"] else row["text"]
        )
        for token, gap in [(None, lead), *_with_gaps(row)]:
            if token:
                tokens.append(token)
                spaces.append(gap.startswith(" "))
                gap = gap.removeprefix(" ")
            if gap:
                tokens.append([gap, gap, None, None, None])
                spaces.append(False)
        words, norms, lemmas, pos, tags = ([t[i] or "" for t in tokens] for i in range(5))
        doc = Doc(vocab, words, spaces, lemmas=lemmas, pos=pos, tags=tags)
        doc.from_array(["NORM"], _hashes(vocab, norms))
        doc.user_data["id"] = row["id"]
        if row["anger"] is not None:
            doc.user_data[_EMOTIONS_KEY] = {name: row[name] for name in EMOTIONS}
        if row["informative"] is not None:
            doc.cats["INFORMATIVE"] = row["informative"]
        docs.add(doc)
    stream.write(docs.to_bytes())


def _hashes(vocab: Any, strings: list[str]) -> Any:
    import numpy as np

    return np.array([vocab.strings.add(string) for string in strings], dtype=np.uint64)


def _with_gaps(row: dict[str, Any]) -> Iterator[tuple[Token, str]]:
    """Each token, and the text between it and the next."""
    text, tokens, end = row["text"], row["tokens"], 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        end = max(text.find(token[0], end), end) + len(token[0])
        yield token, text[end : max(text.find(following[0], end), end) if following else None]


def _one_line(text: str) -> str:
    return " ".join(text.split())
