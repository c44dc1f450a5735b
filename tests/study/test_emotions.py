import numpy as np
import pytest

from tweetspacy.study import Study, StudyOptions, emotions
from tweetspacy.study.intervals import rate_interval
from tweetspacy.values.records import EMOTIONS


def fear(rows):
    return [row for row in rows if row["emotion"] == "fear"]


def test_a_score_is_a_ratio_of_sums_and_skips_other_languages(annotated):
    store = annotated(["panic", "a b c d e f g h afraid", {"text": "panic", "lang": "fr"}])
    rows = emotions.overall_emotions(Study(store))
    assert [row["emotion"] for row in rows] == list(EMOTIONS)
    (row,) = fear(rows)
    assert (row["score"], row["tweets"], row["words"]) == (0.2, 2, 10)
    assert row["low"] < 0.2 < row["high"]


def test_groups_by_week_country_and_overlapping_regions(annotated):
    store = annotated(
        [
            {"text": "panic now", "day": "03-08", "country": "US"},
            {"text": "all is well now", "day": "03-09", "country": "CA"},
            {"text": "afraid", "day": "03-15", "country": "GB"},
            {"text": "panic"},
        ]
    )
    regions = {"North America": ["us", "CA"], "Crown": ["CA", "GB"], "Empty": ["FR"]}
    study = Study(store, options=StudyOptions(regions=regions, period="week"))
    for function, key, expected in [
        (emotions.emotions_by_period, "week", {"2020-03-02": 1 / 2, "2020-03-09": 1 / 5}),
        (emotions.emotions_by_country, "country", {"US": 1 / 2, "CA": 0, "GB": 1}),
        (emotions.emotions_by_region, "region", {"North America": 1 / 6, "Crown": 1 / 5}),
    ]:
        assert {row[key]: row["score"] for row in fear(function(study))} == expected


def test_copies_count_in_the_score_but_do_not_narrow_the_interval(annotated):
    texts = [f"{'panic' if i % 3 else 'calm'} word{i}" for i in range(60)]
    once, often = (fear(emotions.overall_emotions(Study(annotated(texts * n))))[0] for n in (1, 9))
    assert often["tweets"] == 540
    assert [often[key] for key in ("score", "low", "high")] == pytest.approx(
        [once[key] for key in ("score", "low", "high")]
    )


def test_drivers_give_each_words_share(annotated):
    rows = fear(emotions.emotion_drivers(Study(annotated(["panic panic virus", "panic afraid"]))))
    assert [(r["word"], r["count"], r["share"]) for r in rows] == [
        ("panic", 3, 0.75),
        ("afraid", 1, 0.25),
    ]


@pytest.mark.parametrize("texts", [10, 50, 1000])
def test_intervals_cover_the_true_rate(texts):
    random = np.random.default_rng(0)
    covered = 0
    for _ in range(1000):
        words = random.integers(3, 40, texts)
        _, low, high = rate_interval(random.binomial(words, random.beta(1, 24, texts)), words)
        covered += low <= 0.04 <= high
    assert 905 <= covered <= 975


def test_no_match_is_not_certainty_and_one_text_has_no_interval():
    _, low, high = rate_interval(np.zeros(5), np.full(5, 10))
    assert low == 0 and 0.05 < high < 0.1
    assert rate_interval(np.ones(1), np.full(1, 10)) == (0.1, None, None)
