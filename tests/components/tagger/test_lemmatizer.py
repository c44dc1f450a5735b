import pytest
from spacy.tokens import Doc


def lemmas(doc):
    return [token.lemma_ for token in doc]


@pytest.fixture(scope="module")
def alone(build):
    return build("lemmatizer")


@pytest.mark.parametrize(
    ("pos", "pairs"),
    [
        ("NOUN", "hands>hand Cases>case lives>life taxes>tax children>child viruses>virus"),
        ("NOUN", "coronavirus news media data crisis distancing species nhs chaos"),
        ("NOUN", "covidiots>covidiot coronaviruses>coronavirus lockdowns>lockdown #Masks"),
        ("VERB", "saw>see feed need hoping>hope dying>die cancelled>cancel has>have"),
        ("VERB", "retweeted>retweet self-isolating>self-isolate blogged>blog"),
        ("AUX", "’s>be were>be ca>can 'll>will might"),
        ("PART", "n’t>not 's"),
        ("ADJ", "bigger>big better>good other former honest"),
        ("PROPN", "NHS Paris Wales @Fern_X"),
        ("X", "https://t.co/Qw7Zk2"),
        ("SYM", "£ :D"),
        ("", "hands>hand went>go news coronavirus NHS>nhs Paris>paris https://t.co/Qw7Zk2"),
    ],
)
def test_lemmas(alone, pos, pairs):
    words = [pair.split(">")[0] for pair in pairs.split()]
    for _ in ("cold", "cached"):
        doc = alone(Doc(alone.vocab, words, pos=[pos] * len(words)))
        assert lemmas(doc) == [pair.split(">")[-1] for pair in pairs.split()]


def test_the_tag_decides(nlp):
    doc = nlp("Social distancing means distancing yourself")
    assert lemmas(doc) == ["social", "distancing", "mean", "distance", "yourself"]


def test_norms_are_read(alone):
    doc = Doc(alone.vocab, ["handz", "gonna", "Ldn", "u"], pos=["NOUN", "VERB", "PROPN", "PRON"])
    for token, norm in zip(doc, ["hands", "going to", "london", "you"], strict=True):
        token.norm_ = norm
    assert lemmas(alone(doc)) == ["hand", "go to", "london", "you"]


def test_a_lemma_first_seen_in_a_memory_zone_is_there_after_it(build):
    nlp = build("tagger", "lemmatizer")
    with nlp.memory_zone():
        assert lemmas(nlp("the geese")) == ["the", "goose"]
    assert lemmas(nlp("the geese")) == ["the", "goose"]
