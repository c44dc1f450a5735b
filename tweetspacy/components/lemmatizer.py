"""The `tweet_lemmatizer` component."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from spacy import symbols
from spacy.attrs import LEMMA, LOWER, NORM, ORTH, POS
from spacy.scorer import Scorer
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import BatchPipe
from tweetspacy.components.batch import Batch
from tweetspacy.components.caches import Memo
from tweetspacy.components.lemmas import Lemmas
from tweetspacy.components.tokenizer import kind_of

_CLASSES = {
    0: "",
    symbols.NOUN: "noun",
    symbols.VERB: "verb",
    symbols.AUX: "verb",
    symbols.ADJ: "adj",
    symbols.ADV: "adv",
    symbols.PART: "other",
}
_LOOKED_UP, _NAME, _SIGN = 1, 2, 3
_TREATMENT = np.zeros(symbols.SPACE + 1, dtype=np.uint8)
_TREATMENT[list(_CLASSES)] = _LOOKED_UP
_TREATMENT[[symbols.PROPN, symbols.X]] = _NAME
_TREATMENT[[symbols.PUNCT, symbols.SYM, symbols.SPACE]] = _SIGN
_SLOTS = 2**16
# The normalizer's benchmark respells another word as these. Lemmas are what a report counts and
# prints, and it must not put a slur in the mouth of someone who did not write it.
_SLURS = frozenset(map(get_string_id, ("nigger", "niggers")))
_lemmas = cache(Lemmas)


class _Lookup:
    """A norm's hash and a part of speech -> the lemma, or ``""`` for a token that is no word."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, key: tuple[int, int]) -> str:
        norm = self.vocab.strings[key[0]]
        if norm.isalpha() or kind_of(norm.partition(" ")[0]) == "word":
            return _lemmas().lemma(norm, _CLASSES[key[1]])
        return ""


class Lemmatizer(BatchPipe):
    """Sets `token.lemma_` from the token's norm and part of speech. Names keep their text."""

    kind = "lemmatizer"

    def __init__(self, vocab: Vocab, name: str) -> None:
        super().__init__(vocab, name)
        # Strings, not hashes: a string added inside a memory zone must be added again after it.
        self._memo = Memo(_Lookup(vocab))
        # Most words are their own lemma. Their keys are noted here, to be skipped in bulk.
        self._plain = np.zeros(_SLOTS, dtype=np.uint64)

    def annotate(self, docs: Sequence[Doc]) -> None:
        batch = Batch(docs, [ORTH, LOWER, NORM, POS])
        texts, lower, norms, pos = batch.columns
        for slur in _SLURS.intersection(norms[norms != lower].tolist()):
            np.copyto(norms, lower, where=norms == slur)
        treatment = _TREATMENT[pos]
        verbatim = (treatment == _SIGN) | ((treatment == _NAME) & (norms == lower))
        lemmas = np.where(verbatim, texts, norms)
        marks = norms + pos
        slots = (marks % _SLOTS).view(np.int64)
        words = ((treatment == _LOOKED_UP) & (self._plain[slots] != marks)).nonzero()[0]
        unsure = norms[words]
        keys = zip(unsure.tolist(), pos[words].tolist(), strict=True)
        found = map(self.vocab.strings.add, map(self._memo.__getitem__, keys))
        lemmas[words] = looked_up = np.fromiter(found, np.uint64, len(words))
        plain = words[looked_up == unsure]
        self._plain[slots[plain]] = marks[plain]
        batch.write([LEMMA], np.where(lemmas, lemmas, texts))

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return Scorer.score_token_attr(examples, "lemma", **settings)
