"""What the components for sentences, entities and phrases need to know of a token's text."""

import numpy as np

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


def _trait(text: str) -> tuple[int]:
    if text.isspace():
        return (LINE_END if len(f"{text}.".splitlines()) > 1 else SPACE,)
    return (_OF_TEXT.get(text) or _OF_KIND.get(kind_of(text), MARKUP),)


_traits = ByType(_trait, np.uint8)


def traits(batch: Batch) -> np.ndarray:
    """One of `TRAITS` for each token."""
    return batch.shared(_traits)[0]
