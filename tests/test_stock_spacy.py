"""Our parts in other people's pipelines. Only the last test needs a stock model."""

import pickle

import pytest
import spacy
from spacy.attrs import NORM, ORTH
from spacy.language import Language
from spacy.tokens import Doc

import tweetspacy
from tweetspacy.components.tokenizer.component import TweetTokenizer
from tweetspacy.errors import ConfigError

OURS = {"nlp": {"tokenizer": {"@tokenizers": "tweetspacy.Tokenizer.v1"}}}


@pytest.fixture(scope="module")
def nlp():
    return tweetspacy.load()


def test_a_saved_stock_pipeline_loads_with_our_tokenizer(tmp_path):
    stock = spacy.blank("en")
    stock.to_disk(tmp_path)
    assert len(spacy.load(tmp_path, config=OURS)("#rain :)")) == 2
    assert len(spacy.blank("en", config=OURS).from_bytes(stock.to_bytes())("#rain :)")) == 2


def test_an_assigned_tokenizer_is_saved_and_loaded(tmp_path):
    stock = spacy.blank("en")
    stock.to_disk(tmp_path)
    stock.tokenizer = TweetTokenizer(stock.vocab, exceptions=[["wi-fi"]])
    stock.to_disk(tmp_path)
    assert [token.text for token in spacy.load(tmp_path)("#rain wi-fi")] == ["#rain", "wi-fi"]


def test_clitics_have_spacys_norms_in_docs_and_batches():
    texts = ["I don’t know, can't go, they’re gonna", "wo", "n't we'll in CA"]
    ours, stock = spacy.blank("en", config=OURS), spacy.blank("en")
    expected = [token.norm for text in texts for token in stock(text)]
    assert [token.norm for text in texts for token in ours(text)] == expected
    assert ours.tokenizer.batch(texts).read(NORM).ravel().tolist() == expected
    with ours.memory_zone():
        assert ours("won’t")[0].norm_ == "will"


def test_a_special_case_works_as_in_spacy_and_is_saved():
    nlp = spacy.blank("en", config=OURS)
    assert len(nlp("howdya")) == 1
    nlp.tokenizer.add_special_case("howdya", [{ORTH: "howd"}, {"ORTH": "ya", "NORM": "you"}])
    loaded = spacy.blank("en", config=OURS).from_bytes(nlp.to_bytes())
    for own in (nlp, loaded, pickle.loads(pickle.dumps(nlp))):
        assert " ".join(token.norm_ for token in own("(howdya) Howdya")) == "( howd you ) howdya"
    with pytest.raises(ValueError, match="must spell"):
        nlp.tokenizer.add_special_case("ab", [{ORTH: "a"}])


@Language.component("test_penn", assigns=["token.tag", "token.lemma"])
def penn(doc):
    """As spaCy's own components do, it fills only what is empty."""
    for token in doc:
        token.tag_, token.pos_ = token.tag_ or "NN", "NOUN"
        token.lemma_ = token.lemma_ or "theirs"
    return doc


@pytest.mark.parametrize("place", [{"first": True}, {"last": True}])
def test_another_taggers_tags_and_lemmas_stay(place):
    nlp = spacy.blank("en", config=OURS)
    for name in ("tweet_normalizer", "tweet_tagger", "tweet_lemmatizer"):
        nlp.add_pipe(name)
    nlp.add_pipe("test_penn", **place)
    doc = nlp("we love ppl https://t.co/Ab1")
    assert {token.tag_ for token in doc} == {"NN"}
    assert [token.lemma_ for token in doc] == ["theirs", "theirs", "people", "theirs"]
    assert [doc[1].pos_, doc[3].pos_] == ["NOUN", "X" if "first" in place else "NOUN"]
    with nlp.select_pipes(disable="test_penn"):
        assert nlp("we love it")[1].tag_ == "VERB"


@pytest.mark.parametrize(("overwrite", "pos"), [(False, "NOUN"), (True, "VERB")])
def test_a_tagged_doc_keeps_its_tags(overwrite, pos):
    nlp = spacy.blank("en")
    nlp.add_pipe("tweet_tagger", config={"overwrite": overwrite})
    doc = nlp(Doc(nlp.vocab, ["we", "love", "it"], tags=["NN"] * 3, pos=["NOUN"] * 3))
    assert (doc[1].tag_, doc[1].pos_) == ("NN", pos)


@pytest.mark.parametrize("name", ["normalizer", "tagger", "lemmatizer", "phrases", "emotions"])
def test_english_models_refuse_another_language(name):
    nlp = spacy.blank("nl")
    with pytest.raises(ConfigError, match=r"\bnl\b"):
        nlp.add_pipe(f"tweet_{name}")(nlp.make_doc("de honden"))


def test_phrases_leave_other_span_groups_in_place(nlp):
    doc = nlp.make_doc("a digital camera")
    doc.spans["mine"] = [doc[:1]]
    doc = nlp(nlp(doc))
    doc.spans["later"] = [doc[1:]]
    copy = doc.copy()
    assert list(copy.spans) == ["mine", "phrases", "later"]
    assert "digital camera" in [span.text for span in copy.spans["phrases"]]


@pytest.mark.parametrize("read_first", [False, True])
def test_matches_and_phrases_survive_merged_tokens(nlp, read_first):
    doc = nlp("New York City made me so happy with a digital camera")
    assert not read_first or doc.spans["phrases"][0].text == "New York City"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert [doc[m["start"] : m["end"]].text for m in doc._.emotion_matches] == ["happy"]
    for own in (doc, Doc(nlp.vocab).from_bytes(doc.to_bytes())):
        assert [token.text for token in list(own.spans["phrases"])[-1]] == ["camera"]


def test_noun_chunks_come_from_phrases_unless_there_is_a_parse(nlp):
    doc = nlp("we sold the two red vans to some other people")
    assert [chunk.text for chunk in doc.noun_chunks] == ["the two red vans", "some other people"]
    assert [chunk.text for chunk in doc[6:].noun_chunks] == ["some other people"]
    parsed = Doc(nlp.vocab, ["I", "go"], pos=["PRON", "VERB"], heads=[1, 1], deps=["nsubj", "ROOT"])
    assert [chunk.text for chunk in parsed.noun_chunks] == ["I"]


def test_stop_words_follow_the_norm(nlp):
    doc = nlp("u r the best bc tea")
    assert [token.text for token in doc if not token._.is_stop] == ["best", "tea"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "@fern you can not see leeds tomorrow please & https://t.co/Ab1"),
        ({"keep_case": True}, "@Fern You can not see Leeds tomorrow PLEASE & https://t.co/Ab1"),
        ({"mask": True}, "@user you can not see leeds tomorrow please & [link]"),
        ({"mask": {"link": "http"}}, "@fern you can not see leeds tomorrow please & http"),
    ],
)
def test_normalized_text_maps_back(nlp, options, expected):
    text = "@Fern U can't see Leeds tmrw PLS &amp; https://t.co/Ab1"
    normalized = tweetspacy.normalize(text, **options)
    assert normalized.text == tweetspacy.normalize(nlp(text), **options).text == expected
    for word, written in (("tomorrow", "tmrw"), ("not", "n't"), ("see", "see")):
        start = expected.index(word)
        assert text[slice(*normalized.to_original(start, start + len(word)))] == written
    if not options:
        assert normalized.text == nlp(text)._.normalized


def test_a_stock_model_keeps_its_results():
    pytest.importorskip("en_core_web_sm")
    ours, stock = spacy.load("en_core_web_sm", config=OURS), spacy.load("en_core_web_sm")
    ours.add_pipe("tweet_normalizer", first=True)
    for name in ("tweet_tagger", "tweet_lemmatizer", "tweet_phrases", "tweet_emotions"):
        ours.add_pipe(name)
    text = "I don’t think the mayors of New York were happy."
    results = [
        [(t.tag_, t.pos_, str(t.morph), t.lemma_, t.dep_, t.head.i, t.ent_type_) for t in own(text)]
        for own in (ours, stock)
    ]
    assert results[0] == results[1]


def test_another_languages_hashtags_are_not_cut_into_english_words():
    doc = spacy.blank("es", config=OURS)("#quedateencasa #YoMeQuedo2020")
    assert [token._.words for token in doc] == [["quedateencasa"], ["yo", "me", "quedo", "2020"]]
