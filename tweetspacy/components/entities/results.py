"""The fields and basket items of `doc.ents`, whichever component set them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.caches import Memo
from tweetspacy.components.base.fragments import name_parts
from tweetspacy.components.entities.names import standard_name
from tweetspacy.values.contributions import Contribution, Mark, Rows
from tweetspacy.values.fields import Field, Role
from tweetspacy.values.items import NAME

FIELDS = (
    Field("entities", str, Role.SET, "The people, places and organizations that it names"),
    Field(
        "entity_spans",
        str,
        Role.TEXT,
        "Each entity's start and end in characters, and its label, as a JSON array",
        detail_of="entities",
    ),
)
_AMOUNTS = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}
"""The labels that spaCy's recognizers give to what is not a name."""

_names = Memo(standard_name)


def contribution(owner: str) -> Contribution:
    """A name is one item, such as `name:new york`, in place of its words.

    The label is no part of it, since one name often gets several.
    """
    fields = [replace(field, owner=owner) for field in FIELDS]
    return Contribution(from_batch=_rows, fields=fields, explain=_marks)


def _rows(batch: Batch) -> Rows:
    spans = batch.entities()
    starts, ends = batch.characters(spans)
    places = list(map(list, zip(starts, ends, spans.labels, strict=True)))
    is_name = np.array([label not in _AMOUNTS for label in spans.labels], bool)
    named = spans.select(is_name & ~np.isin(spans.starts, name_parts(batch)))
    texts = batch.span_texts(named)
    names = list(map(_names.__getitem__, texts))
    items = [f"{NAME}:{name}" for name in names]
    tags = {(text.lower(), item) for text, item in zip(texts, items, strict=True) if text[0] == "#"}
    return Rows(
        values={
            "entities": [list(dict.fromkeys(own)) for own in batch.group(named.starts, names)],
            "entity_spans": batch.group(spans.starts, places),
        },
        items=batch.group(named.starts, items),
        implications=tags,
        covered=named,
    )


def _marks(batch: Batch) -> Iterator[Mark]:
    return (Mark("entity", *span) for span in batch.entities())
