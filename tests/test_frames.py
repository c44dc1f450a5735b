"""Texts to a DataFrame, and to features for scikit-learn."""

import pickle

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import tweetspacy
from tweetspacy.errors import InputError

pd = pytest.importorskip("pandas")

GLAD = ["I love this, thank you!", "what a wonderful day", "best crew ever :)"]
CROSS = ["I hate this awful airline", "worst service ever", "so angry about the delay"]


def test_a_series_gives_a_frame_that_joins_to_its_table():
    table = pd.DataFrame({"text": [GLAD[0], None, CROSS[0], 2020, pd.NA]}, index=list("abcde"))
    joined = table.join(tweetspacy.to_frame(table["text"]))
    assert list(joined["sentiment"].cat.categories) == ["negative", "neutral", "positive"]
    assert joined["sentiment"][["a", "c"]].tolist() == ["positive", "negative"]
    assert joined["offensive"].isna().tolist() == [False, True, False, False, True]


@pytest.mark.parametrize("texts", [[], [None], ["tea"]])
def test_a_frame_always_has_the_columns_of_a_row(texts):
    frame = tweetspacy.to_frame(texts)
    assert (len(frame), list(frame)) == (len(texts), list(tweetspacy.to_rows("tea")[0]))


@pytest.mark.parametrize("function", [tweetspacy.to_frame, tweetspacy.to_rows])
def test_a_whole_table_is_refused(function):
    with pytest.raises(InputError, match="one column"):
        function(pd.DataFrame({"text": GLAD}))


def test_the_transformer_passes_the_estimator_checks(write_config):
    features = tweetspacy.TweetFeatures(str(write_config("tweet_sentiment")))
    results = estimator_checks.check_estimator(features, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 35
    estimator_checks.check_transformer_get_feature_names_out("TweetFeatures", features)
    estimator_checks.check_transformer_get_feature_names_out_pandas("TweetFeatures", features)


def test_the_transformer_feeds_a_model():
    model = make_pipeline(tweetspacy.TweetFeatures(), LogisticRegression())
    model.fit(GLAD + CROSS, [1, 1, 1, 0, 0, 0])
    copy = pickle.loads(pickle.dumps(model))
    assert copy.predict(pd.Series(["so happy today", "this is terrible"])).tolist() == [1, 0]


def test_the_transformer_gives_the_values_of_rows_in_a_table_of_columns():
    table = pd.DataFrame({"text": [GLAD[0], CROSS[0]], "bio": [None, GLAD[0]]})
    features = tweetspacy.TweetFeatures(vectors=False)
    both = make_column_transformer((features, ["text", "bio"]), verbose_feature_names_out=False)
    found = both.set_output(transform="pandas").fit_transform(table)
    expected = [row["sentiment_positive"] for row in tweetspacy.to_rows(table["text"])]
    assert np.allclose(found["text__sentiment_positive"], expected)
    assert found["bio__sentiment_positive"][1] == pytest.approx(expected[0])
    assert np.isfinite(found.to_numpy()).all()
