import numpy as np
import pytest

from tweetspacy.errors import InputError
from tweetspacy.store import Filter, open_store
from tweetspacy.study import NoData, Study, StudyOptions, describe, terms, timeline
from tweetspacy.study.baskets import example_texts
from tweetspacy.study.statistics import BUILT_IN, statistic


def column(rows, key):
    return [row[key] for row in rows]


def test_shares_are_of_the_tweets_whose_value_is_known(annotated):
    study = Study(
        annotated(
            [
                {"text": "a", "country": "GB", "source": "Web", "informative": 0.5},
                {"text": "b", "country": "GB", "informative": 0.49, "is_retweet": 1},
                {"text": "c", "country": "NA", "lang": "ar"},
                {"text": "d", "informative": 0.1},
            ]
        )
    )
    assert describe.countries(study) == [
        {"country": "GB", "name": "United Kingdom", "tweets": 2, "share": 2 / 3},
        {"country": "NA", "name": "Namibia", "tweets": 1, "share": 1 / 3},
    ]
    assert column(describe.languages(study), "name") == ["English", "Arabic"]
    assert describe.sources(study) == [{"source": "Web", "tweets": 1, "share": 1}]
    (totals,) = describe.overview(study)
    assert (totals["tweets"], totals["retweets"], totals["informative_share"]) == (4, 1, 1 / 3)


def test_words_and_phrases_are_counted_once_a_tweet(annotated):
    study = Study(
        annotated(["tea tea phrase:tea emotion:joy", "tea milk", {"text": "té", "lang": "es"}])
    )
    assert terms.top_words(study) == [
        {"word": "tea", "tweets": 2, "share": 1},
        {"word": "milk", "tweets": 1, "share": 0.5},
    ]
    assert terms.top_phrases(study) == [{"phrase": "tea", "tweets": 1, "share": 0.5}]


def test_hashtags_that_together_cover_the_corpus_are_left_out(annotated):
    texts = (
        ["#covid19 #stayhome"] * 30 + ["#covid19"] * 25 + ["#corona"] * 40 + ["#covid_19", "#tea"]
    )
    study = Study(annotated(texts))
    assert {row["hashtag"]: row["reason"] for row in terms.collection_hashtags(study)} == {
        "#covid19": "evident",
        "#corona": "evident",
        "#covid_19": "other spelling",
    }
    assert column(terms.top_hashtags(study), "hashtag") == ["#stayhome", "#tea"]


def test_a_merely_popular_hashtag_stays_unless_it_is_named(annotated):
    store = annotated(["#tea"] * 50 + ["#milk"] * 10 + ["plain"] * 40)
    assert column(terms.top_hashtags(Study(store)), "hashtag") == ["#tea", "#milk"]
    named = Study(store, options=StudyOptions(collected_by=["TEA, #absent"]))
    assert column(terms.top_hashtags(named), "hashtag") == ["#milk"]


def test_kept_terms_are_used_only_while_they_are_true(annotated):
    def words(store, *arguments):
        return column(terms.top_words(Study(store, *arguments)), "word")

    with open_store(
        annotated(["tea", {"text": "tea milk", "country": "GB"}]).path, write=True
    ) as store:
        terms.keep_terms(Study(store))
        with store.db.atomic():
            store.db.execute("UPDATE baskets SET items = json_array('jam')")
        assert words(store) == ["tea", "milk"]
        assert words(store, Filter(country=["GB"])) == ["jam"]
        assert words(store, None, StudyOptions(top=5)) == ["jam"]
        with store.db.atomic():
            store.bump_revision()
        assert words(store) == ["jam"]


def test_examples_hold_every_item_and_are_not_copies(annotated):
    tweets = [{"text": "#tea milk", "day": "03-02"}] * 3 + [
        {"text": "milk #tea jam", "day": "03-09"},
        {"text": "#tea", "day": "03-09"},
        {"text": "#tea con leche", "lang": "es"},
    ]
    wanted = [["#tea", "milk"], ["jam", "x"], ["#tea"]]
    assert example_texts(Study(annotated(tweets)), "en", wanted, 5) == [
        ["#tea milk", "milk #tea jam"],
        [],
        ["#tea milk", "milk #tea jam", "#tea"],
    ]


def test_a_day_outside_the_slice_is_zero_and_an_uncollected_day_is_missing(annotated):
    places = [("03-01", "GB"), ("03-02", "US"), ("03-04", None), ("03-05", "GB")]
    store = annotated([{"text": "a", "day": day, "country": code} for day, code in places])
    assert column(timeline.tweets_a_day(Study(store)), "tweets") == [1, 1, None, 1, 1]
    british = Study(store, Filter(country=["GB"]))
    assert column(timeline.tweets_a_day(british), "tweets") == [1, 0, None, None, 1]
    later = Study(store, Filter(country=["GB"], since="2020-03-02"))
    assert column(timeline.tweets_a_day(later), "tweets") == [0, None, None, 1]


def test_the_box_plot_agrees_with_numpy_and_names_outliers(annotated):
    counts = [20, 22, 1, 19, 25, 21, 60, 23]
    study = Study(
        annotated(
            [
                {"text": "a", "day": f"03-{2 * d + 1:02}"}
                for d, n in enumerate(counts)
                for _ in range(n)
            ]
        )
    )
    (box,) = timeline.box_plot(study)
    assert [box["q1"], box["median"], box["q3"]] == np.percentile(counts, [25, 50, 75]).tolist()
    assert (box["lower_whisker"], box["upper_whisker"]) == (19, 25)
    assert (box["low_days"], box["high_days"]) == (["2020-03-05"], ["2020-03-13"])


@pytest.mark.parametrize("tweets", [[], [""], [{"text": "hola", "lang": "es"}]])
def test_every_statistic_copes_with_next_to_nothing(annotated, tweets):
    study = Study(annotated(tweets), options=StudyOptions(regions={"Isles": ["GB"]}))
    for name in BUILT_IN.keys() - {"overview", "languages"}:
        with pytest.raises(NoData, match=r"\.$"):
            statistic(study, name)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"regions": {"Isles": ["UK"]}}, "'UK'"), ({"period": "year"}, "week"), ({"top": 0}, "0")],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(InputError, match=message):
        StudyOptions(**options)


def test_an_unknown_statistic_lists_the_choices(annotated):
    with pytest.raises(InputError, match="hashtags"):
        statistic(Study(annotated(["a"])), "tags")
