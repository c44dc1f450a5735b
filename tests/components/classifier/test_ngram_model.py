import random
import shutil
import subprocess
import sys

import numpy as np
import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import Doc, DocBin

from tweetspacy.bundled import CONFIGS, MODELS
from tweetspacy.components.base import Batch
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.errors import ConfigError, ModelError
from tweetspacy.learning.examples import Labelled
from tweetspacy.learning.metrics import binary_scores

REPORT = "Fernvale county confirms 14 new cases of coronavirus, and 2 more people have died"
CHATTER = "cannot stop baking bread in this lockdown, send help and flour"


def every_topic(topics):
    return {topic: float(topic in topics) for topic in ("food", "sport", "weather")}


@pytest.fixture
def nlp(blank):
    nlp = blank()
    nlp.add_pipe("tweet_informative", config={"encoder_share": 0})
    return nlp


@pytest.fixture
def trained(blank, invent):
    def train(cats=every_topic, **settings):
        nlp = blank()
        nlp.add_pipe("tweet_classifier")
        nlp.initialize(lambda: invent(nlp, cats, **settings))
        return nlp

    return train


def chance(nlp, text):
    return nlp(text).cats["INFORMATIVE"]


def test_the_shipped_model_tells_a_report_from_chatter(nlp):
    plain = spacy.blank("en")
    plain.add_pipe("tweet_informative")
    for pipeline in (nlp, plain):
        assert chance(pipeline, REPORT) > 0.8
        assert chance(pipeline, CHATTER) < 0.2
    assert chance(plain, Doc(plain.vocab, words=REPORT.split())) > 0.8


@pytest.mark.parametrize("text", ["", " \n ", "ok", "#covid19", "https://example.org/a"])
def test_next_to_no_text_is_not_informative(nlp, text):
    assert chance(nlp, text) < 0.5


@pytest.mark.parametrize(
    ("real", "placeholders"),
    [
        ("one died https://t.co/Qw7Zk2LmXa http://example.org/b", "one died HTTPURL HTTPURL"),
        ("@fernvolt_x9 @quillmoss_77 tested positive", "@USER @USER tested positive"),
        ("cases pic.twitter.com/Hh3Vb9RtPe", "cases HTTPURL"),
        ("tested\n\npositive & he’s  ill", "tested positive &amp; he's ill"),
    ],
)
def test_real_tweets_score_as_the_training_data_spells_them(nlp, real, placeholders):
    assert chance(nlp, real) == pytest.approx(chance(nlp, placeholders), abs=1e-6)


def test_prediction_uses_the_features_of_training(blank, invent):
    nlp = blank()
    component = nlp.add_pipe("tweet_classifier")
    train, dev = (invent(nlp, every_topic, most=2, seed=seed) for seed in range(2))
    docs = [e.predicted for e in dev[2:]] + [nlp.make_doc(t) for t in ("", "so so @a @b \n good")]
    data = Labelled.from_cats([e.predicted for e in train], [e.reference.cats for e in train])
    _, chances = component.fit(data, dev=Labelled.from_cats(docs, [e.reference.cats for e in dev]))
    found = [list(doc.cats.values()) for doc in component.pipe(docs)]
    assert np.allclose(found, chances, atol=2e-3)


def test_a_large_batch_gives_what_single_calls_do(nlp):
    words = (REPORT + " " + CHATTER).split()
    shuffler = random.Random(0)
    texts = [" ".join(shuffler.choices(words, k=n % 25)) + f" x{n}" for n in range(1500)]
    batched = [doc.cats["INFORMATIVE"] for doc in nlp.pipe(texts)]
    assert batched[::50] == pytest.approx([chance(nlp, text) for text in texts[::50]], abs=1e-6)


def test_predicting_needs_no_scikit_learn():
    code = (
        "import spacy, sys; nlp = spacy.blank('en'); nlp.add_pipe('tweet_informative');"
        "nlp('one new case'); sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_what_is_stored(nlp, trained):
    rows = nlp.get_pipe("tweet_informative").contribution().rows(Batch([nlp(REPORT), nlp(CHATTER)]))
    assert rows.values == {"informative": [chance(nlp, REPORT), chance(nlp, CHATTER)]}
    assert [list(items) for items in rows.items] == [["is:informative"], []]
    own = trained()
    rows = own.get_pipe("tweet_classifier").contribution().rows(Batch([own("garlic soup")]))
    assert rows.items == [["tweet_classifier:food"]]


def test_exclusive_labels_share_one_probability(trained):
    cats = trained()("storm and thunder").cats
    assert max(cats, key=cats.get) == "weather"
    assert sum(cats.values()) == pytest.approx(1)


def test_several_labels_can_hold_at_once(trained):
    cats = trained(most=2, size=150)("storm thunder and garlic soup").cats
    assert {label for label, value in cats.items() if value >= 0.5} == {"food", "weather"}


def test_labels_that_say_nothing_give_their_base_rate(trained):
    coin = random.Random(1)
    nlp = trained(lambda topics: {"noise": float(coin.random() < 0.3)}, size=300)
    chances = [nlp(text).cats["noise"] for text in ("soup today", "storm again", "the match")]
    assert chances == pytest.approx([0.3] * 3, abs=0.12)


def test_soft_labels_teach_words_that_the_labelled_texts_lack(trained, invent):
    def food(topics):
        return {"food": float("food" in topics)}

    nlp = trained(food)
    before = nlp("risotto tonight").cats["food"]
    examples = invent(nlp, food)
    data = Labelled.from_cats([e.predicted for e in examples], [e.reference.cats for e in examples])
    docs = [nlp.make_doc(f"risotto {word}") for word in ("today", "here", "again", "please") * 5]
    taught = Labelled.from_cats(docs, [{"food": 0.95}] * len(docs))
    nlp.get_pipe("tweet_classifier").fit(data, taught=taught)
    assert before < 0.5 < nlp("risotto tonight").cats["food"]


def test_training_is_repeatable(trained):
    first, second = (trained().get_pipe("tweet_classifier").to_bytes() for _ in range(2))
    assert first == second


def test_a_saved_pipeline_outlives_its_model_folder(blank, trained, tmp_path):
    original = trained()
    original.get_pipe("tweet_classifier").to_disk(tmp_path / "model")
    nlp = blank()
    nlp.add_pipe("tweet_classifier", config={"model": str(tmp_path / "model")})
    nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(tmp_path / "model")
    assert spacy.load(tmp_path / "pipeline")("a late goal").cats == original("a late goal").cats


def test_examples_without_its_label_leave_the_model_alone(nlp, invent):
    before = chance(nlp, REPORT)
    nlp.initialize()
    nlp.initialize(lambda: invent(nlp, every_topic))
    assert chance(nlp, REPORT) == before


def test_spacy_train(blank, invent, tmp_path):
    for name, seed in (("train", 0), ("dev", 1)):
        docs = [example.reference for example in invent(blank(), every_topic, seed=seed)]
        DocBin(docs=docs).to_disk(tmp_path / f"{name}.spacy")
    paths = {f"paths.{name}": str(tmp_path / f"{name}.spacy") for name in ("train", "dev")}
    spacy_train(CONFIGS / "train-classifier.cfg", tmp_path / "out", overrides=paths)
    nlp = spacy.load(tmp_path / "out" / "model-best")
    assert nlp.meta["performance"]["cats_macro_f"] > 0.95
    assert nlp("garlic noodles for dinner").cats["food"] > 0.5


def test_unusable_examples_are_refused(trained):
    with pytest.raises(ModelError, match=r"Only one class.*'food'"):
        trained(lambda topics: {"food": 1.0})
    with pytest.raises(ModelError, match=r"Too few examples.*at least 5"):
        trained(size=8)


def test_copies_count_once():
    data = Labelled(["a", "b", "a"], ("x",), np.array([[1.0], [np.nan], [0.0]]))
    merged = data.distinct(data.items)
    assert merged.items == ["a", "b"]
    assert merged.targets[:, 0] == pytest.approx([0.5, np.nan], nan_ok=True)


def test_wrong_models_are_named(blank, trained, tmp_path):
    def use(folder):
        nlp = blank()
        nlp.add_pipe("tweet_informative", config={"model": str(folder)})
        nlp("text")

    with pytest.raises(ModelError, match="No classifier model"):
        use(tmp_path / "absent")
    trained().get_pipe("tweet_classifier").to_disk(tmp_path)
    with pytest.raises(ModelError, match="tweet_classifier"):
        use(tmp_path)
    shipped = ModelFile.load(MODELS / "informative", "classifier")
    shipped.arrays["ngrams.weights"] = shipped.arrays["ngrams.weights"][:1000]
    shipped.save(tmp_path)
    with pytest.raises(ModelError, match="damaged"):
        use(tmp_path)
    with pytest.raises(ConfigError, match="ipsh, ngrams"):
        blank().add_pipe("tweet_informative", config={"method": "bert"})


def test_measures_match_a_worked_example():
    found = binary_scores(np.array([True, True, True, False]), np.array([0.95, 0.55, 0.25, 0.35]))
    expected = {"accuracy": 3 / 4, "precision": 1, "recall": 2 / 3, "f1": 0.8, "roc_auc": 2 / 3}
    assert found == pytest.approx(expected | {"calibration_error": (0.05 + 0.45 + 0.75 + 0.35) / 4})
