"""What each token can be in a phrase, and where no phrase may go on."""

import numpy as np
from spacy import symbols
from spacy.attrs import NORM, ORTH, SENT_START

from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.fragments import cut_off
from tweetspacy.components.base.typetable import ByType
from tweetspacy.components.phrases.patterns import (
    ADJECTIVE,
    DETERMINER,
    NAME,
    NOUN,
    NUMBER,
    QUANTIFIER,
)
from tweetspacy.components.tagger.words import token_kind

_ROLES = np.zeros(symbols.SPACE + 1, dtype=np.uint8)
_ROLES[[symbols.PROPN, symbols.NOUN, symbols.ADJ]] = NAME, NOUN, ADJECTIVE
_ROLES[[symbols.NUM, symbols.DET]] = NUMBER, DETERMINER

_PLAIN, _NO_WORD, _QUANTITY, _DAY, _WEEKDAY, _NAMES_A_DAY = range(6)
_CLASSES = {
    word: kind
    for kind, words in {
        _NO_WORD: "thanks thx please pls plz lol lmao smh omg wtf rt via sure sorry",
        _QUANTITY: "more most many much few fewer less least several other same such own only",
        _DAY: "today tomorrow tonight yesterday",
        _WEEKDAY: "monday tuesday wednesday thursday friday saturday sunday",
        _NAMES_A_DAY: "black good cyber easter super palm ash holy",
    }.items()
    for word in words.split()
}


def _class_of(text: str, norm: str) -> tuple[int]:
    return (_CLASSES.get(norm, _PLAIN) if token_kind(text) in ("word", "number") else _NO_WORD,)


_classes = ByType(_class_of, np.uint8, attrs=(ORTH, NORM))


def roles_and_breaks(batch: Batch, pos: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each token's role, and the positions that start a stretch. No phrase is in two stretches."""
    (classes,), roles = _classes(batch), _ROLES.take(pos)
    roles[(classes == _QUANTITY) & (roles == ADJECTIVE)] = QUANTIFIER
    roles[classes == _NO_WORD] = 0
    roles[cut_off(batch)] = 0
    is_noun = (roles == NOUN) | (roles == NAME)
    starts = np.append(batch.read(SENT_START).ravel() == 1, True)
    # `flight tomorrow` and `flight Friday` are a noun and a time. `Black Friday` is a name.
    after_noun = is_noun[:-1] & (classes[:-1] != _NAMES_A_DAY)
    starts[1:-1] |= (classes[1:] == _DAY) | ((classes[1:] == _WEEKDAY) & after_noun)
    # A number before a noun counts that noun, as in `1 hour 46 minutes`.
    starts[1:-2] |= is_noun[:-2] & (roles[1:-1] == NUMBER) & (roles[2:] == NOUN)
    starts[batch.offsets] = True
    return roles, starts.nonzero()[0]
