"""The field of `doc.sents`, whichever component set them."""

from dataclasses import replace

from spacy.attrs import IDX, SENT_START

from tweetspacy.components.base.batch import Batch
from tweetspacy.values.contributions import Contribution, Rows
from tweetspacy.values.fields import Field, Role

FIELD = Field(
    "sentence_starts",
    str,
    Role.TEXT,
    "Where each sentence starts, in characters, as a JSON array",
    detail_of="text",
)


def contribution(owner: str) -> Contribution:
    return Contribution(from_batch=_rows, fields=[replace(FIELD, owner=owner)], unstored=_sentences)


def _starts(batch: Batch) -> list[list[int]]:
    flags, places = batch.read(SENT_START, IDX).T
    starts = ((flags == 1) | (places == 0)).nonzero()[0]
    return list(map(list, batch.group(starts, places[starts].tolist())))


def _rows(batch: Batch) -> Rows:
    return Rows({FIELD.name: _starts(batch)})


def _sentences(batch: Batch) -> dict[str, list[list[str]]]:
    return {
        "sentences": [
            [text[start:end].strip() for start, end in zip(own, [*own[1:], None], strict=False)]
            for text, own in zip(batch.texts, _starts(batch), strict=True)
        ]
    }
