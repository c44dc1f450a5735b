"""The `tweet_emotions` component."""

import math
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import Any

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.parts_of_speech import PROPN
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import BatchPipe
from tweetspacy.components.batch import Batch
from tweetspacy.components.caches import Memo
from tweetspacy.components.emotions import matcher, results
from tweetspacy.components.emotions.lexicon import KIND, Lexicon
from tweetspacy.components.emotions.terms import fold
from tweetspacy.components.emotions.words import Reader, Settings, Word
from tweetspacy.components.hashtags.segmenter import OwnSegmenter, split_hashtag
from tweetspacy.components.lemmas import Lemmas
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.contributions import Contribution
from tweetspacy.records import EMOTIONS

_ATTRS = (
    attrs.ORTH,
    attrs.NORM,
    attrs.LEMMA,
    attrs.POS,
    attrs.LOWER,
    attrs.IS_ALPHA,
    attrs.IS_ASCII,
)
_KEY = struct.Struct("4Q")
_SIEVE_MASK = np.uint64((1 << 18) - 1)
# All letters, and yet not plain words.
_DISGUISED = ("httpurl", "xd", "xdd", "xddd", "nt", "ca", "wo")


class EmotionScorer(BatchPipe):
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
    def _tables(self) -> tuple[Reader, np.ndarray, Memo[bytes, tuple[Word, ...]]]:
        """The reader, a sieve for the hashes of the words that it knows, and its results."""
        segmenter = self._hashtags.get()
        reader = Reader(
            self.lexicon.whole(),
            self.settings,
            _english_lemma if self.vocab.lang == "en" else str,
            segmenter.split if segmenter else split_hashtag,
        )
        sieve = np.zeros(int(_SIEVE_MASK) + 1, bool)
        hashes = np.array([get_string_id(word) for word in (*reader.known, *_DISGUISED)], np.uint64)
        sieve[hashes & _SIEVE_MASK] = True
        strings = self.vocab.strings

        def read(key: bytes) -> tuple[Word, ...]:
            orth, norm, lemma, pos = _KEY.unpack(key)
            text = strings[orth]
            if text[0] in "#@":
                return reader.read(text, "", "", False)
            return reader.read(text, strings[norm], strings[lemma], pos == PROPN)

        return reader, sieve, Memo(read)

    def annotate(self, docs: Sequence[Doc]) -> None:
        reader, sieve, readings = self._tables
        batch = Batch(docs, _ATTRS)
        _, norm, lemma, _, lower, is_alpha, is_ascii = batch.columns
        # Most tokens are plain words that the lexicon lacks. They are counted here, in bulk.
        plain = (is_alpha & is_ascii).astype(bool) & (norm == lower) & ~sieve[lower & _SIEVE_MASK]
        if self.settings.lemmatize:
            plain &= (lemma != 0) & ~sieve[lemma & _SIEVE_MASK]
        rest = (~plain).nonzero()[0]
        keys = batch.columns[:4].T[rest].view(f"V{_KEY.size}").ravel().tolist()
        bounds = rest.searchsorted(batch.offsets)
        sizes = bounds[1:] - bounds[:-1]
        indices = rest - batch.offsets[:-1].repeat(sizes)
        left_out = indices - np.arange(len(rest)) + bounds[:-1].repeat(sizes)
        words = map(readings.__getitem__, keys)
        tokens = zip(indices.tolist(), left_out.tolist(), words, strict=True)
        for doc, size in zip(docs, sizes.tolist(), strict=True):
            matches, counted = matcher.match(islice(tokens, size), reader)
            data = doc.user_data
            data[results.BASE] = base = counted + len(doc) - size
            data[results.SCORES] = matcher.score(matches, base)
            data[results.HITS] = tuple(matches)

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
            self.fit(list(docs), [emotion_labels(example.reference.cats) for example in examples])

    def fit(
        self, docs: Sequence[Doc], labels: Sequence[dict[str, float]], *, grow: bool = True
    ) -> None:
        """Adjust the lexicon to Docs that the earlier components have annotated.

        Without `grow`, only the weights change, and no term or emotion is added.
        """
        from tweetspacy.components.emotions import training

        start = self.lexicon
        try:
            if grow:
                self.lexicon = training.with_candidates(start, map(self._candidates, docs))
            found = [(doc._.emotion_hits, doc._.emotion_base) for doc in self.pipe(docs)]
        finally:
            self.lexicon = start
        self.lexicon = training.reweight(start, found, labels, grow=grow)

    def _candidates(self, doc: Doc) -> Iterator[str]:
        """The content words and faces of a Doc, as the lexicon would spell them."""
        for token in doc:
            kind = kind_of(token.text)
            if kind in ("emoji", "emoticon"):
                yield fold(token.text)
            elif kind == "word" and not token.is_stop and token.pos != PROPN:
                norm = token.norm_ if self.settings.normalize else token.text
                if (word := fold((self.settings.lemmatize and token.lemma_) or norm)).isalpha():
                    yield word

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


def emotion_labels(cats: dict[str, float]) -> dict[str, float]:
    """Those of a text's labels that are emotions, in any letter case, and are known."""
    known = ((name.lower(), value) for name, value in cats.items() if not math.isnan(value))
    return {name: value for name, value in known if name in EMOTIONS}


_lemmas = cache(Lemmas)


def _english_lemma(word: str) -> str:
    return _lemmas().lemma(word, "")
