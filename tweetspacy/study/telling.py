"""The terms that set some tweets apart from others, and a tweet that is typical of them."""

from collections.abc import Sequence
from itertools import compress, islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tweetspacy.items import item_kind
from tweetspacy.study.baskets import loaded, minable
from tweetspacy.study.columns import numbers, weights
from tweetspacy.study.findings import Evidence
from tweetspacy.study.intervals import Z, difference_z, two_sided
from tweetspacy.study.study import Study, shared
from tweetspacy.study.terms import collection_hashtags

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_KINDS = ("word", "hashtag", "phrase")
_MIN_TEXTS = 3
_MIN_RATIO = 1.5
"""How many times commoner a term must be to tell anything."""
_MOSTLY = 0.6
"""A word gives way to a phrase that is in this share of its texts."""
_CANDIDATES = 60


class Term(NamedTuple):
    """A term, and its shares of the texts on the two sides. Each text counts once."""

    term: str
    share: float
    other_share: float
    evidence: Evidence


class _Terms(NamedTuple):
    names: list[str]
    held: "csr_array"
    """A row for each of the study's tweets, with a 1 for each of its terms."""
    worth: np.ndarray
    """Each tweet's weight, or 0 if its words were not read."""


@shared
def _terms(study: Study) -> _Terms:
    from scipy.sparse import csr_array

    corpus, size = loaded(study), len(numbers(study))
    places, vocabulary = numbers(study).searchsorted(corpus.tweets), corpus.baskets.vocabulary
    common = compress(vocabulary, (corpus.baskets.counts() >= _MIN_TEXTS).tolist())
    collected = {row["hashtag"] for row in collection_hashtags(study)}
    wanted = [item for item in common if item_kind(item) in _KINDS and item not in collected]
    baskets = corpus.baskets.renumber(wanted)
    sizes, worth = np.zeros(size + 1, np.int32), np.zeros(size)
    sizes[places + 1] = baskets.sizes()
    worth[places] = weights(study)[places] * minable(study)
    parts = (np.ones(len(baskets.items), np.int8), baskets.items, sizes.cumsum(dtype=np.int32))
    names = [item.removeprefix("phrase:") for item in baskets.vocabulary]
    return _Terms(names, csr_array(parts, (size, len(names))), worth)


def texts_with_words(study: Study, tweets: np.ndarray) -> float:
    """How many distinct texts `telling_terms` counts among these tweets."""
    return float(_terms(study).worth[tweets].sum())


@shared
def _totals(study: Study) -> np.ndarray:
    terms = _terms(study)
    return terms.worth @ terms.held


def telling_terms(
    study: Study,
    tweets: np.ndarray,
    against: np.ndarray | None = None,
    *,
    top: int = 5,
    tries: int = 1,
    by_gain: bool = False,
) -> list[Term]:
    """The terms that are most clearly commoner in some tweets than in others, or than in the rest.

    Both are masks or places of the study's tweets. `tries` is how many such sets are compared.
    With `by_gain`, they are the terms with the largest gain in share among those that hold.
    """
    names, held, worth = _terms(study)
    hits, size = worth[tweets] @ held[tweets], texts_with_words(study, tweets)
    if against is None:
        others, other_size = np.maximum(_totals(study) - hits, 0), worth.sum() - size
    else:
        others, other_size = worth[against] @ held[against], texts_with_words(study, against)
    if min(size, other_size) < 1:
        return []
    ratio, gains = 1 if by_gain else _MIN_RATIO, hits / size - others / other_size
    own = np.flatnonzero((hits >= _MIN_TEXTS) & (hits / size > ratio * others / other_size))
    z = difference_z(hits[own], size, others[own], other_size)

    def term(place: int) -> Term:
        at = own[place]
        texts = round(min(hits[at], other_size))
        evidence = Evidence(texts, two_sided(z[place]), len(names) * tries)
        return Term(names[at], float(hits[at] / size), float(others[at] / other_size), evidence)

    order = np.argsort(-(gains[own] if by_gain else z), kind="stable")
    found = map(term, order[z[order] > Z] if by_gain else order)
    kept = (one for one in found if one.evidence.holds or not by_gain)
    return _each_said_once(list(islice(kept, max(_CANDIDATES, 4 * top))))[:top]


def _each_said_once(terms: Sequence[Term]) -> list[Term]:
    words = [set(term.term.lstrip("#").split()) for term in terms]
    said: set[str] = set()
    kept = []
    for term, own in zip(terms, words, strict=True):
        for longer, more in zip(terms, words, strict=True):
            if more > own and longer.share >= _MOSTLY * term.share and longer.evidence.holds:
                term, own = longer, more
                break
        if said.isdisjoint(own):
            kept.append(term)
            said |= own
    return kept


def typical_text(study: Study, tweets: np.ndarray, terms: Sequence[str]) -> str:
    """Of these tweets, those with most of the terms, and of those the one most like the others."""
    names, held, worth = _terms(study)
    values = {term: 1 + (place == 0) for place, term in enumerate(terms)}
    places = np.arange(len(worth))[tweets]
    rows = held[places]
    scores = rows @ np.array([values.get(name, 0) for name in names], float)
    if not scores.any():
        return ""
    best = np.flatnonzero(scores == scores.max())
    rows = rows[best]
    likeness = rows @ (worth[places[best]] @ rows) / np.sqrt(np.diff(rows.indptr))
    return study.text(int(numbers(study)[places[best[likeness.argmax()]]]))
