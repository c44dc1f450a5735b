import numpy as np
import pytest
from scipy import sparse

from tweetspacy.components.modelfile import ModelFile
from tweetspacy.errors import ConfigError, ModelError
from tweetspacy.learning import stacking
from tweetspacy.learning.folds import deal


def counts(n_classes, size=90):
    random = np.random.default_rng(0)
    labels = np.arange(size) % n_classes
    rates = 0.6 + 1.5 * (np.arange(9) % n_classes == labels[:, None])
    return random.poisson(rates).astype(float), labels


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("learner", stacking.LEARNERS)
def test_arrays_predict_as_scikit_learn_does(learner, n_classes):
    features, labels = counts(n_classes)
    fitted = stacking.estimator(learner).fit(sparse.csr_matrix(features[:60]), labels[:60])
    predictor = stacking.export(fitted)
    shares = predictor.probabilities(sparse.csr_matrix(features))
    assert np.allclose(shares, predictor.probabilities(features))
    if learner in ("svm", "adaboost"):
        assert (shares.argmax(axis=1) == fitted.predict(features)).all()
    else:
        assert np.allclose(shares, fitted.predict_proba(features), atol=1e-5)


def test_out_of_fold_answers_do_not_remember_the_labels():
    noise, labels = np.random.default_rng(0).random((200, 5)), np.arange(200) % 2
    held = stacking.held_out("tree", noise, labels, deal(labels))
    assert (held.argmax(axis=1) == labels).mean() < 0.65


def test_copies_stay_in_one_fold():
    noise = np.repeat(np.random.default_rng(0).random((100, 5)), 2, axis=0)
    groups = np.arange(200) // 2
    held = stacking.held_out("tree", noise, groups % 2, deal(groups % 2, groups=groups))
    assert (held.argmax(axis=1) == groups % 2).mean() < 0.65


def test_a_stack_learns_which_view_to_trust_and_survives_saving(tmp_path):
    features, labels = counts(2, size=200)
    views = [np.random.default_rng(1).random((200, 4)), features]
    stack = stacking.Stack.fit(["tree", "svm"], "logistic", [v[:140] for v in views], labels[:140])
    ModelFile("stack", arrays=stack.to_arrays("s")).save(tmp_path)
    loaded = stacking.Stack.from_arrays(ModelFile.load(tmp_path, "stack").arrays, "s", 2)
    shares = loaded.probabilities(views)
    assert np.array_equal(shares, stack.probabilities(views))
    assert (shares.argmax(axis=1) == labels)[140:].mean() > 0.9


def test_mistakes_are_named():
    features, labels = counts(2)
    with pytest.raises(ConfigError, match=r"'xgboost'.*adaboost"):
        stacking.fit("xgboost", features, labels)
    with pytest.raises(ModelError, match="two examples"):
        stacking.held_out("svm", features[:3], labels[:3], deal(labels[:3]))
