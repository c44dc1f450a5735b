"""What the catalogue says is worth showing: models' labels, and users' own groups."""

import numpy as np

from tweetspacy.errors import InputError
from tweetspacy.store.annotations import count_pending
from tweetspacy.store.codes import current_codes
from tweetspacy.store.fields import StoredField
from tweetspacy.study.columns import column, numbers, preload, read, texts
from tweetspacy.study.shares import shares
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.validation import corrected
from tweetspacy.values.fields import Role

ON_SUBJECT = 0.1
"""The share of tweets that must have one of a subject's words."""
MAX_GROUPS = 12
MAX_GROUPINGS = 4
VIRAL_SHARE = 0.01
MIN_VIRAL_COPIES = 10
SELDOM_DETECTED = {"affect": ("anticipation", "surprise", "trust")}
"""The labels that the shipped models mostly miss, so that their shares say little of a corpus."""


def _results(study: Study) -> list[StoredField]:
    """The pipeline's fields. Those in a table of their own have their own sections."""
    own = (stored for stored in study.fields.values() if stored.sql.startswith("a."))
    return [stored for stored in own if not stored.field.detail_of]


@shared
def label_fields(study: Study) -> list[StoredField]:
    """The results that put a tweet in known classes: single labels first, then sets and yeses."""
    roles = (Role.CATEGORY, Role.SET, Role.PROBABILITY)
    found = [s for s in _results(study) if s.field.role in roles]
    found = [s for s in found if s.field.values or s.field.role == Role.PROBABILITY]
    return sorted(found, key=lambda stored: roles.index(stored.field.role))


@shared
def shown_labels(study: Study) -> list[StoredField]:
    """The labels that some tweet has, unless their model is for another subject."""
    on_topic = [stored for stored in label_fields(study) if on_subject(study, stored)]
    preload(study, [*(stored.name for stored in on_topic), *study.options.by])
    return [stored for stored in on_topic if column(study, stored.name).known.any()]


@shared
def scored(study: Study) -> np.ndarray:
    """For each tweet, whether a model or the lexicon scored it."""
    known = [column(study, stored.name).known for stored in shown_labels(study)]
    return np.any([*known, read(study, "a.anger IS NOT NULL").holding(1)], axis=0)


def tone(study: Study) -> str | None:
    """The label that other things are set beside: the first category, as a rule `sentiment`."""
    first = next(iter(shown_labels(study)), None)
    return first.name if first and first.field.role == Role.CATEGORY else None


def open_lists(study: Study) -> list[StoredField]:
    """The results that are sets of whatever was found, as entities are."""
    return [s for s in _results(study) if s.field.role == Role.SET and not s.field.values]


@shared
def on_subject(study: Study, stored: StoredField) -> bool:
    """Whether the tweets are about what a model for one subject was made for."""
    if not (words := stored.field.subject):
        return True
    sample = numbers(study)[:: len(numbers(study)) // 2000 + 1].tolist()
    found = [text.lower() for (text,) in study.part(sample).select("t.text")]
    return sum(any(word in text for word in words) for text in found) >= ON_SUBJECT * len(found)


@shared
def _corrected(study: Study, name: str) -> list[Row]:
    return [] if study.is_part else corrected(study.store, name, study.filters) or []


def is_corrected(study: Study, name: str) -> bool:
    """Whether a sample of just these tweets was coded for this field."""
    return bool(_corrected(study, name))


def coded_tweets(study: Study, name: str) -> int:
    """The size of that sample."""
    return len({code.tweet for code in current_codes(study.store, name, study.filters)})


def best_shares(study: Study, name: str, by: str | None = None) -> list[Row]:
    """A field's shares: `corrected` by a coded sample of just these tweets, if there is one."""
    rows = [row | {"corrected": False} for row in shares(study, name, by)]
    better = {} if by else {row["value"]: row for row in _corrected(study, name)}
    total = int(column(study, name).known.sum())
    for row in rows:
        if found := better.get(row["value"]):
            row |= {key: found[key] for key in ("share", "low", "high")}
            row |= {"tweets": round(found["share"] * total), "corrected": True}
    return rows


def headline(study: Study, by: str | None = None) -> list[Row]:
    """The best shares of every label. Those of groups are the model's own."""
    return [
        {"field": stored.name} | row
        for stored in shown_labels(study)
        for row in best_shares(study, stored.name, by)
        if stored.field.role != Role.PROBABILITY or row["value"] == "yes"
    ]


@shared
def groupings(study: Study) -> list[str]:
    """The fields of `by`, or else the user's columns that put most tweets in a few groups."""
    if study.options.by or study.options.pseudonyms:
        return [_grouping(study, name) for name in study.options.by]
    own = [n for n, stored in study.fields.items() if stored.field.owner == "input"]
    own = [name for name in own if study.fields[name].field.role == Role.CATEGORY]
    preload(study, [*own, "file"])
    names = [name for name in (*own, "file") if _divides(study, name)]
    names.sort(key=lambda name: (bool(mirrored(study, name)), -column(study, name).known.mean()))
    return names[:MAX_GROUPINGS]


@shared
def mirrored(study: Study, name: str) -> str | None:
    """The model's label that a user's column has the values of, as people's own codes would."""
    if study.fields[name].field.owner != "input" or count_pending(study.store):
        return None
    own = {str(value).casefold() for value in column(study, name).values}
    single = (s.field for s in shown_labels(study) if s.field.role == Role.CATEGORY)
    same = (f.name for f in single if len(own) > 1 and own <= set(map(str.casefold, f.values)))
    return next(same, None)


def _grouping(study: Study, name: str) -> str:
    field = column(study, name).field
    if field.role == Role.TEXT and (field.owner != "reader" or field.name == "text"):
        raise InputError(
            f"{field.name} is free text, and a report's groups would quote it unmasked."
        )
    return field.name


def _divides(study: Study, name: str) -> bool:
    found = column(study, name)
    few = 2 <= len(found.values) <= min(MAX_GROUPS, len(found.codes) / 5)
    return few and found.known.mean() >= 0.5 and found.counts().max() < 0.99 * len(found.codes)


@shared
def viral_texts(study: Study) -> list[Row]:
    """The texts with enough copies to sway a share, with the most copied first.

    That is a hundredth of the tweets, or their square root, which is the size of chance's sway.
    """
    copies, total = np.bincount(texts(study)), len(texts(study))
    viral = np.flatnonzero(copies >= max(MIN_VIRAL_COPIES, min(VIRAL_SHARE * total, total**0.5)))
    rows = []
    for text in viral[np.argsort(-copies[viral], kind="stable")][: study.options.top]:
        first = int(numbers(study)[np.argmax(texts(study) == text)])
        count = int(copies[text])
        rows.append({"copies": count, "share": count / total, "examples": [study.text(first)]})
    return rows
