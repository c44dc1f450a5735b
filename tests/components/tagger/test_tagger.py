import pickle

import pytest
import spacy
from spacy.tokens import Doc

from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.tagger.words import describe
from tweetspacy.errors import ConfigError, ModelError

TEXTS = [
    "RT @fernvolt_x9: The river is rising quickly!! https://example.org/Ab #flood",
    "",
    "they book a table and i read a book 😂",
    " \n ",
    "Snorfling   zibbles &amp; 12 wugs\ndon’t count",
    "ok",
]


@pytest.fixture(scope="module", params=["crf", "hmm"])
def tagger(request, build):
    return build("tagger", tagger={"method": request.param})


def tags(doc):
    return " ".join(token.pos_ for token in doc)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXTS[0], "X X PUNCT DET NOUN AUX VERB ADV PUNCT X X"),
        (
            "we will book a table and read a book 😂",
            "PRON AUX VERB DET NOUN CCONJ VERB DET NOUN SYM",
        ),
        ("met priya in leeds", "VERB PROPN ADP PROPN"),
        ("MET PRIYA IN LEEDS", "VERB PROPN ADP PROPN"),
        ("she was snorfling the zibbles", "PRON AUX VERB DET NOUN"),
        ("the lockdown slowed covid in March", "DET NOUN VERB PROPN ADP PROPN"),
        ("tea &amp; toast", "NOUN CCONJ NOUN"),
    ],
)
def test_shipped_models(tagger, text, expected):
    doc = tagger(text)
    assert tags(doc) == expected
    assert [token.tag_ for token in doc] == expected.split()


@pytest.mark.parametrize(
    ("real", "placeholder"),
    [("https://t.co/Qw7Zk2", "URL34"), ("example.com/a", "HTTPURL"), ("@quillmoss_77", "@USER12")],
)
def test_links_and_handles_look_like_their_placeholders(real, placeholder):
    assert describe(real) == describe(placeholder) != describe("URL")


def test_a_batch_gives_what_one_text_at_a_time_does(tagger):
    together = [tags(doc) for doc in tagger.pipe(TEXTS)]
    cold = pickle.loads(pickle.dumps(tagger))
    assert [tags(cold(text)) for text in reversed(TEXTS)] == together[::-1]


def test_whitespace_is_tagged_and_changes_no_other_tag(tagger):
    doc = tagger("we will\n\nbook  a table")
    assert [(t.pos_, t.tag_) for t in doc if t.is_space] == [("SPACE", "_SP")] * 2
    assert tags(t for t in doc if not t.is_space) == tags(tagger("we will book a table"))


def test_it_works_on_a_blank_pipeline_and_on_given_words():
    nlp = spacy.blank("en")
    nlp.add_pipe("tweet_tagger")
    assert tags(nlp(Doc(nlp.vocab, ["I", "like", "tea"]))) == tags(nlp("I like tea"))
    assert tags(nlp("I like tea")) == "PRON VERB NOUN"


def test_a_saved_pipeline_loads_without_its_model_folder(tagger, build, tmp_path):
    tagger.get_pipe("tweet_tagger").to_disk(tmp_path / "model")
    build("tagger", tagger={"model": str(tmp_path / "model")}).to_disk(tmp_path / "saved")
    (tmp_path / "model").rename(tmp_path / "gone")
    assert tags(spacy.load(tmp_path / "saved")(TEXTS[4])) == tags(tagger(TEXTS[4]))


def test_a_model_whose_parts_do_not_fit_is_refused(tagger):
    component = tagger.get_pipe("tweet_tagger")
    state = component.get_state()
    with pytest.raises(ModelError, match="differ in size"):
        component.set_state(ModelFile("tagger", state.data | {"tags": ["A"]}, state.arrays))
    with pytest.raises(ModelError, match="incomplete"):
        component.set_state(ModelFile("tagger", state.data))


def test_an_unknown_method_names_the_choices(build):
    with pytest.raises(ConfigError, match="crf, hmm"):
        build("tagger", tagger={"method": "maxent"})
