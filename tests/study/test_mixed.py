"""A corpus in several languages: shares with each base, and words kept apart."""

import pytest

from tweetspacy.report.opening import opening
from tweetspacy.report.page import render
from tweetspacy.report.parts import parts
from tweetspacy.study import Study, terms, trends
from tweetspacy.study.labels import scored

HOME = "بيت"


@pytest.fixture(scope="module")
def study(annotated):
    """Italian grows on the second day, when Arabic turns to one word. No model reads Japanese."""
    sizes = {"en": (100, 100), "it": (20, 100), "ar": (40, 40), "ja": (50, 50)}
    words = {"en": "virus house", "it": "virus casa", "ar": "وباء", "ja": "家"}
    tweets = [
        {"text": f"{words[lang]} {HOME * (lang == 'ar' and day == 2)} {lang}{day}x{n}"}
        | {"lang": lang, "day": f"03-0{day}", "offensive": 0.9 if lang == "en" else None}
        | {"sentiment": "negative" if n % (4 if lang == "en" else 2) else "positive"}
        for lang, days in sizes.items()
        for day, size in enumerate(days, 1)
        for n in range(size)
    ]
    return Study(annotated(tweets))


def section(study, title):
    return next(part for part in parts(study) if part.title == title)


def test_shares_are_of_the_whole_and_of_each_language_with_its_base(study):
    whole, apart = section(study, "Sentiment").findings
    assert whole.claim.startswith("62.5% of the scored tweets are negative")
    assert whole.base == "400 scored tweets" and scored(study).sum() == 400
    assert "75.0% in English, 50.0% in Italian and 50.0% in Arabic" in apart.claim
    assert "200 in English, 120 in Italian and 80 in Arabic" in apart.base
    assert section(study, "Offensive").findings[0].base == "200 scored tweets, all in English"
    assert "400 of the 500" in opening(study).scored and "Japanese (100)" in opening(study).scored


def test_words_are_counted_within_their_language(study):
    rows = [row for row in terms.top_words(study) if row["word"] == "virus"]
    assert [(r["lang"], r["tweets"], r["share"]) for r in rows] == [("en", 200, 1), ("it", 120, 1)]
    titles = [block.title for block in section(study, "Terms").blocks]
    assert titles == ["Words in English", "Words in Italian", "Words in Arabic"]


def test_a_language_that_grows_is_no_trend(study):
    rows = trends.trend_rows(study)
    assert [(row["lang"], row["term"], row["change"]) for row in rows] == [("ar", HOME, 1)]


def test_arabic_keeps_its_own_direction(study):
    page = render(study).html
    assert f"“\u2068{HOME}\u2069”" in page and f'dir="auto">{HOME}</td>' in page
