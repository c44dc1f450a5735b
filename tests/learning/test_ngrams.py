from collections import Counter
from dataclasses import asdict

import numpy as np
import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tweetspacy.errors import ConfigError
from tweetspacy.learning.ngrams import Ngrams, word_hashes

WORD = st.text("abé😀ش", min_size=1, max_size=4)
TEXT = st.lists(st.lists(WORD, max_size=5).map(" ".join), max_size=3).map("\n".join)


def slices(items, low, high):
    sizes = range(low, high + 1)
    return [items[i : i + n] for n in sizes for i in range(len(items) - n + 1)]


def reference(text, ngrams):
    found = Counter()
    for line in filter(None, text.split("\n")):
        found.update(slices(tuple(line.split()), *ngrams.words))
        for piece in [line] if ngrams.across else line.split():
            found.update(slices(f" {piece} ", *ngrams.chars))
    return found


@pytest.mark.parametrize("across", [False, True])
@given(texts=st.lists(TEXT, max_size=4))
@settings(derandomize=True, deadline=None, max_examples=60)
def test_counts_match_plain_slicing(across, texts):
    ngrams = Ngrams(words=(1, 3), chars=(2, 5), across=across, bits=26)
    matrix = ngrams.counts(texts).to_scipy()
    assert matrix.shape == (len(texts), 2**26)
    for row, text in enumerate(texts):
        assert sorted(matrix[row].data) == sorted(reference(text, ngrams).values())


def test_dot_is_the_matrix_product_with_or_without_merging():
    ngrams, texts = Ngrams((1, 2), (1, 3), bits=6), ["so so so cold", "", "\ud800 lone"]
    table = np.random.default_rng(0).normal(size=(64, 3)).astype(np.float32)
    expected = ngrams.counts(texts).to_scipy() @ table
    assert ngrams.counts(texts).dot(table) == pytest.approx(expected, abs=1e-4)
    assert ngrams.occurrences(texts).dot(table) == pytest.approx(expected, abs=1e-4)
    with pytest.raises(ValueError, match="64 rows"):
        ngrams.counts(texts).dot(table[:10])


def test_word_hashes_give_the_columns_of_single_words():
    ngrams, hashes = Ngrams(words=(1, 1)), word_hashes(["stay", "at", "home"])
    expected = ngrams.occurrences(["stay at home"]).indices
    assert (hashes >> np.uint64(64 - ngrams.bits)).tolist() == expected.tolist()


def test_columns_never_change_since_saved_models_depend_on_them():
    assert Ngrams((1, 2), (3, 3)).counts(["hi ش"]).indices.tolist() == [
        222576,
        299455,
        832646,
        849199,
        315797,
        353683,
    ]


def test_settings_survive_json():
    ngrams = Ngrams((1, 2), (3, 5), across=True, bits=18)
    assert Ngrams.from_dict(orjson.loads(orjson.dumps(asdict(ngrams)))) == ngrams


@pytest.mark.parametrize(
    "bad", [{"words": (2, 1)}, {"chars": (0, 3)}, {"chars": (1, 9)}, {"bits": 40}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(ConfigError, match="Bad n-gram"):
        Ngrams(**bad)
