"""The contribution of any component that gives scores, spaCy's own classifiers included."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from tweetspacy.components.base.batch import Batch
from tweetspacy.learning.examples import INFORMATIVE
from tweetspacy.values.contributions import Contribution, Rows
from tweetspacy.values.fields import THRESHOLD, Field, Role


def scores_contribution(
    name: str,
    labels: Iterable[str],
    exclusive: bool = False,
    *,
    field: str = "",
    kind: str = "",
    about: str = "",
) -> Contribution:
    """How the scores of the component `name` are stored.

    `field` holds the likeliest label if the labels are `exclusive`, and otherwise the set of those
    that reach 0.5. Each of these is also the basket item `<kind>:<label>`, and every label has its
    probability in `<field>_<label>`. Both `field` and `kind` default to `name`.
    """
    labels, field = tuple(labels), _column(field or name)
    details: dict[str, str] = {}
    for label in labels:
        column = _column(f"{field}_{label}")
        while column in details:  # Labels such as A+ and A- must not share a column.
            column += "_"
        details[column] = label
    about = about or ("The likeliest label" if exclusive else "The labels that hold")
    fields = [Field(field, str, Role.CATEGORY if exclusive else Role.SET, about, values=labels)]
    fields += (
        Field(column, float, Role.PROBABILITY, f"The probability of {label}", detail_of=field)
        for column, label in details.items()
    )
    rows = partial(_label_rows, name, field, kind or name, details, exclusive)
    return Contribution(from_batch=rows, fields=fields) if labels else Contribution()


def probability_contribution(
    name: str, label: str, about: str, subject: tuple[str, ...] = ()
) -> Contribution:
    """For a component with one label, such as OFFENSIVE: `offensive`, and `is:offensive`."""
    field = Field(_column(label), float, Role.PROBABILITY, about, subject=subject)
    return Contribution(from_batch=partial(_probability_rows, name, label), fields=[field])


def categories_contribution(
    name: str, labels: Sequence[str], exclusive: bool = False
) -> Contribution:
    """How a classifier's `doc.cats` are stored.

    The lone label INFORMATIVE gives the field `informative` and the item `is:informative`.
    Other labels give fields and items named after the component.
    """
    if tuple(labels) != (INFORMATIVE,):
        return scores_contribution(name, labels, exclusive)
    return probability_contribution(name, INFORMATIVE, "is informative")


def _column(name: str) -> str:
    return re.sub(r"\W+", "_", name).lower()


def _label_rows(
    name: str, field: str, kind: str, details: Mapping[str, str], exclusive: bool, batch: Batch
) -> Rows:
    scores = batch.scores(name, tuple(details.values()))
    item = {label: f"{kind}:{label}" for label in scores.labels}
    chosen: list[Any] = scores.likeliest() if exclusive else scores.reaching(THRESHOLD)
    if exclusive:
        items = [[] if label is None else [item[label]] for label in chosen]
    else:
        items = [own and [item[label] for label in own] for own in chosen]
    chances = {column: scores.column(label) for column, label in details.items()}
    return Rows({field: chosen, **chances}, items)


def _probability_rows(name: str, label: str, batch: Batch) -> Rows:
    field, chances = _column(label), batch.scores(name, (label,)).column(label)
    item = (f"is:{field}",)
    return Rows({field: chances}, [item if (p or 0) >= THRESHOLD else () for p in chances])
