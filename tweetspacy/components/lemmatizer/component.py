"""The `tweet_lemmatizer` component."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy import symbols
from spacy.attrs import LEMMA, LOWER, NORM, ORTH, POS
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import ArrayPipe
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.typetable import ByType, by_type, restore
from tweetspacy.components.lemmatizer.lemmas import english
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
_NAMES = {symbols.PROPN, symbols.X}
_SIGNS = {symbols.PUNCT, symbols.SYM, symbols.SPACE}
_is_word = ByType(lambda text: (text.isalnum(),), bool)


def _lemma(text: str, norm: str, pos: int) -> str:
    if pos in _CLASSES:
        is_word = norm.isalpha() or kind_of(norm.partition(" ")[0]) == "word"
        return (is_word and english().lemma(norm, _CLASSES[pos])) or text
    return text if pos in _SIGNS or (pos in _NAMES and norm == text.lower()) else norm


class Lemmatizer(ArrayPipe):
    """Sets `token.lemma_` from the token's norm and part of speech. Names keep their text."""

    kind = "lemmatizer"

    def __init__(self, vocab: Vocab, name: str, lemmas_elsewhere: object = False) -> None:
        """`lemmas_elsewhere` is true while the pipeline has a lemmatizer of another kind."""
        super().__init__(vocab, name)
        self._lemmas_elsewhere = lemmas_elsewhere
        self._types = by_type(self._describe, np.uint64, object)

    def _describe(self, orth: int, norm: int, pos: int) -> tuple[int, str | None]:
        strings = self.vocab.strings
        text, form = strings[orth], strings[norm]
        lemma = _lemma(text, form, pos)
        if lemma in (text, form):
            return orth if lemma == text else norm, None
        return strings.add(lemma), lemma

    def mark(self, batch: Batch) -> None:
        lemmas, texts = self._types.lookup(batch.read(ORTH, NORM, POS))
        restore(self.vocab, texts)
        if self._lemmas_elsewhere:
            # The other lemmatizer does not read norms, so corrected words are left to us.
            old, norms, lowers = batch.read(LEMMA, NORM, LOWER).T
            lemmas = np.where((norms != lowers) & _is_word(batch)[0], lemmas, old)
        batch.write([LEMMA], lemmas)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return Scorer.score_token_attr(examples, "lemma", **settings)
