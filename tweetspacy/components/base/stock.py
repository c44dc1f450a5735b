"""Contributions for any component that sets categories or entities, spaCy's own included."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

import orjson
from spacy.tokens import Doc

from tweetspacy.components.base.batch import Batch, Collect
from tweetspacy.contributions import Contribution, Rows

THRESHOLD = 0.5


def cats_contribution(name: str, labels: Iterable[str]) -> Contribution:
    """A column `<name>_<label>` for each label, and the item `<name>:<label>` from 0.5 up."""
    columns: dict[str, str] = {}
    for label in labels:
        column = re.sub(r"\W+", "_", f"{name}_{label}").lower()
        while column in columns:  # Labels such as A+ and A- must not share a column.
            column += "_"
        columns[column] = label
    return Contribution(Collect(partial(_cats, name, columns)), dict.fromkeys(columns, float))


def ents_contribution() -> Contribution:
    """The column `entities`, a JSON array of [text, label], and items such as `gpe:london`."""
    return Contribution(_ents, {"entities": str})


def _cats(name: str, columns: dict[str, str], batch: Batch) -> Rows:
    found = batch.cats
    return Rows(
        values={column: [cats.get(label) for cats in found] for column, label in columns.items()},
        items=[
            [f"{name}:{label}" for label in columns.values() if cats.get(label, 0) >= THRESHOLD]
            for cats in found
        ],
    )


def _ents(docs: Sequence[Doc]) -> Rows:
    found = [[(entity.text, entity.label_) for entity in doc.ents] for doc in docs]
    items = [[_entity_item(*entity) for entity in entities] for entities in found]
    return Rows(
        values={"entities": [orjson.dumps(entities).decode() for entities in found]},
        items=items,
        implications={
            (item, word) for own in items for item in own for word in item.split(":", 1)[1].split()
        },
    )


def _entity_item(text: str, label: str) -> str:
    return f"{label}:{' '.join(text.split())}".lower()
