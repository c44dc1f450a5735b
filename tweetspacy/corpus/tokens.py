"""What the store keeps of every tweet's tokens: the tokens, word items, hashtags and template."""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from operator import iadd
from typing import NamedTuple

import numpy as np
import snowballstemmer
from spacy import parts_of_speech
from spacy.attrs import IS_STOP, LEMMA, NORM, ORTH, POS, TAG
from spacy.language import Language
from spacy.strings import get_string_id

from tweetspacy.bundled import standard_names
from tweetspacy.components.base import Batch, Spans
from tweetspacy.components.base.fragments import cut_off, name_parts
from tweetspacy.components.base.typetable import by_type
from tweetspacy.components.tokenizer import KINDS, kind_of
from tweetspacy.errors import ConfigError, unknown
from tweetspacy.lang.stock import Words
from tweetspacy.text.slurs import unless_slur
from tweetspacy.values.token_lists import encode, token_classes

WORD_FORMS = ("lemma", "stem")

_POS_NAMES = {int(number): name for name, number in parts_of_speech.IDS.items()}
_FUNCTION_POS = frozenset("ADP AUX CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SYM".split())  # noqa: SIM905
_MARKUP_WORDS = frozenset({"rt", "via", "amp", "http", "https", "www"})
_ITEM_WORD = re.compile(r"[^\W\d_][^:\s]+")

TOKEN_CLASSES = token_classes(_POS_NAMES.values(), KINDS)
_CODES = {(kind, pos or ""): code for code, kind, pos in TOKEN_CLASSES}


class TokenRows(NamedTuple):
    """One value a text in each."""

    tokens: list[str]
    items: list[set[str]]
    words: list[int]
    templates: list[int | None]


class TokenCollector:
    """Turns a batch into rows, with the work for each distinct token done once."""

    def __init__(self, nlp: Language, word_form: str, words: Words | None = None) -> None:
        if word_form not in WORD_FORMS:
            raise ConfigError(unknown("value of tweetspacy.words", word_form, WORD_FORMS))
        self._stem = _stemmer(str(nlp.lang)) if word_form == "stem" else None
        self._strings = nlp.vocab.strings
        getters = nlp.vocab.lex_attr_getters  # type: ignore[attr-defined]
        self._is_stop, self._cut = words or Words(getters[IS_STOP])
        self._tables = [by_type(self._describe, object, object, np.int64) for _ in range(2)]

    def collect(self, batch: Batch, covered: Iterable[Spans], *, in_language: bool) -> TokenRows:
        """Tweets in another language give their tokens as written, and their hashtags.

        The words in `covered` give no items, nor does a word or hashtag that was cut off.
        """
        tokens = batch.read(ORTH, LEMMA, POS, TAG, *([NORM] if in_language else []))
        entries, items, hashes = self._tables[in_language].lookup(tokens)
        for token in (*cut_off(batch).tolist(), *name_parts(batch)):
            items[token] = ()
        for spans in covered:
            for token in spans.tokens().tolist():
                items[token] = [item for item in items[token] if item[0] == "#"]

        def summed(values: np.ndarray) -> list[int]:
            running = np.concatenate([np.zeros(1, np.int64), values.cumsum(dtype=np.int64)])
            return np.diff(running[batch.offsets]).tolist()

        return TokenRows(
            tokens=[f"[{''.join(own)[1:]}]" for own in batch.split(entries.tolist())],
            items=[set(reduce(iadd, own, [])) for own in batch.split(items.tolist())],
            words=summed(hashes != 0),
            templates=[template or None for template in summed(hashes)],
        )

    def _describe(
        self, orth: int, lemma_id: int, pos_id: int, tag_id: int, norm_id: int | None = None
    ) -> tuple[str, tuple[str, ...], int]:
        """A comma and a token's entry in `token_lists`, its items, and its template hash."""
        strings = self._strings
        text = strings[orth]
        if text.isspace():
            return "", (), 0
        kind, lower, pos = kind_of(text), text.lower(), _POS_NAMES[pos_id]
        norm = lower if norm_id is None else strings[norm_id]
        lemma, tag = strings[lemma_id], strings[tag_id]
        entry = encode(_CODES[kind, pos], text, norm, lemma, pos, tag)
        items: tuple[str, ...] = ()
        if kind == "hashtag":
            items = ("#" + lower[1:],)
        elif kind == "word" and norm_id is not None and pos not in _FUNCTION_POS:
            items = self._word_items(norm, lemma)
        # The space keeps a word from being one of spaCy's symbols, whose ids are small numbers.
        is_wording = kind in ("word", "hashtag") and lower != "rt"
        template = get_string_id(f" {lower}") >> 1 if is_wording else 0
        return "," + entry, items, template

    def _word_items(self, norm: str, lemma: str) -> tuple[str, ...]:
        if self._is_left_out(norm):
            return ()
        words = self._cut((norm if self._stem else lemma or norm).lower())
        kept = [w for w in words if _ITEM_WORD.fullmatch(w) and not self._is_left_out(w)]
        return tuple([unless_slur(w, self._stem(w)) for w in kept] if self._stem else kept)

    def _is_left_out(self, word: str) -> bool:
        return word in _MARKUP_WORDS or self._is_stop(word)


def _stemmer(code: str) -> Callable[[str], str]:
    name = standard_names("languages").get(code, code).lower()
    names = snowballstemmer.algorithms()
    if name not in names:
        raise ConfigError(unknown("language to stem", name, names))
    return snowballstemmer.stemmer(name).stemWord
