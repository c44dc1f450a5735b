"""Set a field beside coders' labels: agreement, a confusion table, and corrected shares."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson

from tweetspacy.errors import InputError
from tweetspacy.store import Filter, Store, catalogue
from tweetspacy.store.codes import Code, current_codes
from tweetspacy.store.conditions import Sql, holds, known_values
from tweetspacy.store.fields import TWEETS, StoredField
from tweetspacy.store.filters import EVERYTHING, find_field
from tweetspacy.study.inference import coded_shares, corrected_shares, krippendorff_alpha
from tweetspacy.values.fields import THRESHOLD, Role

MIN_CODED = 20
MAX_LABELS = 200
YES_OR_NO = ("yes", "no")

Row = dict[str, Any]


def labels_of(store: Store, stored: StoredField) -> list[str]:
    """The labels that a coder can give."""
    if stored.field.role == Role.PROBABILITY:
        return list(YES_OR_NO)
    if stored.field.role in (Role.CATEGORY, Role.SET) and stored.field.type is str:
        labels = known_values(store, stored)
        if len(labels) <= MAX_LABELS:
            return labels
    raise InputError(
        f"{stored.name} cannot be coded. Choose a probability, or a field with at most "
        f"{MAX_LABELS} labels, such as sentiment."
    )


def corrected(store: Store, field: str, filters: Filter = EVERYTHING) -> list[Row] | None:
    """A field's corrected shares, if a sample of just these tweets was coded and validated."""
    if not (codes := current_codes(store, field, filters)):
        return None
    try:
        return compare(store, find_field(store, field), codes, filters)["shares"]
    except InputError:  # Another pipeline has since changed the field's labels.
        return None


def compare(store: Store, stored: StoredField, codes: Sequence[Code], filters: Filter) -> Row:
    """Everything that a coded random sample of a slice shows. Only scored tweets count."""
    labels = labels_of(store, stored)
    if strange := {label for code in codes for label in code.labels} - set(labels):
        raise InputError(f"{stored.name} has no label {min(strange)!r}.")
    tweets, means, rows = _predictions(store, stored, labels, filters, {c.tweet for c in codes})
    if len(rows) < MIN_CODED:
        raise InputError(
            f"Only {len(rows)} coded tweets have a value of {stored.name}. "
            f"Code at least {MIN_CODED}, and better 300."
        )
    place = {tweet: at for at, tweet in enumerate(rows)}
    votes, coders = np.zeros((len(rows), len(labels))), np.zeros((len(rows), 1))
    for code in codes:
        if code.tweet in place:
            coders[place[code.tweet]] += 1
            votes[place[code.tweet], [labels.index(label) for label in code.labels]] += 1
    chosen, predicted = np.hsplit(np.array(list(rows.values()), float), 2)
    model_shares, model_means = np.split(means, 2)
    estimate = corrected_shares(votes / coders, predicted, model_means, tweets)
    alone = coded_shares(votes / coders, tweets)
    columns = estimate._asdict() | {"model": model_shares, "coded": alone.share}
    columns |= {"coded_low": alone.low, "coded_high": alone.high}
    return {
        "field": stored.name,
        "tweets": tweets,
        "coded": len(rows),
        "unscored": len({code.tweet for code in codes}) - len(rows),
        "coders": len({code.coder for code in codes}),
        "shares": [
            {"value": label} | {name: float(column[at]) for name, column in columns.items()}
            for at, label in enumerate(labels)
        ],
        **_agreement(labels, votes, coders, chosen, is_set=stored.field.role == Role.SET),
    }


def _predictions(
    store: Store, stored: StoredField, labels: Sequence[str], filters: Filter, sample: set[int]
) -> tuple[int, np.ndarray, dict[int, list[float]]]:
    """The slice's scored tweets, their means, and the sample's own values.

    The values are a 0 or 1 for each label, and then its probability, where the model gives one.
    """
    if stored.field.role == Role.PROBABILITY:
        chosen = [Sql(f"{stored.sql} {sign} ?", [THRESHOLD]) for sign in (">=", "<")]
        likely = [Sql(stored.sql, []), Sql(f"1 - {stored.sql}", [])]
    else:
        chosen = [holds(stored, [label]) for label in labels]
        details = [catalogue(store).get(f"{stored.name}_{label}".lower()) for label in labels]
        likely = [Sql(d.sql, []) for d in details if d and d.field.detail_of == stored.name]
    columns = chosen + (likely if len(likely) == len(labels) else chosen)
    where, parameters = filters.condition(store)
    source = f"FROM {TWEETS} WHERE {stored.sql} IS NOT NULL AND ({where})"
    parameters = [value for column in columns for value in column.parameters] + parameters
    averaged = ", ".join(f"avg({column.text})" for column in columns)
    tweets, *means = store.db.execute(
        f"SELECT count(*), {averaged} {source}", parameters
    ).fetchone()
    rows = store.db.execute(
        f"SELECT t.n, {', '.join(column.text for column in columns)} {source} "
        "AND t.n IN (SELECT value FROM json_each(?))",
        [*parameters, orjson.dumps(sorted(sample)).decode()],
    )
    return tweets, np.array(means, float), {n: values for n, *values in rows}


def _agreement(
    labels: Sequence[str], votes: np.ndarray, coders: np.ndarray, chosen: np.ndarray, is_set: bool
) -> Row:
    """The model against the coders' majority, and the coders against each other."""
    names = list(labels)
    if is_set:  # Each label of each tweet is a yes or a no of its own.
        votes = np.stack([votes, coders - votes], axis=2).reshape(-1, 2)
        chosen = np.stack([chosen, 1 - chosen], axis=2).reshape(-1, 2)
        names = [*YES_OR_NO]
    majority = votes == votes.max(axis=1, keepdims=True)
    clear = np.flatnonzero(majority.sum(axis=1) == 1)
    pairs = Counter(
        (labels[int(at) % len(labels)] if is_set else "", names[coded], names[model])
        for at, coded, model in zip(
            clear, majority[clear].argmax(axis=1), chosen[clear].argmax(axis=1), strict=True
        )
    )
    agreed = sum(count for (_, coded, model), count in pairs.items() if coded == model)
    return {
        "agreement": {
            "accuracy": agreed / len(clear) if len(clear) else None,
            "alpha": krippendorff_alpha(majority[clear] + chosen[clear]),
            "coders_alpha": krippendorff_alpha(votes),
            "tied": len(votes) - len(clear),
        },
        "confusion": [
            ({"label": label} if is_set else {})
            | {"coded": coded, "model": {model: pairs[label, coded, model] for model in names}}
            for label in (labels if is_set else [""])
            for coded in names
        ],
    }
