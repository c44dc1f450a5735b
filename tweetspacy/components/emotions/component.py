"""The `tweet_emotions` component."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import batched, pairwise
from typing import Any

import numpy as np
from spacy.attrs import IDX, LEMMA, LENGTH, NORM, ORTH, POS
from spacy.language import Language
from spacy.parts_of_speech import PROPN
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import ArrayPipe
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.fragments import cut_off
from tweetspacy.components.base.typetable import TypeTable, by_type
from tweetspacy.components.emotions import matcher, results
from tweetspacy.components.emotions.lexicon import KIND, Lexicon
from tweetspacy.components.emotions.terms import fold
from tweetspacy.components.emotions.words import Reader, Settings
from tweetspacy.components.hashtags.segmenter import OwnSegmenter, hashtag_splitter
from tweetspacy.components.lemmatizer.lemmas import english
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.components.tokenizer.traits import masked
from tweetspacy.values.contributions import Contribution
from tweetspacy.values.records import EMOTIONS

_DOCS_AT_ONCE = 1000


class EmotionScorer(ArrayPipe):
    """Sets `doc._.emotions` from a lexicon."""

    kind = KIND

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        load_lexicon: Callable[[], Lexicon],
        settings: Settings,
        hashtag_model: str | None = None,
    ) -> None:
        super().__init__(vocab, name)
        self.settings = settings
        self._load_lexicon = load_lexicon
        self._lexicon: Lexicon | None = None
        self._hashtags = OwnSegmenter(hashtag_model)

    @property
    def lexicon(self) -> Lexicon:
        if self._lexicon is None:
            self._lexicon = self._load_lexicon()
        return self._lexicon

    @lexicon.setter
    def lexicon(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        vars(self).pop("_tables", None)

    @cached_property
    def _tables(self) -> tuple[Reader, TypeTable]:
        """The reader, and its results."""
        segmenter = self._hashtags.get()
        reader = Reader(
            self.lexicon.whole(),
            self.settings,
            _english_lemma if self.vocab.lang == "en" else str,
            segmenter.split if segmenter else hashtag_splitter(self.vocab.lang),
        )
        strings = self.vocab.strings

        def read(orth: int, norm: int, lemma: int, pos: int) -> tuple[Any, ...]:
            words = reader.read(strings[orth], strings[norm], strings[lemma], pos == PROPN)
            return matcher.describe(words)

        return reader, by_type(read, *matcher.COLUMNS)

    def mark(self, batch: Batch) -> None:
        found = self._match(_attributes(batch), batch.offsets, batch.read(IDX, LENGTH))
        hits, bases = zip(*found, strict=True)
        batch.set_values(results.BASE, bases)
        batch.set_values(results.SCORES, list(map(matcher.score, hits, bases, strict=True)))
        batch.set_values(results.HITS, hits)

    def _match(
        self, attributes: np.ndarray, offsets: np.ndarray, places: np.ndarray
    ) -> Iterator[tuple[tuple[matcher.Match, ...], int]]:
        reader, types = self._tables
        return matcher.match(types.lookup(attributes), offsets, places.astype(np.int64), reader)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Fit the weights if the examples' `cats` name emotions, and otherwise keep them."""
        examples = [e for e in get_examples() if emotion_labels(e.reference.cats)]
        if examples:
            docs: Iterable[Doc] = (example.predicted.copy() for example in examples)
            earlier = nlp.pipeline[: nlp.pipe_names.index(self.name)] if nlp else ()
            for _, component in earlier:
                docs = map(component, docs)
            self.fit(docs, [emotion_labels(example.reference.cats) for example in examples])

    def fit(
        self, docs: Iterable[Doc], labels: Sequence[dict[str, float]], *, grow: bool = True
    ) -> None:
        """Adjust the lexicon to Docs that the earlier components have annotated.

        Without `grow`, only the weights change, and no term or emotion is added.
        """
        from tweetspacy.components.emotions import training

        start, candidates = self.lexicon, by_type(self._candidate, object)
        batches = map(Batch, batched(docs, _DOCS_AT_ONCE, strict=False))
        parts = [(_attributes(batch), batch.offsets) for batch in batches]

        def words() -> Iterator[Iterator[str]]:
            for attributes, offsets in parts:
                own = candidates.lookup(attributes)[0].tolist()
                yield from (filter(None, own[i:j]) for i, j in pairwise(offsets.tolist()))

        try:
            if grow:
                self.lexicon = training.with_candidates(start, words())
            found = [
                text
                for attributes, offsets in parts
                for text in self._match(attributes, offsets, np.zeros((len(attributes), 2)))
            ]
        finally:
            self.lexicon = start
        self.lexicon = training.reweight(start, found, labels, grow=grow)

    def _candidate(self, orth: int, norm: int, lemma: int, pos: int) -> tuple[str | None]:
        """A content word or a face, as the lexicon would spell it."""
        strings, settings = self.vocab.strings, self.settings
        kind = kind_of(text := strings[orth])
        if kind in ("emoji", "emoticon"):
            return (fold(text),)
        if kind != "word" or pos == PROPN or self.vocab[orth].is_stop:
            return (None,)
        form = (settings.lemmatize and lemma) or (norm if settings.normalize else orth)
        return (word if (word := fold(strings[form])).isalpha() else None,)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        from tweetspacy.components.emotions.training import areas_under_curve

        pairs = [(e.predicted._.emotions, emotion_labels(e.reference.cats)) for e in examples]
        areas = areas_under_curve([scores for scores, _ in pairs], [gold for _, gold in pairs])
        mean = sum(areas.values()) / len(areas) if areas else None
        return {"emotions_auc": mean, "emotions_auc_per_type": areas or None}

    def contribution(self) -> Contribution:
        return results.contribution()

    def set_extensions(self) -> None:
        results.register_extensions()

    def get_state(self) -> ModelFile:
        state = self.lexicon.to_model()
        state.arrays = self._hashtags.arrays()
        return state

    def set_state(self, state: ModelFile) -> None:
        self._hashtags = OwnSegmenter.from_arrays(state.arrays)
        self.lexicon = Lexicon.from_model(state)

    def __getstate__(self) -> dict[str, Any]:
        # A worker may lack the lexicon's files and plugins, so it gets what they held.
        state = vars(self) | {"_lexicon": self.lexicon}
        state.pop("_tables", None)
        return state


def _attributes(batch: Batch) -> np.ndarray:
    """All that the matcher reads of each token: its ORTH, NORM, LEMMA and POS."""
    attributes, orths = batch.read(ORTH, NORM, LEMMA, POS), masked(batch)
    np.copyto(attributes, orths, where=orths != attributes[:, :1])  # It passes over these.
    if len(fragments := cut_off(batch)):  # Each is read as the ellipsis that follows it.
        attributes[fragments] = attributes[fragments + 1]
    return attributes


def emotion_labels(cats: dict[str, float]) -> dict[str, float]:
    """Those of a text's labels that are emotions, in any letter case, and are known."""
    known = ((name.lower(), value) for name, value in cats.items() if not math.isnan(value))
    return {name: value for name, value in known if name in EMOTIONS}


def _english_lemma(word: str) -> str:
    return english().lemma(word, "")
