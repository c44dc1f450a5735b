import numpy as np
import pytest
from sklearn.metrics import normalized_mutual_info_score as nmi

from tweetspacy.topics import finding
from tweetspacy.topics.describing import name_of
from tweetspacy.topics.finding import NONE, Corpus, NoTopics, find_topics
from tweetspacy.topics.mixture import Mixture
from tweetspacy.topics.texts import Reader
from tweetspacy.values.baskets import Baskets


def no_parts(item):
    return ()


def subjects(words):
    return np.array([np.random.default_rng(list(w.encode())).normal(size=16) for w in words], "f")


def planted(sizes, seed=0):
    rng = np.random.default_rng(seed)
    gold = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    texts = [
        [f"t{topic}w{n}" for n in rng.choice(20, 4, replace=False)]
        + [f"any{n}" for n in rng.choice(40, 3, replace=False)]
        for topic in gold
    ]
    return texts, gold


def found_in(texts, k=None, readable=True, vectors=subjects):
    corpus = Corpus(Baskets.encode(texts), np.full(len(texts), readable), np.ones(len(texts)))
    return find_topics(corpus, no_parts, vectors, k)


@pytest.mark.parametrize("seed", range(2))
def test_planted_topics_are_found_and_described_largest_first(seed):
    texts, gold = planted([200, 120, 60, 30], seed)
    found = found_in([*texts, ["unheard"], []])
    assert found.labels.tolist() == [*gold, NONE, NONE]
    for number, terms in enumerate(found.terms):
        assert terms and all(term.startswith(f"t{number}w") for term in terms)


@pytest.mark.parametrize("k", [2, 3, 7, 40])
def test_there_are_as_many_topics_as_were_asked_for(k):
    found = found_in(planted([80, 80, 80])[0], k)
    assert len(found.terms) == len(set(found.labels)) == k


def test_texts_outside_the_sample_get_their_topic(monkeypatch):
    monkeypatch.setattr(finding, "SAMPLE", 400)
    texts, gold = planted([400, 300, 200])
    found = found_in(texts)
    assert found.fitted == 400
    assert nmi(gold, found.labels) > 0.99


def by_chance(size):
    rng, usual = np.random.default_rng(size), 1 / np.arange(5, 805)
    return [rng.choice(800, 7, False, usual / usual.sum()).astype(str) for _ in range(size)]


def test_a_cluster_that_no_terms_describe_is_no_topic():
    chatter = [[f"chat{n}", f"chat{n + 1}", f"any{n % 40}"] for n in range(200)]
    found = found_in(planted([150, 150, 100])[0] + chatter)
    assert len(found.terms) == 3 and not found.tentative
    assert NONE not in found.labels[:400]
    assert np.mean(found.labels[400:] == NONE) > 0.8


def test_near_copies_make_no_topic():
    petition = [[*(f"sign{n}" for n in range(8)), f"town{town}"] for town in range(300)]
    found = found_in(planted([50] * 4)[0] + petition)
    assert len(found.terms) == 4
    assert set(found.labels[200:]) == {NONE}


def test_vectors_have_no_say_over_texts_in_another_language():
    texts = planted([60, 60, 60])[0]
    one = found_in(texts, 5, readable=False)
    other = found_in(texts, 5, False, lambda words: subjects(words[::-1]))
    assert one.labels.tolist() == other.labels.tolist()


def test_words_that_meet_by_chance_give_no_topics_or_tentative_ones():
    with pytest.raises(NoTopics, match="by chance"):
        found_in(by_chance(1000))
    assert found_in(by_chance(200)).tentative


@pytest.mark.parametrize(
    ("texts", "k", "reason"),
    [
        (planted([20, 20])[0], None, "50 different texts with words to find topics.* have 40"),
        (planted([50, 50])[0], 30, "120 different texts with words to find 30 topics"),
        ([[f"only{n}"] for n in range(60)], 3, "by chance"),
        ([], None, "have 0"),
    ],
)
def test_too_little_is_refused_with_the_reason(texts, k, reason):
    with pytest.raises(NoTopics, match=reason):
        found_in(texts, k)


def test_a_held_out_score_is_that_of_a_fit_without_the_text(monkeypatch):
    monkeypatch.setattr("tweetspacy.topics.mixture.BACKGROUND", 0)
    words, gold = planted([30, 30])
    baskets, readable = Baskets.encode(words), np.ones(60, bool)
    texts = Reader(baskets, readable, no_parts, subjects).read(baskets, readable)
    without = Mixture(texts.take(np.arange(1, 60)), gold[1:]).scores(texts.take(np.arange(1)))
    held_out = Mixture(texts, gold).held_out_scores()[0]
    assert held_out == pytest.approx(without[0] + np.log(59 / 60), abs=1e-3)


def test_a_name_says_nothing_twice():
    assert name_of(2, ["flood", "#flood", "rain", "#rainday", "dam", "x"]) == "2: flood, rain, dam"
