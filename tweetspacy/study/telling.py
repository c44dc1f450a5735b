"""The terms that set some tweets apart from others, and a tweet that is typical of them.

Texts are compared only with those of their own language, or the terms would just tell languages.
"""

from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tweetspacy.study.baskets import by_language, loaded, studied_languages
from tweetspacy.study.columns import numbers, weights
from tweetspacy.study.findings import Evidence
from tweetspacy.study.intervals import difference_z, two_sided
from tweetspacy.study.study import Study, shared
from tweetspacy.study.terms import collection_hashtags, word_languages
from tweetspacy.values.items import item_kind

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_KINDS = ("word", "hashtag", "phrase")
_MIN_TEXTS = 3
_MIN_RATIO = 1.5
"""How many times commoner a term must be to tell anything."""
_MOSTLY = 0.6
"""A word gives way to a phrase that is in this share of its texts."""
_CANDIDATES = 60
_SHORT = 10
"""A text with fewer terms gains nothing in typicality by being short."""
_NEVER_HOLDS = 3
"""No term that is within this many standard errors passes the rule for findings."""


class Term(NamedTuple):
    """A term, and its shares of one language's texts on the two sides. Each text counts once."""

    term: str
    share: float
    other_share: float
    evidence: Evidence
    lang: str


class _Terms(NamedTuple):
    names: list[str]
    held: "csr_array"
    """A row for each of the study's tweets, with a 1 for each of its terms."""
    worth: np.ndarray
    """Each tweet's weight."""
    languages: dict[str, np.ndarray]
    """For each language that is compared, a mask of its tweets."""


@shared
def _terms(study: Study) -> _Terms:
    from scipy.sparse import csr_array

    corpus, size = loaded(study), len(numbers(study))
    places, vocabulary = numbers(study).searchsorted(corpus.tweets), corpus.baskets.vocabulary
    common = compress(vocabulary, (corpus.baskets.counts() >= _MIN_TEXTS).tolist())
    collected = {row["hashtag"] for row in collection_hashtags(study)}
    wanted = [item for item in common if item_kind(item) in _KINDS and item not in collected]
    baskets = corpus.baskets.renumber(wanted)
    sizes, languages = np.zeros(size + 1, np.int32), {}
    sizes[places + 1] = baskets.sizes()
    for lang in dict.fromkeys([*word_languages(study), *studied_languages(study)]):
        languages[lang] = np.zeros(size, bool)
        languages[lang][places] = by_language(study)[lang]
    parts = (np.ones(len(baskets.items), np.int8), baskets.items, sizes.cumsum(dtype=np.int32))
    names = [item.removeprefix("phrase:") for item in baskets.vocabulary]
    return _Terms(names, csr_array(parts, (size, len(names))), weights(study), languages)


def language_masks(study: Study) -> dict[str, np.ndarray]:
    """For each language that `telling_terms` compares, the largest first, a mask of its tweets."""
    return _terms(study).languages


def with_term(study: Study, term: str) -> np.ndarray:
    """For each tweet, whether it has one of the terms that `telling_terms` gave."""
    names, held, *_ = _terms(study)
    return held @ np.array([name == term for name in names]) > 0


@shared
def _totals(study: Study, lang: str) -> tuple[np.ndarray, float]:
    return _held(study, np.flatnonzero(language_masks(study)[lang]))


def _held(study: Study, places: np.ndarray) -> tuple[np.ndarray, float]:
    """How many of these texts have each term, and how many there are."""
    _, held, worth, _ = _terms(study)
    return worth[places] @ held[places], float(worth[places].sum())


def _places(tweets: np.ndarray) -> np.ndarray:
    return np.flatnonzero(tweets) if tweets.dtype == bool else tweets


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
    names, _, _, languages = _terms(study)
    tweets, rest = _places(tweets), None if against is None else _places(against)
    ranked: list[tuple[float, Term]] = []
    most = max(_CANDIDATES, 4 * top)
    for lang, mask in languages.items():
        if not len(inside := tweets[mask[tweets]]):
            continue
        hits, size = _held(study, inside)
        if rest is None:
            totals, total = _totals(study, lang)
            others, other_size = np.maximum(totals - hits, 0), total - size
        else:
            others, other_size = _held(study, rest[mask[rest]])
        if min(size, other_size) < 1:
            continue
        own = np.flatnonzero(hits >= _MIN_TEXTS)
        own = own[hits[own] / size > (1 if by_gain else _MIN_RATIO) * others[own] / other_size]
        shares, other_shares = hits[own] / size, others[own] / other_size
        z = difference_z(hits[own], size, others[own], other_size)
        merits = shares - other_shares if by_gain else z
        order = np.argsort(-merits, kind="stable")
        for place in order[z[order] > _NEVER_HOLDS] if by_gain else order[:most]:
            texts, comparisons = round(min(hits[own[place]], other_size)), len(names) * tries
            evidence = Evidence(texts, two_sided(z[place]), comparisons * len(languages))
            if evidence.holds or not by_gain:
                figures = float(shares[place]), float(other_shares[place])
                ranked.append((merits[place], Term(names[own[place]], *figures, evidence, lang)))
    best = sorted(ranked, key=lambda pair: -pair[0])[:most]
    return _each_said_once([term for _, term in best])[:top]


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
    """Of the tweets with most of the terms, the one that is worded most like the others."""
    names, held, worth, _ = _terms(study)
    values = {term: 1 + (place == 0) for place, term in enumerate(terms)}
    places = np.arange(len(worth))[tweets]
    rows = held[places]
    scores = rows @ np.array([values.get(name, 0) for name in names], float)
    if not scores.any():
        return ""
    best = np.flatnonzero(scores == scores.max())
    rows = rows[best]
    usual = (worth[places[best]] @ rows) * [name[0] != "#" for name in names]
    likeness = rows @ usual / np.sqrt(np.diff(rows.indptr).clip(_SHORT))
    return study.text(int(numbers(study)[places[best[likeness.argmax()]]]))
