"""What is known of words outside the treebank. Training folds it into the lexicon."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, islice, zip_longest

from tweetspacy.components.clusters import Cluster
from tweetspacy.components.lemmatizer.lemmas import CLASSES, Lemmas, read_table
from tweetspacy.components.tagger.words import describe

_DEPTHS = (4, 6, 8, 10, 12)


class Knowledge:
    """Word clusters and, with `english`, the word tables of spacy-lookups-data."""

    def __init__(self, clusters: Sequence[Mapping[str, Cluster]] = (), english: bool = False):
        self.paths = [_by_key(one) for one in clusters]
        """For each set of clusters: key -> path, commonest first."""
        self.english = english

    def vocabulary(self, size: int) -> list[str]:
        """The commonest keys, taken from each source in turn."""
        sources: list = list(self.paths)
        if self.english:
            common = sorted(self._probability, key=self._probability.__getitem__, reverse=True)
            sources.append(describe(word)[0] for word in common[:size] if word.isalpha())
        keys = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*sources))))
        return list(islice(keys, size))

    def features(self, key: str) -> list[str]:
        found = []
        for source, paths in enumerate(self.paths):
            if path := paths.get(key):
                found += [f"B{source} {path[:depth]}" for depth in _DEPTHS if depth < len(path)]
                found.append(f"B{source} {path}")
        return found + self._english_features(key) if self.english else found

    def _english_features(self, key: str) -> list[str]:
        found = []
        for case, form in (("lower", key), ("title", key.capitalize())):
            if cluster := self._clusters.get(form):
                # These paths are numbers, read from the lowest bit.
                found += [f"E{case} {bits} {cluster % 2**bits}" for bits in (4, 6, 10, 20)]
        lower, title, upper = (
            self._probability.get(form, -21.0) for form in (key, key.capitalize(), key.upper())
        )
        if max(lower, title, upper) > -21:
            found.append(f"Ftitle {round(min(max(title - lower, -5), 4))}")
            found.append(f"Fupper {round(min(max(upper - max(lower, title), -4), 3))}")
            found.append(f"Fcount {round(max(lower, title, upper) / 2)}")
        listed = [name for name in CLASSES if self._lemmas.is_listed(key, name)]
        inflected = [name for name in CLASSES if self._lemmas.stems(key, name)]
        return [*found, f"D{listed}{inflected}", *(f"Dbase {name}" for name in listed)] + [
            f"Dform {name}" for name in inflected
        ]

    @cached_property
    def _probability(self) -> dict[str, float]:
        return read_table("lexeme_prob")

    @cached_property
    def _clusters(self) -> dict[str, int]:
        return {word: path for word, path in read_table("lexeme_cluster").items() if path}

    @cached_property
    def _lemmas(self) -> Lemmas:
        return Lemmas()


def _by_key(clusters: Mapping[str, Cluster]) -> dict[str, str]:
    paths: dict[str, str] = {}
    for word in sorted(clusters, key=lambda word: -clusters[word].frequency):
        # A hashtag's key is its body, which must keep the plain word's cluster.
        if len(word) == 1 or not word.startswith(("#", "<URL", "<@")):
            paths.setdefault(describe(word)[0], clusters[word].path)
    return paths
