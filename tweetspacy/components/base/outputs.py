"""What components find beside token attributes, and how each kind is kept on Docs."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise, repeat
from math import nan
from typing import Any, Self

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup
from spacy.tokens._dict_proxies import SpanGroups

from tweetspacy.errors import InputError


class NotAnnotated(InputError):
    """A batch was asked for a result that no component has given it."""


def extension_key(name: str) -> Any:
    """Where in `doc.user_data` spaCy keeps `doc._.NAME`. Going there directly is much faster."""
    return ("._.", name, None, None)


SCORES = extension_key("scores")
_SPAN = struct.Struct("5Q")  # Its start and end in tokens and in characters, and its label.


@dataclass(frozen=True, eq=False)
class Scores:
    """One component's probabilities, with a row a text and a column a label. NaN is unknown."""

    labels: tuple[str, ...]
    values: np.ndarray

    @classmethod
    def from_dicts(cls, found: Sequence[dict[str, float]], labels: Sequence[str] = ()) -> Self:
        """With no `labels`, those that the dicts have."""
        labels = tuple(labels or dict.fromkeys(chain.from_iterable(found)))
        rows = [[own.get(label, nan) for label in labels] for own in found]
        return cls(labels, np.array(rows, np.float64).reshape(len(found), len(labels)))

    def to_dicts(self) -> list[dict[str, float]]:
        return list(map(dict, map(zip, repeat(self.labels), self.values.tolist())))

    def column(self, label: str) -> list[float | None]:
        """Each text's probability of one label."""
        values = self.values[:, self.labels.index(label)]
        unknown = np.isnan(values)
        return (np.where(unknown, np.array(None), values) if unknown.any() else values).tolist()

    def likeliest(self) -> list[str | None]:
        """Each text's likeliest label."""
        known = np.nan_to_num(self.values, nan=-np.inf)
        places = np.where(np.isnan(self.values).all(axis=1), -1, known.argmax(axis=1))
        return np.array([*self.labels, None], object)[places].tolist()

    def reaching(self, threshold: float) -> list[list[str]]:
        """Each text's labels whose probability is at least `threshold`."""
        found: list[list[str]] = [[] for _ in range(len(self.values))]
        texts, places = (self.values >= threshold).nonzero()
        for text, place in zip(texts.tolist(), places.tolist(), strict=True):
            found[text].append(self.labels[place])
        return found


@dataclass(frozen=True, eq=False)
class Spans:
    """Labelled runs of tokens, in order of their starts. Positions count through the batch."""

    starts: np.ndarray
    ends: np.ndarray
    """The position after each one's last token."""
    labels: Sequence[str]

    @classmethod
    def of(cls, found: Sequence[tuple[int, int, str]]) -> Self:
        """From a start, an end and a label for each span."""
        starts, ends, labels = zip(*found, strict=True) if found else ((), (), ())
        return cls(np.array(starts, np.int64), np.array(ends, np.int64), labels)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[tuple[int, int, str]]:
        """Each span's start, end and label."""
        return zip(self.starts.tolist(), self.ends.tolist(), self.labels, strict=True)

    def select(self, chosen: np.ndarray) -> Spans:
        """The spans for which the boolean array `chosen` is true."""
        labels = np.array(self.labels, object)[chosen].tolist()
        return Spans(self.starts[chosen], self.ends[chosen], labels)

    def tokens(self) -> np.ndarray:
        """The position of every token in a span."""
        sizes = self.ends - self.starts
        return np.repeat(self.ends - sizes.cumsum(), sizes) + np.arange(sizes.sum())


def write_scores(
    name: str, scores: Scores, cats: bool, extension: str | None, docs: Sequence[Doc]
) -> None:
    key = extension_key(extension) if extension else None
    for doc, own in zip(docs, scores.to_dicts(), strict=True):
        data = doc.user_data
        # A copy of a Doc may share the outer dict, so it is replaced and not changed.
        data[SCORES] = {**(data.get(SCORES) or {}), name: own}
        if key:
            data[key] = own
        if cats:
            doc.cats.update(own)


def write_values(name: str, values: Sequence[Any], docs: Sequence[Doc]) -> None:
    key = extension_key(name)
    for doc, value in zip(docs, values, strict=True):
        doc.user_data[key] = value


class _AlignedGroup(SpanGroup):
    """Spans that keep their characters when the Doc's tokens are merged or split.

    They were found among so many `tokens`, and `packed` has a `_SPAN` for each.
    """

    def __init__(self, doc: Doc, name: str, tokens: int, packed: bytes) -> None:
        self._tokens, self._packed = len(doc), packed
        rows = _SPAN.iter_unpack(packed)
        found = (Span(doc, start, end, label) for start, end, _, _, label in rows)
        spans = list(found if len(doc) == tokens else self._anew(doc))
        super().__init__(doc, name=name, spans=spans)

    def _anew(self, doc: Any) -> Iterator[Span]:
        for _, _, *place in _SPAN.iter_unpack(self._packed):
            yield doc.char_span(*place, alignment_mode="expand")

    def _align(self) -> None:
        doc = self.doc
        if len(doc) != self._tokens and len(self) * _SPAN.size == len(self._packed):
            self._tokens = len(doc)
            for i, span in enumerate(self._anew(doc)):
                self[i] = span  # type: ignore[index]

    def __getitem__(self, i: int) -> Span:
        self._align()
        return super().__getitem__(i)

    def to_bytes(self) -> bytes:
        self._align()
        return super().to_bytes()


class _WaitingGroups(SpanGroups):
    """A `doc.spans` whose last group is built on first use. Most programs never read it."""

    waiting: tuple[dict[str, SpanGroup], str, int, bytes]

    @cached_property
    def data(self) -> dict[str, SpanGroup]:  # type: ignore[override]
        """Every method of the mapping goes through this."""
        groups, key, tokens, packed = self.waiting
        groups[key] = _AlignedGroup(self._ensure_doc(), key, tokens, packed)
        return groups


def write_spans(
    key: str, spans: Spans, offsets: np.ndarray, places: np.ndarray, docs: Sequence[Doc]
) -> None:
    """`places` has each token's IDX and LENGTH."""
    hashes = {label: docs[0].vocab.strings.add(label) for label in set(spans.labels)}
    before = offsets[offsets[1:].searchsorted(spans.starts, side="right")]
    rows = np.empty((len(spans), 5), np.uint64)
    rows[:, 0], rows[:, 1] = spans.starts - before, spans.ends - before
    rows[:, 2], rows[:, 3] = places[spans.starts, 0], places[spans.ends - 1].sum(axis=1)
    rows[:, 4] = np.fromiter(map(hashes.__getitem__, spans.labels), np.uint64, len(spans))
    packed, cuts = rows.tobytes(), (spans.starts.searchsorted(offsets) * _SPAN.size).tolist()
    for doc, (start, end) in zip(docs, pairwise(cuts), strict=True):
        groups: Any = doc.spans
        groups.waiting = groups.data, key, len(doc), packed[start:end]
        groups.__class__ = _WaitingGroups
        del groups.data
