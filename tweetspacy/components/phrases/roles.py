"""What each token can be in a phrase, and where no phrase may go on."""

import numpy as np
from spacy import symbols
from spacy.attrs import ENT_IOB, NORM, SENT_START, SPACY
from spacy.strings import get_string_id

from tweetspacy.compiled import kernel
from tweetspacy.components.base.batch import BEGINS, OUTSIDE, Batch
from tweetspacy.components.base.fragments import cut_off
from tweetspacy.components.phrases.patterns import (
    ADJECTIVE,
    DETERMINER,
    NAME,
    NOUN,
    NUMBER,
    QUANTIFIER,
)
from tweetspacy.components.tokenizer.traits import HYPHEN, WORD, traits

_ROLES = np.zeros(symbols.SPACE + 1, dtype=np.uint8)
_ROLES[[symbols.PROPN, symbols.NOUN, symbols.ADJ]] = NAME, NOUN, ADJECTIVE
_ROLES[[symbols.NUM, symbols.DET]] = NUMBER, DETERMINER

_PLAIN, _NO_WORD, _QUANTITY, _DAY, _WEEKDAY, _NAMES_A_DAY = range(6)
_LISTED = {
    _NO_WORD: "thanks thx please pls plz lol lmao smh omg wtf rt via sure sorry asap",
    _QUANTITY: "more most many much few fewer less least several other same such own only",
    _DAY: "today tomorrow tonight yesterday",
    _WEEKDAY: "monday tuesday wednesday thursday friday saturday sunday",
    _NAMES_A_DAY: "black good cyber easter super palm ash holy",
}
_CLASSES = {get_string_id(word): kind for kind, words in _LISTED.items() for word in words.split()}
_NORMS = np.array(sorted(_CLASSES), np.uint64)
_KINDS = np.array([_CLASSES[norm] for norm in _NORMS.tolist()], np.uint8)


def roles_and_breaks(batch: Batch, pos: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each token's role, whether it goes on a hyphenated word, and where stretches start.

    No phrase is in two stretches.
    """
    norms, spaces, sentences, entities = batch.read(NORM, SPACY, SENT_START, ENT_IOB).T.copy()
    roles, own, nearest = _ROLES.take(pos), traits(batch), _NORMS.searchsorted(norms)
    classes = _KINDS.take(nearest, mode="clip") * (_NORMS.take(nearest, mode="clip") == norms)
    classes[own != WORD] = _NO_WORD
    classes[cut_off(batch)] = _NO_WORD
    starts, goes_on = np.zeros((2, len(pos) + 1), bool)
    starts[:-1] = sentences == 1
    starts[batch.offsets] = True
    _refine(roles, classes, own == HYPHEN, spaces, entities, starts, goes_on)
    return roles, goes_on, starts.nonzero()[0]


@kernel()
def _refine(
    roles: np.ndarray,
    classes: np.ndarray,
    hyphens: np.ndarray,
    spaces: np.ndarray,
    entities: np.ndarray,
    starts: np.ndarray,
    goes_on: np.ndarray,
) -> None:
    """Correct `roles`, and add to `starts` and `goes_on`."""
    for token in range(len(roles)):
        if classes[token] == _NO_WORD:
            roles[token] = 0
        elif classes[token] == _QUANTITY and roles[token] == ADJECTIVE:
            roles[token] = QUANTIFIER
    first = 0
    while first < len(roles):
        last = first
        while not (starts[last + 1] or starts[last + 2] or spaces[last] or spaces[last + 1]):
            if not hyphens[last + 1] or classes[last] == _NO_WORD or classes[last + 2] == _NO_WORD:
                break
            last += 2
        following = 0 if starts[last + 1] else roles[last + 1]
        # A hyphenated word is what its last part is, or else describes a noun: `check-in desk`.
        role = roles[last] if NAME <= roles[last] <= NUMBER else ADJECTIVE * (following == NOUN)
        if last > first and role:
            for token in range(first, last + 1):
                roles[token], goes_on[token] = role, token > first
        elif not starts[first] and roles[first - 1] in (NAME, NOUN):
            # `flight Friday` is a noun and a time, and `Black Friday` is a name.
            is_time = classes[first] == _WEEKDAY and classes[first - 1] != _NAMES_A_DAY
            # A number before a noun counts that noun, as in `1 hour 46 minutes`.
            counts = roles[first] == NUMBER and following == NOUN
            # A name does not go on from a common noun or from another name: `tour England`.
            is_name = entities[first] == BEGINS and (
                roles[first - 1] == NOUN or entities[first - 1] != OUTSIDE
            )
            starts[first] = is_time or counts or is_name
        if classes[first] == _DAY:
            starts[first] = True
        first = last + 1
