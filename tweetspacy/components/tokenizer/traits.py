"""What several components need to know of a token's text."""

import numpy as np
from spacy.attrs import ORTH
from spacy.strings import get_string_id

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.typetable import ByType
from tweetspacy.components.tokenizer.kinds import kind_of

TRAITS = WORD, HYPHEN, PUNCTUATION, HASHTAG, MARKUP, SPACE, LINE_END = range(7)
"""`WORD` includes numbers. `MARKUP` is handles, links, faces and `RT`. Whitespace comes last."""

_OF_KIND = {
    "word": WORD,
    "number": WORD,
    "hashtag": HASHTAG,
    **dict.fromkeys(("punct", "symbol", "cashtag"), PUNCTUATION),
}
_OF_TEXT = {"RT": MARKUP, "-": HYPHEN}
_STAND_INS = {"mention": "@user", "url": "https://t.co/0"}
_STAND_IN_IDS = {kind: get_string_id(text) for kind, text in _STAND_INS.items()}


def _describe(text: str) -> tuple[int, int]:
    if text.isspace():
        return LINE_END if len(f"{text}.".splitlines()) > 1 else SPACE, 0
    kind = kind_of(text)
    return _OF_TEXT.get(text) or _OF_KIND.get(kind, MARKUP), _STAND_IN_IDS.get(kind, 0)


_described = ByType(_describe, np.uint8, np.uint64)


def _read(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    own, stand_ins = _described(batch)
    return own, np.where(stand_ins[:, None], stand_ins[:, None], batch.read(ORTH))


def traits(batch: Batch) -> np.ndarray:
    """One of `TRAITS` for each token."""
    return batch.shared(_read)[0]


def masked(batch: Batch) -> np.ndarray:
    """The column ORTH, with one text for all handles and one for all links. Do not change it.

    Most of those are new types, which a model that reads them all alike need not work out again.
    """
    for text in _STAND_INS.values():
        batch.vocab.strings.add(text)
    return batch.shared(_read)[1]
