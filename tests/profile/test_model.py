import numpy as np
import pytest

from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.profile.labels import duplicate_groups
from tweetspacy.components.profile.model import Profiler, Recipe, best, score_traits
from tweetspacy.errors import ConfigError, ModelError

WORDS = [{"form": "tokens", "words": [1, 1], "bits": 14}]


def fit(authors, labels=None, **recipe):
    texts = [author.text for author in authors]
    return Profiler.fit(texts, labels or [a.labels for a in authors], Recipe(views=WORDS, **recipe))


def test_learns_any_traits_of_unseen_authors(profiler, unseen):
    profiles = profiler.predict([author.text for author in unseen])
    assert list(map(best, profiles)) == [author.labels for author in unseen]
    assert sum(profiles[0]["region"].values()) == pytest.approx(1)


@pytest.mark.parametrize("method", ["blend", "stack"])
def test_a_saved_model_gives_the_same_answers_and_bytes(method, authors, unseen, tmp_path):
    model, texts = fit(authors, method=method), [author.text for author in unseen]
    model.to_state().save(tmp_path)
    loaded = Profiler.load(tmp_path)
    assert loaded.predict(texts) == model.predict(texts)
    assert list(map(best, loaded.predict(texts))) == [author.labels for author in unseen]
    assert loaded.to_state().to_files() == fit(authors, method=method).to_state().to_files()


def test_batches_do_not_change_answers(profiler, unseen):
    texts = ["", unseen[0].text * 900, "hi", unseen[1].text, ""]
    assert profiler.predict(texts) == [profiler.predict([text])[0] for text in texts]


@pytest.mark.parametrize(
    "text", ["", " \n", "hi mate", "😀" * 99, "@fernvolt https://example.org " * 9, "тепло " * 40]
)
def test_too_little_text_is_unknown(profiler, text):
    assert profiler.predict([text]) == [{"pet": {"unknown": 1.0}, "region": {"unknown": 1.0}}]


def test_labels_that_are_noise_give_no_confidence(authors, unseen):
    coins = np.random.default_rng(0).permutation(["heads", "tails"] * 18).tolist()
    model = fit(authors, [{"coin": coin} for coin in coins])
    assert max(max(p["coin"].values()) for p in model.predict([a.text for a in unseen])) < 0.7


def test_an_author_may_lack_a_trait(authors, unseen):
    labels = [a.labels if n < 12 else {"region": a.labels["region"]} for n, a in enumerate(authors)]
    assert best(fit(authors, labels).predict([unseen[1].text])[0]) == unseen[1].labels


@pytest.mark.parametrize("method", ["blend", "stack"])
def test_the_background_label_is_never_an_answer(method, authors):
    assert fit(authors, method=method, background="West").traits["region"] == ["north", "south"]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([{}] * 36, "nothing to train on"),
        ([{"pet": "cat"}] * 36, "at least two labels"),
        ([{"pet": "cat"}] * 34 + [{"pet": "dog"}] * 2, "pet 'dog' has 2"),
        ([{"author": "a"}, {"author": "b"}] * 18, "cannot be called"),
    ],
)
def test_unlearnable_labels_are_refused(authors, labels, message):
    with pytest.raises(ModelError, match=message):
        fit(authors, labels)


def test_copies_and_identifiers_are_not_examples(authors):
    with pytest.raises(ModelError, match="has 1, not counting copies"):
        fit(authors[:2] * 5)
    with pytest.raises(ModelError, match="108 labels"):
        fit(authors * 3, [{"serial": str(n)} for n in range(108)])


def test_text_that_the_config_strips_is_refused(authors):
    recipe = Recipe(views=[{"form": "arabic", "words": [1, 1]}])
    with pytest.raises(ModelError, match="suits its language"):
        Profiler.fit([a.text for a in authors], [a.labels for a in authors], recipe)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "magic"}, "blend, stack"),
        ({"learners": ["knn"]}, "svm"),
        ({"views": []}, "at least one view"),
        ({"views": [{"form": "runes"}]}, "letters"),
        ({"views": [{"wrds": [1, 1]}]}, "words"),
        ({"views": [{"words": 2}]}, "shortest and the longest"),
        ({"views": [{"limit": 0}]}, "limit"),
    ],
)
def test_bad_settings_name_the_choices(settings, message):
    with pytest.raises(ConfigError, match=message):
        Recipe(**settings)


@pytest.mark.parametrize("name", ["view.0.weights", "scales.1", "columns.0"])
def test_a_damaged_model_is_refused_on_loading(profiler, name):
    state = profiler.to_state()
    for arrays in ({**state.arrays, name: state.arrays[name][:-1]}, {}):
        with pytest.raises(ModelError, match="damaged"):
            Profiler.from_state(ModelFile(state.kind, state.data, arrays))


def test_authors_who_share_half_their_tweets_are_grouped():
    groups = duplicate_groups(["a\nb\nc\nd", "a\nb\ne\nf", "a\ng\nh\ni", "d\nc\nb\na"])
    assert groups[0] == groups[1] == groups[3] != groups[2]


def test_scores_count_unknown_as_wrong():
    pairs = [("Cat", "cat"), ("cat", "unknown"), ("dog", "cat"), ("dog", "dog")]
    found = score_traits(({"pet": truth}, {"pet": guess, "age": "old"}) for truth, guess in pairs)
    f1 = {"cat": 50, "dog": pytest.approx(200 / 3)}
    macro = pytest.approx(175 / 3)
    assert found == {
        "pet": {"authors": 4, "accuracy": 50, "macro_f1": macro, "unknown": 1, "f1": f1}
    }
