"""Estimate the hashtag splitter's language model from plain text and word counts."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from heapq import nlargest
from itertools import pairwise

import numpy as np

from tweetspacy.components.hashtags import kernel
from tweetspacy.components.hashtags.segmenter import KIND
from tweetspacy.components.lemmatizer.lemmas import read_table
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.errors import ModelError

MAX_WORDS = 130_000
MAX_PAIRS = 230_000
_PAIR_SHARE = 0.6
_DISCOUNT = 0.8
_MARKUP = re.compile(r"https?://\S+|[@#&]\w+|\bURL\d+|\bHTTPURL")
# Hashtags drop apostrophes, so `don't` is the word `dont`.
_APOSTROPHES = str.maketrans("", "", "'’")
_WORDS = re.compile(r"\w+|[^\w\s\-]").findall
_CAMEL_CASE = re.compile(r"#((?:[A-Z][a-z]+|[AI](?=[A-Z][a-z])){2,})\b").findall
_HUMPS = re.compile("[A-Z][a-z]*").findall
_is_word = re.compile(rf"[a-z]{{1,{kernel.LONGEST_WORD}}}").fullmatch


def english_frequencies() -> dict[str, float]:
    """The word probabilities in spacy-lookups-data."""
    return {word: math.exp(log) for word, log in read_table("lexeme_prob").items()}


def train(texts: Iterable[str], frequencies: Sequence[Mapping[str, float]] = ()) -> ModelFile:
    """Learn words and word pairs from texts. Each table of frequencies weighs the same."""
    words, pairs = count(texts)
    return estimate(words, pairs, frequencies)


def count(texts: Iterable[str]) -> tuple[Counter[str], Counter[tuple[str, str]]]:
    """How often each word and pair of neighbours occurs, in texts and their CamelCase hashtags.

    A repeated text or hashtag counts once.
    """
    words: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    seen = set()
    for text in texts:
        spelled_out = (" ".join(_HUMPS(tag)) for tag in _CAMEL_CASE(text))
        for passage in (_MARKUP.sub(".", text), *spelled_out):
            found = tuple(_WORDS(passage.lower().translate(_APOSTROPHES)))
            if (key := hash(found)) not in seen:
                seen.add(key)
                words.update(found)
                pairs.update(pairwise(found))
    return words, pairs


def estimate(
    words: Mapping[str, int],
    pairs: Mapping[tuple[str, str], int],
    frequencies: Sequence[Mapping[str, float]],
) -> ModelFile:
    """The model for some counts."""
    chances = _mix([{word: n - _DISCOUNT for word, n in words.items()}, *frequencies])
    if not chances:
        raise ModelError("The texts hold no words in the letters a to z. Give more text.")
    followers, gains = {}, {}
    for (first, second), n in pairs.items():
        if n > 1 and first in chances and second in chances:
            backoff = (1 - _PAIR_SHARE) * chances[second]
            chance = _PAIR_SHARE * (n - _DISCOUNT) / (words[first] + 5) + backoff
            followers[first, second], gains[first, second] = chance, n * math.log(chance / backoff)
    keys = {word: reduce(kernel.extend, [c & 31 for c in word.encode()], 0) for word in chances}
    entries = {keys[word]: chance for word, chance in chances.items()}
    for first, second in nlargest(MAX_PAIRS, gains, gains.__getitem__):
        entries[kernel.extend(keys[first], keys[second])] = followers[first, second]
    table = np.zeros(1 << int(1.4 * len(entries) + 1).bit_length(), np.uint32)
    for key, chance in entries.items():
        slot, fingerprint = kernel.find(table, key)
        table[slot] = fingerprint << 8 | min(255, round(-math.log(chance) * kernel.STEPS_PER_NAT))
    sizes = {"words": len(chances), "pairs": len(entries) - len(chances)}
    return ModelFile(KIND, sizes, {"table": table, "spelling": _spelling(chances)})


def _mix(sources: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """The mean of the sources' probabilities, for the likeliest words."""
    mixed: dict[str, float] = {}
    for source in sources:
        spelled = ((word.lower().translate(_APOSTROPHES), n) for word, n in source.items())
        kept = [(word, n) for word, n in spelled if n > 0 and _is_word(word)]
        total = sum(n for _, n in kept) * len(sources)
        for word, n in kept:
            mixed[word] = mixed.get(word, 0.0) + n / total
    return {word: mixed[word] for word in nlargest(MAX_WORDS, mixed, mixed.__getitem__)}


def _spelling(words: Iterable[str]) -> np.ndarray:
    """The cost of a letter after two others, for words never seen. 0 is a word's edge."""
    letters = np.frombuffer(f"  {'  '.join(words)} ".encode(), np.uint8) & 31
    counts = np.zeros((27, 27, 27))
    np.add.at(counts, (letters[:-2], letters[1:-1], letters[2:]), 1)
    after_one = counts.sum(axis=0) + 0.5
    counts += 5 * after_one / after_one.sum(axis=1, keepdims=True)
    return -np.log(counts / counts.sum(axis=2, keepdims=True)).astype(np.float32)
