"""Tokens that nothing should count: what a platform cut off, and the parts of handles."""

from bisect import bisect_left

import numpy as np
from spacy.attrs import IDX, ORTH, SPACY
from spacy.strings import get_string_id

from tweetspacy.components.base.batch import Batch
from tweetspacy.text import handles
from tweetspacy.text.truncation import ELLIPSES, cut_at

_ELLIPSIS, _DOTS = map(np.uint64, map(get_string_id, ELLIPSES))
_AT_SIGNS, _JOINERS = (
    np.array(list(map(get_string_id, signs)), np.uint64) for signs in ("@＠", "-./:")
)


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


def name_parts(batch: Batch) -> list[int]:
    """The positions of the tokens that a mask would hide with a handle, as in `@ name`."""
    return batch.shared(_find_name_parts)


def _find_name_parts(batch: Batch) -> list[int]:
    orths, spaces = batch.read(ORTH, SPACY).T
    joins = np.isin(orths, _JOINERS) & (spaces == 0) & (np.roll(spaces, 1) == 0)
    suspects = np.unique(batch.owners((joins | np.isin(orths, _AT_SIGNS)).nonzero()[0]))
    starts, parts = batch.read(IDX).ravel().tolist() if len(suspects) else [], list[int]()
    for owner in suspects.tolist():
        first, after = batch.offsets[owner : owner + 2].tolist()
        for found in handles.find_private(batch.text(owner)):
            places = found.start, found.end
            parts += range(*(bisect_left(starts, at, first, after) for at in places))
    return parts
