"""The normalizer of Narayanasamy et al. (2022), sections 3.2 and 5.1."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from jellyfish import metaphone
from rapidfuzz.distance import Levenshtein

from tweetspacy.components.base.caches import Memo
from tweetspacy.components.normalizer.base import Form, Normalizer, around, starts_sentence
from tweetspacy.components.normalizer.candidates import STRETCHED, shrink, slang, splits
from tweetspacy.components.normalizer.dictionaries import bundled
from tweetspacy.components.normalizer.lexicon import Lexicon
from tweetspacy.components.normalizer.sources import lookup_table
from tweetspacy.components.normalizer.spellers import Speller


def closest(word: str, candidates: Iterable[str]) -> list[str]:
    """The candidates nearest in Levenshtein plus Metaphone distance, if that is at most 2."""
    sound = metaphone(word)
    distances = {
        other: Levenshtein.distance(word, other) + Levenshtein.distance(sound, metaphone(other))
        for other in candidates
        if other != word and Levenshtein.distance(word, other, score_cutoff=2) <= 2
    }
    least = min([2, *distances.values()])
    return [other for other, distance in distances.items() if distance == least]


class Paper(Normalizer):
    """Dictionaries, then repeats, then clusters, then suggestions; bigrams choose among them."""

    def __init__(
        self,
        lexicon: Lexicon,
        speller: Speller,
        clusters: Mapping[str, str] | None = None,
        entries: Mapping[str, str] | None = None,
        **settings: bool,
    ) -> None:
        """`clusters` is word -> cluster. For English, None is those of spacy-lookups-data."""
        super().__init__(entries, **settings)
        self.lexicon, self.speller, self._clusters = lexicon, speller, clusters
        self._listed: dict[str, list[str]] = {}
        if self.english:
            doubtful = {word: [word, *norms] for word, norms in bundled("ambiguous").items()}
            kept = (*bundled("abbreviations"), *bundled("keep"))
            self._listed = {word: [] for word in kept} | doubtful | slang()
        self._candidates = Memo(self.candidates)

    @cached_property
    def _mates(self) -> dict[str, list[str]]:
        """Word -> the words of its cluster."""
        clusters = self._clusters
        if clusters is None:
            table = lookup_table("lexeme_cluster") if self.english else {}
            clusters = {word: path for word, path in table.items() if path and word.islower()}
        members: dict[str, list[str]] = {}
        for word, path in clusters.items():
            members.setdefault(path, []).append(word)
        return {word: members[path] for word, path in clusters.items()}

    def propose(self, form: Form) -> None:
        word = form.word
        # Suggesting is slow, so it waits until `choose` has ruled out a name.
        form.familiar = -1 if word.isalpha() and not self.speller.check(word) else 1
        form.choices = word in self._listed or form.familiar < 0

    def candidates(self, word: str) -> list[str]:
        """What the first stage that knows an out-of-vocabulary word offers for it."""
        check = self.speller.check
        if word in self._listed:
            return self._listed[word]
        if STRETCHED.search(word) and (short := list(filter(check, shrink(word)))):
            # Writers stretch a doubled letter far more often than a single one.
            return [max(short, key=lambda other: self.lexicon.frequency(other) + 3 * len(other))]
        if mates := list(filter(check, closest(word, self._mates.get(word, ())))):
            return [max(mates, key=self.lexicon.frequency)]
        pairs = [
            " ".join(pair)
            for pair in splits(word)
            if all(map(check, pair)) and self.lexicon.association(*pair) > 0
        ]
        single = (other for other in self.speller.suggest(word) if other.isalpha())
        return closest(word, single) + pairs

    def choose(self, forms: Sequence[Form], i: int) -> str | None:
        form = forms[i]
        # The paper skips nouns. No tags exist yet, so a capital inside a sentence marks one.
        if not form.text.islower() and not (form.text.istitle() and starts_sentence(forms, i)):
            return None
        candidates = self._candidates[form.word]
        if len(candidates) < 2 or not self.english:
            return next(iter(candidates), None)
        before, after = (slang().get(near.word, [near.symbol])[0] for near in around(forms, i))
        pair_score = self.lexicon.pair_score

        def score(candidate: str) -> float:
            words = candidate.split()
            left = pair_score(before.split()[-1], words[0])
            return (math.exp(left) + math.exp(pair_score(words[-1], after.split()[0]))) / 2

        return max(candidates, key=score)
