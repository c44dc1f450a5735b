"""The words and hashtags that a platform cut off, which nothing should count."""

import numpy as np
from spacy.attrs import IDX, ORTH
from spacy.strings import get_string_id

from tweetspacy.components.base.batch import Batch
from tweetspacy.truncation import ELLIPSES, cut_at

_ELLIPSIS, _DOTS = map(np.uint64, map(get_string_id, ELLIPSES))


def cut_off(batch: Batch) -> np.ndarray:
    """The positions of such tokens, in order."""
    return batch.shared(_find)


def _find(batch: Batch) -> np.ndarray:
    orths = batch.read(ORTH).ravel()
    marks = ((orths == _ELLIPSIS) | (orths == _DOTS)).nonzero()[0]
    if not len(marks):
        return marks
    places, cuts = batch.read(IDX).ravel()[marks].tolist(), {}
    owners = batch.owners(marks).tolist()
    for owner in set(owners):
        cuts[owner] = cut_at(batch.text(owner))
    return marks[[cuts[owner] == place for owner, place in zip(owners, places, strict=True)]] - 1
