import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from tweetspacy.components.encoder.network import dense, kernels, recurrent
from tweetspacy.components.encoder.network.interface import FORBIDDEN, Words, transitions
from tweetspacy.components.encoder.network.recurrent import RecurrentEncoder
from tweetspacy.components.encoder.network.spelling import spell
from tweetspacy.components.encoder.network.vocabulary import Vocabulary
from tweetspacy.components.tokenizer import tokenize

TWEETS = [
    tokenize(text)
    for text in (
        "@sam I love this song 😍 https://example.org/a",
        "",
        "Maria Lopez landed in New York. The queue was awful",
        "can't sleep, sooooo worried about tomorrow #ExamStress",
    )
]
ANY_TWEETS = st.lists(st.lists(st.text(min_size=1, max_size=12), max_size=8), max_size=5)


@pytest.fixture(scope="module")
def encoder():
    return RecurrentEncoder.load()


def arrays(encoder, *batches):
    """Every array that the encoder gives, joined over the batches."""
    results = [encoder.encode(Words.of(batch), states=True) for batch in batches]
    parts = [[*r.probabilities.values(), *r.scores.values(), r.vectors, r.states] for r in results]
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def assert_same(first, second):
    for one, other in zip(first, second, strict=True):
        np.testing.assert_array_equal(one, other)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(ANY_TWEETS)
def test_any_words_give_finite_results_that_do_not_depend_on_the_batch(encoder, tweets):
    together = arrays(encoder, tweets * 8 + TWEETS)
    assert_same(together, arrays(encoder, *([tweet] for tweet in tweets * 8 + TWEETS)))
    assert all(np.isfinite(array).all() for array in together)
    np.testing.assert_allclose(together[0].sum(axis=1), 1, rtol=1e-5)


def test_a_small_cache_and_other_threads_change_nothing(encoder, monkeypatch):
    monkeypatch.setattr(recurrent, "CACHED_TYPES", 12)
    forgetful = RecurrentEncoder(encoder.folder)
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda tweet: arrays(forgetful, [tweet]), TWEETS * 10))
    for tweet, result in zip(TWEETS * 10, results, strict=True):
        assert_same(result, arrays(encoder, [tweet]))


def test_a_docs_hashes_serve_as_keys(encoder):
    doc = spacy.blank("en")("What a lovely day")
    words = Words(doc.to_array("ORTH"), np.array([0, len(doc)]), doc.vocab.strings)
    listed = Words.of([[token.text for token in doc]])
    np.testing.assert_array_equal(encoder.encode(words).vectors, encoder.encode(listed).vectors)


def test_whitespace_is_skipped_and_a_tweet_with_no_words_is_neutral(encoder):
    result = encoder.encode(Words.of([["so", "\n", "good"], ["so", "good"], [" "], []]))
    sentiment = result.probabilities["sentiment"]
    np.testing.assert_array_equal(sentiment[0], sentiment[1])
    np.testing.assert_allclose(sentiment[2:], [[0, 1, 0]] * 2, atol=1e-6)
    assert result.probabilities["affect"][2:].max() < 1e-6
    assert [scores[1].argmax() for scores in result.scores.values()] == [0, 0, 0]
    assert encoder.encode(Words.of([])).probabilities["affect"].shape == (0, 8)


def test_no_handle_or_link_changes_a_result(encoder):
    one = [["@hateful_troll", "look", "https://example.org/awful"]]
    assert_same(arrays(encoder, one), arrays(encoder, [["@Joy", "look", "http://love.example"]]))


def test_a_pickled_encoder_is_the_processes_own(encoder):
    assert pickle.loads(pickle.dumps(encoder)) is encoder


def test_an_entity_goes_on_only_after_its_own_kind():
    allowed = transitions(["O", "B-PER", "I-PER", "B-LOC"]) > FORBIDDEN
    assert allowed[:, 2].tolist() == [False, True, True, False, False]
    assert allowed[:, [0, 1, 3, 4]].all()


def test_the_compiled_lstm_is_the_textbook_one():
    rng, size = np.random.default_rng(0), 32
    layers = rng.integers(-1500, 1500, (2, size + 1, 4 * size), np.int16)
    rows, states = rng.integers(-3000, 3000, (5, 8 * size), np.int16), np.empty((5, 2 * size), "f4")
    paired, room = np.stack([*map(dense.paired, layers)]), (np.empty(192, "f4"), np.empty(34, "i2"))
    kernels.recur(rows, np.ones(5, bool), np.array([0, 5]), paired, *room, states)
    for way, order in enumerate([range(5), range(4, -1, -1)]):
        state = cell = np.zeros(size)
        for token in order:
            gates = np.append(state, 1) @ layers[way] * dense.WEIGHT_STEP
            gates = (gates + rows[token].reshape(2, -1)[way] * dense.INPUT_STEP).reshape(4, size)
            opened, kept, _, shown = 1 / (1 + np.exp(-2 * gates))
            cell = kept * cell + opened * np.tanh(gates[2])
            state = shown * np.tanh(cell)
            np.testing.assert_allclose(states[token].reshape(2, -1)[way], state, atol=2e-3)


@pytest.mark.parametrize(("inputs", "outputs"), [(2, 64), (64, 256), (320, 128)])
def test_a_dense_layer_is_the_product_of_its_rounded_inputs(inputs, outputs):
    rng = np.random.default_rng(inputs)
    layer = rng.integers(-4000, 4000, (inputs + 1, outputs), np.int16)
    values, found = rng.normal(0, 5, inputs).astype("f4"), np.empty(outputs, "f4")
    values[0] = -100
    dense.apply(dense.paired(layer), values, np.full(inputs + 2, 77, "i2"), found)
    steps = np.rint(np.append(values, 1) / dense.INPUT_STEP).clip(-32767, 32767)
    wanted = steps @ layer * dense.INPUT_STEP * dense.WEIGHT_STEP
    np.testing.assert_allclose(found, wanted, rtol=1e-6)


@pytest.mark.parametrize(
    ("word", "spelling"),
    [
        ("#StayHome2020", "#Stay Home 2020"),
        ("👍🏽", "*thumbs up"),
        ("🇮🇹", "*flag"),
        ("n’t", "n't"),
        ("&amp;", "&"),
        ("nooooooo", "nooo"),
        ("1000000", "1000000"),
        ("𝐁𝐨𝐥𝐝", "Bold"),
        ("\n", ""),
    ],
)
def test_spelling(word, spelling):
    assert spell(word) == spelling


def test_subject_vectors_put_like_subjects_together():
    texts = ["the striker scored a penalty", "great goal in the cup final", "interest rates rise"]
    sums = np.stack([Vocabulary.load().subjects(tokenize(text)).sum(axis=0) for text in texts])
    football, match, money = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    assert football @ match > football @ money + 0.3
    assert not Vocabulary.load().subjects(["@sam", "https://example.org", " "]).any()
