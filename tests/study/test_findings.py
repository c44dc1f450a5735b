"""The report finds what was planted, and nothing in noise."""

import random
import re

import pytest

from tweetspacy.report.opening import opening
from tweetspacy.report.parts import parts
from tweetspacy.study import Cases, Evidence, Finding, Study, StudyOptions, timeline, trends
from tweetspacy.study.columns import chosen_period


def corpus(seed, size=1500):
    """United is more negative, the tone sours after the 10th, and a storm bursts on the 7th."""
    draw, tweets = random.Random(seed), []
    for n in range(size):
        storm = n % 6 == 0
        day, airline = 7 if storm else draw.randint(1, 18), draw.choice(["United", "Delta", "Jet"])
        sour = draw.random() < 0.2 + 0.25 * (airline == "United") + 0.25 * (day > 10)
        words = draw.sample([f"w{i}" for i in range(40)], 3) + ["storm"] * storm
        tweet = {"text": f"{' '.join(words)} id{n}", "day": f"03-{day:02}", "airline": airline}
        tweet |= {"sentiment": "negative" if sour else draw.choice(["neutral", "positive"])}
        tweet |= {"affect": ["anger"] * sour, "offensive": draw.random() * 0.55}
        tweet |= {"country": draw.choice(["GB", "US"]), "entities": [draw.choice(["Rome", "Oslo"])]}
        tweets += [tweet] * (200 if n % 500 == 1 else 1)
    return tweets


def shuffled(tweets, seed):
    """Dates and groups are dealt out to the tweets anew, and labels to the texts."""
    draw, texts = random.Random(seed), {tweet["text"]: tweet for tweet in tweets}
    donors = dict(zip(texts, draw.sample(list(texts.values()), len(texts)), strict=True))
    mixed = [donors[tweet["text"]] | {"text": tweet["text"]} for tweet in tweets]
    for key in ("day", "airline", "country"):
        for tweet, other in zip(mixed, draw.sample(tweets, len(tweets)), strict=True):
            tweet[key] = other[key]
    return mixed


def compared(store, **options):
    """The report's claims of a difference, by section."""
    built = parts(Study(store, options=StudyOptions(**options)))
    assert [part.problem for part in built if part.problem] == []
    found = {part.title: [f.claim for f in part.findings if f.against] for part in built}
    return {title: " ".join(claims) for title, claims in found.items() if claims}


def titled(store, title, **options):
    return next(p for p in parts(Study(store, options=StudyOptions(**options))) if p.title == title)


def test_planted_effects_are_found(annotated):
    found = compared(annotated(corpus(0)))
    assert found.keys() == {"Sentiment", "Emotions", "By airline", "Volume", "Trends"}
    assert found["By airline"].startswith("For airline “United”")
    assert "are negative" in found["By airline"] and "offensive" not in found["By airline"]
    assert "burst on 7 March 2020" in found["Volume"] and "“storm”" in found["Volume"]
    assert "“storm”" in found["Trends"] and "18 March 2020" in found["Sentiment"]


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_found_in_shuffled_labels_and_dates(annotated, seed):
    assert compared(annotated(shuffled(corpus(seed), seed))) == {}


def test_the_lexicon_finds_a_planted_effect_and_none_in_noise(annotated):
    words = {"negative": "panic", "neutral": "calm", "positive": "hope"}
    tweets = [t | {"text": f"{t['text']} {words[t['sentiment']]}"} for t in corpus(1)]
    keys = ("text", "day", "airline", "country")
    tweets = [{key: tweet[key] for key in keys} for tweet in tweets]
    assert re.match(
        "For airline “United”, .* words weigh", compared(annotated(tweets))["By airline"]
    )
    assert compared(annotated(shuffled(tweets, 1))) == {}


def test_one_viral_text_is_said_and_makes_no_finding(annotated):
    tones = ["negative", "positive"] * 100
    tweets = [
        {"text": f"w{n}", "airline": "ab"[n // 100], "sentiment": tone}
        for n, tone in enumerate(tones)
    ]
    store = annotated(tweets + [{"text": "viral", "airline": "a", "sentiment": "negative"}] * 300)
    assert compared(store) == {}
    assert "One text has 300 copies, 60.0%" in opening(Study(store)).warnings[0]
    assert "With each text counted once: 50.2%" in parts(Study(store))[0].findings[0].caveat


def test_a_change_over_time_names_a_group_that_may_explain_it(annotated):
    tweets = [
        {"text": f"w{day}x{n}", "day": f"03-0{day}", "airline": airline, "sentiment": tone}
        for day, airline, tone in ((1, "Jet", "positive"), (2, "United", "negative"))
        for n in range(40)
    ]
    change = parts(Study(annotated(tweets)))[0].findings[1]
    assert "The two sides also differ in airline" in change.caveat


def two_mixes(key, usual, sour):
    """United has more `sour` tweets, which are more often negative, whatever the airline."""
    sizes = {("Jet", usual): 200, ("Jet", sour): 40, ("United", usual): 40, ("United", sour): 200}
    return [
        {"text": f"{airline}{kind}{n}", "airline": airline, key: kind}
        | {"sentiment": "negative" if n % 10 < (8 if kind == sour else 2) else "positive"}
        for (airline, kind), size in sizes.items()
        for n in range(size)
    ]


def test_a_gap_that_a_mix_makes_is_given_with_the_mix_held_equal(annotated):
    (found,) = titled(annotated(two_mixes("value", "a", "b")), "By airline").findings
    assert "among texts of the same value, the gap is" in found.caveat
    assert " 0.0 points" in found.caveat


def test_a_gap_that_the_languages_make_is_no_finding(annotated):
    section = titled(annotated(two_mixes("lang", "en", "it")), "By airline")
    assert not section.findings and "among tweets in" in section.undecided[0].question
    (chart,) = (block for block in section.blocks if block.title == "Sentiment by airline")
    views = list(dict.fromkeys(row[chart.menu] for row in chart.rows))
    assert views[1] == "All languages" and {views[0], views[2]} == {"English", "Italian"}


def test_a_rise_that_one_account_makes_is_said(annotated):
    tweets = on_days([60, 60]) + [
        {"text": f"bargain n{n}", "day": "03-02", "author": "bot"} for n in range(60)
    ]
    tweets = [{"author": f"a{n}"} | tweet for n, tweet in enumerate(tweets)]
    (found,) = titled(annotated(tweets), "Trends").findings
    assert "“bargain”" in found.claim and "One account wrote 100%" in found.caveat


def test_a_column_with_the_models_labels_is_set_beside_it(annotated):
    tweets = [
        {"text": f"w{n}", "value": "Negative" if n < 60 else "Positive"}
        | {"sentiment": "negative" if n < 40 else "positive"}
        for n in range(100)
    ]
    (found,) = titled(annotated(tweets), "By value").findings
    assert "60.0% Negative" in found.claim and "agrees with it on 80.0%" in found.claim


def test_cases_that_go_with_nothing_are_no_finding(annotated):
    counts = [5 + day for day in range(28)]
    store, days = annotated(on_days(counts)), [f"2020-03-{day:02}" for day in range(1, 29)]
    for new, expected in ((counts, 1), (random.Random(0).sample(counts, 28), 0)):
        cases = Cases({None: dict(zip(days, new, strict=True))})
        assert len(titled(store, "Cases", cases=cases).findings) == expected


def test_an_emotion_that_the_model_mostly_misses_is_no_finding(annotated):
    tweets = [
        {"text": f"w{n}", "airline": "ab"[n % 2], "affect": ["joy"] + ["trust"] * (n % 2)}
        for n in range(100)
    ]
    store = annotated(tweets)
    section = titled(store, "Emotions")
    assert "trust" not in section.findings[0].claim and compared(store) == {}
    assert "seldom detects anticipation, surprise and trust" in section.blocks[0].note


def test_the_rule():
    assert Evidence(20).holds and Evidence(20, 1e-5, 100).holds
    assert not Evidence(19, 0.0).holds and not Evidence(1000, 1e-5, 101).holds
    with pytest.raises(ValueError, match="p-value"):
        Finding("More.", base="a", against="b", evidence=Evidence(50))


def on_days(counts):
    return [
        {"text": f"w{day}x{n}", "day": f"03-{day:02}"}
        for day, count in enumerate(counts, 1)
        for n in range(count)
    ]


def test_a_step_up_is_no_burst_and_a_cap_is_noticed(annotated):
    study = Study(annotated(on_days([21, 25, 19, 23, 22, 100, 100, 100, 100, 100, 100, 97])))
    assert trends.bursts(study) == []
    assert "6 of 12 days have exactly 100 tweets" in opening(study).warnings[0]
    assert timeline.collection_caps(Study(annotated(on_days([21, 25, 21, 23, 22, 20])))) == []


def test_a_daily_rhythm_is_no_burst_but_an_odd_hour_is(annotated):
    tweets = [
        {"text": f"w{day}x{hour}x{n}", "created_at": f"2020-03-0{day}T{hour:02}:30:00Z"}
        for day in range(1, 7)
        for hour in range(24)
        for n in range(60 if hour == 18 or (day, hour) == (3, 9) else 10)
    ]
    study = Study(annotated(tweets))
    assert (chosen_period(study), timeline.fine_period(study)) == ("day", "hour")
    assert [burst.periods for burst in trends.bursts(study)] == [["2020-03-03T09:00"]]


def test_the_period_follows_the_span_and_ignores_a_stray(annotated):
    evening = [{"text": "a", "created_at": f"2020-03-01T{18 + n % 4}:00:00Z"} for n in range(200)]
    study = Study(annotated([*evening, {"text": "b", "created_at": "2012-01-01T00:00:00Z"}]))
    assert chosen_period(study) == "hour"
    (volume,) = (part for part in parts(study) if part.title == "Volume")
    assert "Not drawn: 1 tweet" in volume.blocks[0].note


def test_a_trend_names_the_period_that_it_was_compared_with(annotated):
    tweets = [
        {"text": f"{word} w{n}", "day": day}
        for day, word in (("01-06", "snow"), ("06-01", "sun"))
        for n in range(40)
    ]
    rows = trends.trend_rows(Study(annotated(tweets)))
    assert [(r["week"], r["compared_with"], r["term"], r["change"]) for r in rows] == [
        ("2020-06-01", "2020-01-06", "sun", 1),
        ("2020-06-01", "2020-01-06", "snow", -1),
    ]


def test_a_thin_archive_is_drawn_by_year_and_its_quiet_months_are_no_gaps(annotated):
    tweets = [
        {"text": f"w{year}x{month}x{day}", "created_at": f"{year}-{month:02}-1{day}T10:00:00Z"}
        | {"sentiment": "positive"}
        for year in range(2010, 2015)
        for month in range(1, 13, 2)
        for day in range(6)
    ]
    study = Study(annotated(tweets))
    chart = parts(study)[0].blocks[1]
    assert (chart.title, len(chart.rows)) == ("Sentiment by year", 5)
    assert timeline.volume(study, "month")["2010-02"] == 0


def test_the_median_of_a_sparse_corpus_counts_its_quiet_days(annotated):
    (box,) = timeline.box_plot(Study(annotated(on_days([2, 0, 0, 0] * 6))))
    assert (box["days"], box["median"]) == (21, 0)
