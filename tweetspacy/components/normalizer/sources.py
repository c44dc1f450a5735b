"""The unlabelled inputs of training: word lists, a corpus of tweets and word clusters."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import numpy as np

from tweetspacy.components.base.caches import Memo
from tweetspacy.components.clusters import read_clusters
from tweetspacy.components.normalizer.base import EDGE, LONGEST, is_word, symbol_of
from tweetspacy.components.normalizer.dictionaries import fold
from tweetspacy.components.normalizer.lexicon import (
    COMMON,
    NAME,
    RANKS,
    RARE,
    UNLISTED,
    WORD,
    Lexicon,
    pack_counts,
)
from tweetspacy.errors import InputError

_SCOWL = re.compile(r"(english|american|british|variant_1|british_variant_1)-([a-z-]+)\.(\d\d)")
# Contractions stay whole here, because that is how candidates spell them.
_TOKEN = re.compile(r"https?://\S+|&\w+;|[@#]?\w+(?:['’]\w+)*|[^\w\s]+")
MIN_COUNT = 3
"""Rarer words and bigrams of the corpus are forgotten."""


def lookup_table(name: str) -> dict[str, Any]:
    """One of the English tables of spacy-lookups-data."""
    import spacy_lookups_data
    from spacy.util import load_language_data

    return cast(dict[str, Any], load_language_data(spacy_lookups_data.en[name]))


def read_scowl(folder: str | Path) -> dict[str, int]:
    """Word -> status, from SCOWL's lists of American and British English up to size 70."""
    words: dict[str, int] = {}
    for path in sorted(Path(folder).iterdir()):
        found = _SCOWL.fullmatch(path.name)
        if not found or (size := int(found[3])) > 70:
            continue
        status = COMMON if size <= 35 else WORD if size <= 55 else RARE
        # SCOWL's own release is Latin-1 and Debian's is UTF-8. They agree on the ASCII words.
        for word in path.read_text(encoding="latin-1").split():
            if word.isascii() and (size <= 60 or found[2] == "words") and not word.endswith("'s"):
                name = found[2] in ("abbreviations", "proper-names") or not word.islower()
                own = COMMON if word == "I" or word.startswith("I'") else NAME if name else status
                words[word.lower()] = max(own, words.get(word.lower(), UNLISTED))
    if not words:
        raise InputError(f"{folder} holds no SCOWL lists, such as english-words.35.")
    return words


@dataclass
class Corpus:
    """Counts of the words and bigrams of some tweets."""

    counts: Counter[str] = field(default_factory=Counter)
    capitals: Counter[str] = field(default_factory=Counter)
    foreign: Counter[str] = field(default_factory=Counter)
    """Counts in the tweets whose words are mostly not in the dictionary."""
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)

    @classmethod
    def count(cls, texts: Iterable[str], dictionary: Mapping[str, int]) -> Corpus:
        corpus, tokens, seen = cls(), Counter[str](), set()
        symbols = Memo[str, str](lambda token: symbol_of(fold(token)))
        english = Memo[str, int](
            lambda word: word.isalpha() * (1 if dictionary.get(word, UNLISTED) >= WORD else -1)
        )
        for text in texts:
            found = _TOKEN.findall(text)
            line = (EDGE, *map(symbols.__getitem__, found), EDGE)
            # Copies of one tweet would make its misspellings look like words.
            if (key := hash(line[4:16] if len(line) > 16 else line)) not in seen:
                seen.add(key)
                tokens.update(token for token in found if token[0].isupper())
                corpus.counts.update(line[1:])
                corpus.pairs.update(pairwise(line))
                if sum(map(english.__getitem__, line)) < 0:
                    corpus.foreign.update(line)
        for token, count in tokens.items():
            corpus.capitals[fold(token)] += count
        corpus.pairs = Counter({pair: n for pair, n in corpus.pairs.items() if n >= MIN_COUNT})
        return corpus


class Evidence:
    """What large text collections say of a word. Only training sees it."""

    def __init__(
        self,
        dictionary: Mapping[str, int],
        corpus: Corpus,
        clusters: Mapping[str, tuple[str, int]],
        web: Mapping[str, float],
    ) -> None:
        """`clusters` is word -> (path, count), and `web` is cased word -> log probability."""
        self.dictionary, self.corpus, self.clusters = dictionary, corpus, clusters
        self.web: dict[str, float] = {}
        self.web_capitals: dict[str, float] = {}
        for word, log in web.items():
            lower, count = word.lower(), math.exp(log) * 1e9
            self.web[lower] = self.web.get(lower, 0) + count
            if lower != word:
                self.web_capitals[lower] = self.web_capitals.get(lower, 0) + count
        self.members: dict[str, list[str]] = {}
        for word in sorted(clusters, key=lambda word: -clusters[word][1]):
            self.members.setdefault(clusters[word][0], []).append(word)
        self.known = {*clusters, *(word for word, n in corpus.counts.items() if n >= MIN_COUNT)}
        self.known = {w for w in {*self.known, *dictionary} if len(w) <= LONGEST and is_word(w)}
        """The words whose candidates are ranked in advance."""

    @classmethod
    def gather(
        cls, scowl: str | Path, texts: Iterable[str], clusters: str | Path | None = None
    ) -> Evidence:
        """Read the word lists and the clusters, and count the tweets."""
        dictionary, paths = read_scowl(scowl), read_clusters(clusters) if clusters else {}
        return cls(dictionary, Corpus.count(texts, dictionary), paths, lookup_table("lexeme_prob"))

    def is_foreign(self, word: str) -> bool:
        """Whether the corpus has a word mostly in tweets of other languages."""
        return self.corpus.foreign[word] >= max(MIN_COUNT, 0.6 * self.corpus.counts[word])

    def is_name(self, word: str) -> bool:
        """Whether a word nearly always has a capital: in the corpus, or else on the web."""
        if self.corpus.counts[word] >= 10:
            return self.corpus.capitals[word] > 0.8 * self.corpus.counts[word]
        return self.web_capitals.get(word, 0) > 0.6 * self.web.get(word, 0)

    def lexicon(self) -> Lexicon:
        """The part of the evidence that ships."""
        counts = self.corpus.counts
        words = sorted(w for w in {*self.dictionary, *counts} if self._is_kept(w))
        words.sort(key=lambda word: -int(pack_counts([counts[word]])[0]))
        ranks = {word: rank for rank, word in enumerate(words[:RANKS])}
        pairs = sorted(
            (ranks[left] * RANKS + ranks[right], count)
            for (left, right), count in self.corpus.pairs.items()
            if left in ranks and right in ranks
        )
        keys, pair_counts = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
        tweets = {word: count for word, (_, count) in self.clusters.items()}
        sources = [source for source in (counts, tweets, self.web) if source]
        shares = [np.array([s.get(w, 0) for w in words]) / sum(s.values()) for s in sources]
        plain = [word for word in words if self.dictionary.get(word) == COMMON]
        runs = Counter(word[i : i + 3] for word in plain for i in range(len(word) - 2))
        trigrams = " ".join(sorted(run for run, count in runs.items() if count >= MIN_COUNT))
        return Lexicon(
            {
                "words": np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
                "status": np.array([self.dictionary.get(w, UNLISTED) for w in words], np.uint8),
                "count": pack_counts([counts[word] for word in words]),
                "frequency": pack_counts(np.mean(shares, axis=0) * 1e9),
                "trigrams": np.frombuffer(trigrams.encode(), dtype=np.uint8),
                "gap": np.diff(keys, prepend=0).astype(np.uint32),
                "pair": pack_counts(pair_counts),
            }
        )

    def _is_kept(self, word: str) -> bool:
        if self.dictionary.get(word, UNLISTED) >= WORD or self.corpus.counts[word] >= MIN_COUNT:
            return len(word) <= LONGEST
        return word in self.dictionary and (word in self.web or word in self.clusters)
