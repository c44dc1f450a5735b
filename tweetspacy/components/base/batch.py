"""The batch that components read and write: many texts, with their tokens in flat arrays."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, IDX, LEMMA, LENGTH, NORM, ORTH, SENT_START, SPACY
from spacy.tokens import Doc
from spacy.vocab import Vocab

from tweetspacy.components.base import outputs
from tweetspacy.components.base.outputs import SCORES, NotAnnotated, Scores, Spans, extension_key
from tweetspacy.components.base.typetable import ByType

INSIDE, OUTSIDE, BEGINS = 1, 2, 3
"""spaCy's values of ENT_IOB."""

_LEXICAL = range(1, LEMMA)
"""The attributes that a token has from its text alone, such as NORM, LOWER and IS_ALPHA."""
_lengths = ByType(lambda text: (len(text),), np.uint64)
_latest = threading.local()  # The tokens of this thread's last batch, and the work done on them.


class Batch:
    """Texts and what is known of them: token columns, spans, scores and other values.

    Results reach Docs only when `docs` is read or `flush` is called. A corpus run does neither
    unless a component needs Docs, and so builds none.
    """

    vocab: Vocab

    def __init__(self, docs: Sequence[Doc], vocab: Vocab | None = None) -> None:
        """A batch of these Docs. Nothing else may change them while it is in use."""
        self._docs = docs
        self._make_doc: Callable[[str], Doc] | None = None
        self._norms: np.ndarray | None = None
        self._columns: dict[int, np.ndarray] = {}
        self._scores: dict[str, Scores] = {}
        self._spans: dict[str, Spans] = {}
        self._values: dict[str, Sequence[Any]] = {}
        self._unwritten: list[Callable[[Sequence[Doc]], None]] = []
        self._unwritten_columns: set[int] = set()
        self.vocab = docs[0].vocab if docs else Vocab() if vocab is None else vocab
        self.bounds = list(accumulate(map(len, docs), initial=0))
        """Text `i` has the tokens from `bounds[i]` up to `bounds[i + 1]`."""

    @classmethod
    def from_tokens(
        cls,
        vocab: Vocab,
        texts: Sequence[str],
        lengths: Iterable[int],
        tokens: np.ndarray,
        make_doc: Callable[[str], Doc],
        norms: np.ndarray | None = None,
    ) -> Self:
        """A batch with no Docs yet. `tokens` has the columns ORTH and SPACY.

        `norms` has the special norm that `make_doc` would give each token, or 0.
        """
        batch = cls((), vocab)
        batch._norms = norms
        batch._make_doc, batch.texts = make_doc, texts
        batch.bounds = list(accumulate(lengths, initial=0))
        batch._keep([ORTH, SPACY], tokens)
        return batch

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def texts(self) -> Sequence[str]:
        return [doc.text for doc in self._docs]

    def text(self, i: int) -> str:
        """One of `texts`. Reading a text from its Doc is slow, so the others are left unread."""
        return self.texts[i] if "texts" in vars(self) else self._docs[i].text

    @cached_property
    def offsets(self) -> np.ndarray:
        """`bounds`, as an array."""
        return np.array(self.bounds, np.int64)

    def split[T](self, values: Sequence[T]) -> Iterator[Sequence[T]]:
        """Cut one value a token into one slice a text."""
        return (values[start:end] for start, end in pairwise(self.bounds))

    def owners(self, tokens: np.ndarray) -> np.ndarray:
        """The text that each of these token positions is in."""
        return self.offsets[1:].searchsorted(tokens, side="right")

    def group[T](self, tokens: np.ndarray, values: Sequence[T]) -> list[Sequence[T]]:
        """Cut one value for each of these token positions, which ascend, into one slice a text."""
        ends = tokens.searchsorted(self.offsets).tolist()
        return [values[start:end] for start, end in pairwise(ends)]

    def read(self, *attrs: int) -> np.ndarray:
        """A new uint64 array with a row a token and a column for each of these `spacy.attrs`."""
        if len(attrs) == 1 and attrs[0] in self._columns:
            return self._columns[attrs[0]][:, None].copy()
        if missing := [attr for attr in attrs if attr not in self._columns]:
            self._keep(missing, fetched := self._fetch(missing))
            if len(missing) == len(attrs):
                return fetched.copy()
        values = np.empty((self.bounds[-1], len(attrs)), np.uint64)
        for place, attr in enumerate(attrs):
            values[:, place] = self._columns[attr]
        return values

    def write(self, attrs: Sequence[int], values: np.ndarray) -> None:
        """Set attributes from an array such as `read` gives. One attribute may be a flat array."""
        rows = values.astype(np.uint64, copy=False).reshape(-1, len(attrs))
        self._keep(attrs, rows)
        self._unwritten_columns.update(attrs)

    def spans(self, key: str) -> Spans:
        """What is in `doc.spans[key]`."""
        if key not in self._spans:
            if not self._docs or any(key not in doc.spans for doc in self._docs):
                raise NotAnnotated(f"No component has set the spans {key!r}.")
            # A span's token positions are stale after retokenizing, and its characters are not.
            lengths, spaces = self.read(LENGTH, SPACY).astype(np.int64).T
            places = np.append(0, (lengths + spaces).cumsum())
            found = [
                (before + span.start_char, before + span.end_char, span.label_)
                for before, doc in zip(places[self.bounds[:-1]].tolist(), self._docs, strict=True)
                for span in doc.spans[key]
            ]
            own = Spans.of(sorted(found, key=lambda span: span[0]))
            starts = places.searchsorted(own.starts, side="right") - 1
            self._spans[key] = Spans(starts, places.searchsorted(own.ends), own.labels)
        return self._spans[key]

    def set_spans(self, key: str, spans: Spans) -> None:
        self._spans[key] = spans
        places = self.read(IDX, LENGTH)
        self._unwritten.append(partial(outputs.write_spans, key, spans, self.offsets, places))

    def characters(self, spans: Spans) -> tuple[list[int], list[int]]:
        """Where in its text each span starts, and where it ends."""
        places, lengths = self.read(IDX, LENGTH).T
        lasts = spans.ends - 1
        return places[spans.starts].tolist(), (places[lasts] + lengths[lasts]).tolist()

    def span_texts(self, spans: Spans) -> list[str]:
        """Each span as it is written."""
        owners, texts = self.owners(spans.starts).tolist(), self.texts
        places = zip(owners, *self.characters(spans), strict=True)
        return [texts[owner][start:end] for owner, start, end in places]

    def entities(self) -> Spans:
        """What is in `doc.ents`. They are set through the columns ENT_IOB and ENT_TYPE."""
        marks, types = self.read(ENT_IOB, ENT_TYPE).T
        starts = ((marks == BEGINS) & (types != 0)).nonzero()[0]
        goes_on = np.append(marks == INSIDE, False)
        goes_on[self.offsets] = False
        breaks = (~goes_on).nonzero()[0]
        labels: list[Any] = list(map(self.vocab.strings.__getitem__, types[starts].tolist()))
        return Spans(starts, breaks[breaks.searchsorted(starts, side="right")], labels)

    def scores(self, name: str, labels: Sequence[str] = ()) -> Scores:
        """The scores of the component `name`. Docs that lack them give `labels` of their `cats`."""
        if name not in self._scores:
            found = [
                (doc.user_data.get(SCORES) or {}).get(name)
                or {label: doc.cats[label] for label in labels if label in doc.cats}
                for doc in self._docs
            ]
            if not (found and all(found)):
                raise NotAnnotated(f"No component named {name!r} has given scores.")
            self._scores[name] = Scores.from_dicts(found, labels)
        return self._scores[name]

    def set_scores(
        self, name: str, scores: Scores, *, cats: bool = False, extension: str | None = None
    ) -> None:
        """Docs get them in `doc._.scores[name]`, and if asked in `doc.cats` or an extension."""
        self._scores[name] = scores
        self._unwritten.append(partial(outputs.write_scores, name, scores, cats, extension))

    def values(self, name: str) -> Sequence[Any]:
        """Each text's value of the Doc extension `name`."""
        if name not in self._values:
            key = extension_key(name)
            if not self._docs or any(doc.user_data.get(key) is None for doc in self._docs):
                raise NotAnnotated(f"No component has set doc._.{name}.")
            self._values[name] = [doc.user_data[key] for doc in self._docs]
        return self._values[name]

    def set_values(self, name: str, values: Sequence[Any]) -> None:
        """Give each text a value, of plain data, for the Doc extension `name`."""
        self._values[name] = values
        self._unwritten.append(partial(outputs.write_values, name, values))

    def shared[T](self, work: Callable[[Batch], T]) -> T:
        """The result of `work(self)`, computed once for all the components that ask for it.

        It may depend only on the texts and their tokens, and nobody may change it. In `nlp.pipe`
        each component has a batch of its own, so they share by having the same tokens.
        """
        if work not in self._done:
            self._done[work] = work(self)
        return self._done[work]

    @cached_property
    def _done(self) -> dict[Hashable, Any]:
        tokens = self.bounds, self.read(ORTH, SPACY).tobytes()
        if getattr(_latest, "tokens", None) != tokens:
            _latest.tokens, _latest.done = tokens, {}
        return _latest.done

    @property
    def has_docs(self) -> bool:
        """Whether Docs have been built."""
        return self._make_doc is None

    @property
    def docs(self) -> Sequence[Doc]:
        """The Docs, with every result so far. The first use builds them, which is slow."""
        if self._make_doc:
            self._docs, self._make_doc = list(map(self._make_doc, self.texts)), None
        self.flush()
        return self._docs

    def flush(self) -> None:
        """Write the results so far to the Docs, if there are any."""
        if self._docs and (attrs := sorted(self._unwritten_columns)):
            self._unwritten_columns.clear()
            _write_columns(attrs, self.read(*attrs), self.bounds, self._docs)
        while self._docs and self._unwritten:
            self._unwritten.pop(0)(self._docs)

    def with_docs(self, docs: Sequence[Doc]) -> Batch:
        """The batch to go on with once other code has had its Docs. It keeps the scores."""
        batch = Batch(docs)
        batch._scores = self._scores
        return batch

    def _keep(self, attrs: Sequence[int], rows: np.ndarray) -> None:
        self._columns.update(zip(attrs, rows.T, strict=True))

    def _fetch(self, attrs: Any) -> np.ndarray:
        if self._docs:
            arrays = [doc.to_array(attrs) for doc in self._docs]
            joined = arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
            return joined.reshape(-1, len(attrs))
        return np.stack([self._unset(attr) for attr in attrs], axis=1)

    def _unset(self, attr: int) -> np.ndarray:
        """The column that new Docs would have."""
        values: Any = np.zeros(self.bounds[-1], np.uint64)
        if not len(values):
            return values
        if attr == LENGTH:
            return _lengths(self)[0]
        if attr == IDX:
            sizes = self.read(LENGTH, SPACY).sum(axis=1)
            starts = sizes.cumsum() - sizes
            return starts - starts[self.offsets[:-1].repeat(np.diff(self.offsets))]
        if attr in _LEXICAL:
            orths, places = np.unique(self._columns[ORTH], return_inverse=True)
            values = Doc(self.vocab, orths.tolist()).to_array(attr)[places]
        if attr == NORM and self._norms is not None:
            values = np.where(self._norms, self._norms, values)
        if attr == SENT_START:
            values[self.offsets[:-1][np.diff(self.offsets) > 0]] = 1
        return values


def _write_columns(attrs: Any, rows: Any, bounds: list[int], docs: Sequence[Doc]) -> None:
    for doc, (start, end) in zip(docs, pairwise(bounds), strict=True):
        if end > start:
            doc.from_array(attrs, rows[start:end])
