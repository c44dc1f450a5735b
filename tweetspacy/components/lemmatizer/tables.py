"""`tweet_lemmatizer` for a language that has a folder: lemmas from its table, with no tags."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.attrs import IS_STOP, LEMMA, ORTH
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import ArrayPipe, Batch
from tweetspacy.components.base.typetable import by_type, restore
from tweetspacy.components.tokenizer import kind_of
from tweetspacy.lang.folder import Folder
from tweetspacy.text.slurs import unless_slur


def lemma(folder: Folder, text: str, inside: bool = False) -> str:
    """A word's lemma. One with a capital `inside` a sentence is a name, and its own lemma."""
    word = folder.plain(text) or text
    is_name = inside and word.istitle() and word.lower() not in folder.stop_words
    found = folder.lemma(word) or (word if is_name else word.lower())
    if is_name and not folder.rules.capital_nouns:
        # A name takes only its missing accents: `Mexico` is `México`.
        bare = unicodedata.normalize("NFD", found).encode("ascii", "ignore").decode()
        found = found.capitalize() if bare == word.lower() else word
    return unless_slur(word, found)


class TableLemmatizer(ArrayPipe):
    """Sets `token.lemma_`, and gives the vocabulary the folder's stop words, if it has any."""

    kind = "lemmatizer"

    def __init__(
        self, vocab: Vocab, name: str, folder: Folder, lemmas_elsewhere: object = False
    ) -> None:
        super().__init__(vocab, name)
        self._folder, self._lemmas_elsewhere = folder, lemmas_elsewhere
        self._types = by_type(self._describe, np.uint64, np.uint64, object, object, bool)
        if folder.stop_words:
            vocab.add_flag(folder.is_stop, IS_STOP)

    def _describe(self, orth: int) -> tuple[int, int, str | None, str | None, bool]:
        """The lemma at a sentence's start and inside one, as hashes and as new strings, and
        whether the sentence goes on after this token."""
        strings = self.vocab.strings
        text = strings[orth]
        kind = kind_of(text)
        if kind != "word":
            return orth, orth, None, None, kind in ("number", "hashtag") or text == ","
        first = lemma(self._folder, text)
        inner = first if text == text.lower() else lemma(self._folder, text, inside=True)
        new = [None if own == text else own for own in (first, inner)]
        return strings.add(first), strings.add(inner), new[0], new[1], True

    def mark(self, batch: Batch) -> None:
        first, inner, first_texts, inner_texts, goes_on = self._types.lookup(batch.read(ORTH))
        inside = np.append(False, goes_on)
        inside[batch.offsets] = False
        restore(self.vocab, np.where(inside[:-1], inner_texts, first_texts))
        lemmas = np.where(inside[:-1], inner, first)
        if self._lemmas_elsewhere:
            theirs = batch.read(LEMMA).ravel()
            lemmas = np.where(theirs != 0, theirs, lemmas)
        batch.write([LEMMA], lemmas)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return Scorer.score_token_attr(examples, "lemma", **settings)
