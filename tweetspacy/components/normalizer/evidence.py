"""Candidates and features that need large text collections, and so are found in training."""

import math
from os.path import commonprefix

from rapidfuzz import process
from rapidfuzz.distance import Indel

from tweetspacy.components.base.caches import Memo
from tweetspacy.components.normalizer.candidates import (
    Candidates,
    nearest,
    propose,
    shrink,
    slang,
)
from tweetspacy.components.normalizer.features import spelling_rows
from tweetspacy.components.normalizer.lexicon import NAME, WORD, Lexicon
from tweetspacy.components.normalizer.sources import Evidence
from tweetspacy.text.slurs import adds_slur

WIDTH = 19


class Describer:
    """The candidates of a word, and their features with the evidence's columns last."""

    def __init__(self, evidence: Evidence, lexicon: Lexicon) -> None:
        self.evidence, self.lexicon = evidence, lexicon
        self._profiles = Memo(self._profile)

    def describe(self, word: str) -> tuple[Candidates, list[list[float]]]:
        candidates = propose(word, self.lexicon)
        known = word in self.evidence.known
        if known:
            self._extend(word, candidates)
        if not candidates:
            return {}, []
        rows = spelling_rows(word, candidates, self.lexicon)
        extras = self._rows(word, candidates) if known else [[0.0] * WIDTH] * len(rows)
        return candidates, [row + extra for row, extra in zip(rows, extras, strict=True)]

    def _path(self, word: str) -> str:
        return self.evidence.clusters.get(word, ("", 0))[0]

    def _profile(self, path: str) -> tuple[list[str], list[str], list[float]]:
        """A cluster's main words, its slang, and how much of it is words, names and slang."""
        members, lexicon = self.evidence.members.get(path, []), self.lexicon
        listed = [word for word in members if word in slang()]
        usual = [word for word in members if word in lexicon.usual and word not in slang()]
        statuses = [lexicon.status(word) for word in members[:50]]
        size = max(len(statuses), 1)
        shares = [sum(s >= WORD for s in statuses) / size, statuses.count(NAME) / size]
        return usual[:200], listed, [*shares, math.sqrt(len(listed) / max(len(members), 1))]

    def _extend(self, word: str, candidates: Candidates) -> None:
        usual, listed, _ = self._profiles[self._path(word)]
        short = min(shrink(word), key=len, default=word)
        found = []
        for members, source in ((usual, "cluster"), (listed, "neighbour")):
            scorer = Indel.normalized_similarity
            hits = process.extract(short, members, scorer=scorer, score_cutoff=0.55, limit=3)
            for hit in [hit[0] for hit in hits if hit[0] != word][:2]:
                found.append((slang()[hit][0] if members is listed else hit, source))
        if len(word) > 6 and not candidates:
            found += [(far, "far") for far in nearest(word, self.lexicon, 2, 2)]
        for candidate, source in found:
            if not adds_slur(word, candidate):
                candidates.setdefault(candidate, set()).add(source)

    def _counts(self, word: str) -> tuple[float, float, float]:
        evidence = self.evidence
        tweets = evidence.clusters.get(word, ("", 0))[1]
        counts = tweets, evidence.web.get(word, 0), evidence.corpus.counts[word]
        return math.log1p(counts[0] / 20), math.log1p(counts[1] / 3), math.log1p(counts[2])

    def _rows(self, word: str, candidates: Candidates) -> list[list[float]]:
        evidence, path, counts = self.evidence, self._path(word), self._counts(word)
        usual, listed, shares = self._profiles[path]
        meanings = [slang()[other][0] for other in listed if other != word]
        web, corpus = evidence.web.get(word, 0), evidence.corpus.counts[word]
        shared = [
            1.0,
            bool(path),
            *counts,
            *shares,
            (evidence.web_capitals.get(word, 0) + 0.3) / (web + 1),
            (evidence.corpus.capitals[word] + 0.3) / (corpus + 1),
        ]
        rows = []
        for candidate in candidates:
            head = candidate.split()[-1]
            other, others = self._path(head), self._counts(head)
            common = len(commonprefix([path, other]))  # noqa: RUF071
            rows.append(
                [
                    *shared,
                    bool(path) and path == other,
                    min(common, 8),
                    common / max(len(path), len(other), 1),
                    bool(path) and path == self._path(candidate.split()[0]),
                    candidate in usual[:2],
                    math.log1p(meanings.count(candidate)),
                    self._profiles[other][2][0],
                    others[0] - counts[0] if path else 0,
                    others[1] - counts[1],
                ]
            )
        return rows
