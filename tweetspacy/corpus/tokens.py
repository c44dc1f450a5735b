"""What the store keeps of every tweet's tokens: the tokens, word items, hashtags and template."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_letters
from typing import NamedTuple

import numpy as np
import orjson
import snowballstemmer
from spacy import attrs, parts_of_speech
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import Doc

from tweetspacy.components.batch import Batch
from tweetspacy.components.caches import Memo
from tweetspacy.components.tokenizer import KINDS, kind_of
from tweetspacy.errors import ConfigError, unknown

WORD_FORMS = ("lemma", "stem")

_ATTRS = (attrs.ORTH, attrs.NORM, attrs.LEMMA, attrs.POS, attrs.TAG)
_MIXERS = np.random.default_rng(0).integers(2**63, size=(len(_ATTRS), 1), dtype=np.uint64) * 2 + 1
_POS_NAMES = {int(number): name for name, number in parts_of_speech.IDS.items()}
_POS_CODES = dict(zip(sorted(_POS_NAMES.values()), ascii_letters, strict=False))
_KIND_CODES = dict(zip(sorted(KINDS), ascii_letters, strict=False))
_FUNCTION_POS = frozenset("ADP AUX CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SYM".split())  # noqa: SIM905
_MARKUP_WORDS = frozenset({"rt", "via", "amp", "http", "https", "www"})
_ITEM_WORD = re.compile(r"[^\W\d_][^:\s]+")
_STEMMERS = {"en": "english", "ar": "arabic", "es": "spanish", "fr": "french", "it": "italian"}

TOKEN_CLASSES = [
    (pos_code + kind_code, kind, pos or None)
    for pos, pos_code in _POS_CODES.items()
    for kind, kind_code in _KIND_CODES.items()
]


class TokenRows(NamedTuple):
    """One value a Doc in each."""

    tokens: list[str]
    items: list[set[str]]
    words: list[int]
    templates: list[int | None]


class TokenCollector:
    """Turns a batch of Docs into rows, with the work for each distinct token done once."""

    def __init__(self, nlp: Language, word_form: str) -> None:
        if word_form not in WORD_FORMS:
            raise ConfigError(unknown("value of tweetspacy.words", word_form, WORD_FORMS))
        if word_form == "stem" and nlp.lang not in _STEMMERS:
            raise ConfigError(unknown("language to stem", str(nlp.lang), _STEMMERS))
        stems = word_form == "stem"
        self._stem = snowballstemmer.stemmer(_STEMMERS[str(nlp.lang)]).stemWord if stems else None
        self._strings = nlp.vocab.strings
        self._stop_words = nlp.Defaults.stop_words | _MARKUP_WORDS
        self._described: dict[bool, Memo[tuple[int, ...], tuple[str, str, int]]] = {
            True: Memo(lambda key: self._describe(key, in_language=True)),
            False: Memo(lambda key: self._describe(key, in_language=False)),
        }

    def collect(self, docs: Sequence[Doc], *, in_language: bool) -> TokenRows:
        """Tweets in another language give their tokens as written, and their hashtags."""
        batch = Batch(docs, _ATTRS)
        _, first, inverse = np.unique(
            (batch.columns * _MIXERS).sum(axis=0), return_index=True, return_inverse=True
        )
        distinct = zip(*batch.columns[:, first].tolist(), strict=True)
        described = list(map(self._described[in_language].__getitem__, distinct))
        entries, items, hashes = zip(*described, strict=True) if described else ((), (), ())

        def by_doc(values: Sequence[object]) -> list[list]:
            spread = np.fromiter(values, object, len(values))[inverse]
            kept = spread.nonzero()[0]
            flat, bounds = spread[kept].tolist(), np.searchsorted(kept, batch.offsets).tolist()
            return [flat[start:end] for start, end in pairwise(bounds)]

        def summed(values: np.ndarray) -> list[int]:
            running = np.concatenate([np.zeros(1, np.int64), values.cumsum(dtype=np.int64)])
            return np.diff(running[batch.offsets]).tolist()

        word_hashes = np.array(hashes, dtype=np.int64)[inverse]
        return TokenRows(
            tokens=[f"[{','.join(own)}]" for own in by_doc(entries)],
            items=[set(" ".join(own).split()) for own in by_doc(items)],
            words=summed(word_hashes != 0),
            templates=[template or None for template in summed(word_hashes)],
        )

    def _describe(self, key: tuple[int, ...], in_language: bool) -> tuple[str, str, int]:
        """A token's entry in `token_lists`, its items joined by spaces, and its template hash."""
        strings = self._strings
        text = strings[key[0]]
        if text.isspace():
            return "", "", 0
        kind, lower, pos = kind_of(text), text.lower(), _POS_NAMES[key[3]]
        norm = strings[key[1]] if in_language else lower
        lemma, tag = strings[key[2]], strings[key[4]]
        head = _POS_CODES[pos] + _KIND_CODES[kind] + text
        # The usual values are those that the `tokens` view fills in. SQLite lowers only ASCII.
        rest = [
            None if norm == lower and (text.isascii() or norm == text) else norm != text and norm,
            None if lemma == (norm if pos else "") else lemma != text and lemma,
            None if tag == pos else tag,
        ]
        while rest and rest[-1] is None:
            rest.pop()
        entry = orjson.dumps([head, *(0 if v is False else v for v in rest)] if rest else head)
        items = ""
        if kind == "hashtag":
            items = "#" + lower[1:]
        elif kind == "word" and in_language and pos not in _FUNCTION_POS:
            items = self._word_items(norm, lemma)
        # The space keeps a word from being one of spaCy's symbols, whose ids are small numbers.
        is_wording = kind in ("word", "hashtag") and lower != "rt"
        return entry.decode(), items, get_string_id(f" {lower}") >> 1 if is_wording else 0

    def _word_items(self, norm: str, lemma: str) -> str:
        if norm in self._stop_words:
            return ""
        words = (norm if self._stem else lemma or norm).lower().split()
        kept = [w for w in words if w not in self._stop_words and _ITEM_WORD.fullmatch(w)]
        return " ".join(map(self._stem, kept) if self._stem else kept)
