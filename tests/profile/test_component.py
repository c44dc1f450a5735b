import pickle

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

import tweetspacy
from tweetspacy.components.profile.model import best


@pytest.fixture(scope="module")
def arabic():
    nlp = spacy.blank("ar")
    nlp.add_pipe("tweet_profile")
    return nlp


def test_the_shipped_model_tells_dialects_apart_and_has_no_gender(arabic, dialects):
    found = [best(doc._.profile) for doc in arabic.pipe(dialects.values())]
    assert found == [{"variety": name} for name in dialects]


def test_the_papers_config_has_a_model_of_its_own(arabic, dialects):
    text = dialects["egypt"]
    profile = tweetspacy.load("abbassi")(text)._.profile
    assert best(profile) == {"variety": "egypt"}
    assert profile != arabic(text)._.profile


@pytest.mark.parametrize(
    "text", ["", "مرحبا", "this is a long tweet, and it is not in Arabic at all"]
)
def test_an_empty_or_foreign_profile_is_unknown(arabic, text):
    assert arabic(text)._.profile == {"variety": {"unknown": 1.0}}


def test_works_on_given_words_and_after_pickling(arabic, dialects):
    component = pickle.loads(pickle.dumps(arabic.get_pipe("tweet_profile")))
    doc = component(Doc(arabic.vocab, words=dialects["gulf"].split()))
    assert best(doc._.profile) == {"variety": "gulf"}


def test_initialize_trains_only_on_examples_with_traits(authors, unseen, tmp_path):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("tweet_profile")

    def examples(some):
        cats = [{f"{trait}:{label}": 1 for trait, label in a.labels.items()} for a in some]
        pairs = zip(some, cats, strict=True)
        return [Example.from_dict(nlp.make_doc(a.text), {"cats": own}) for a, own in pairs]

    nlp.initialize()
    assert list(component.profiler.traits) == ["variety"]
    nlp.initialize(lambda: examples(authors))
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).evaluate(examples(unseen))["profile_acc"] == 1
