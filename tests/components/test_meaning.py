"""The components on the shared encoder. tests/floors has their accuracy."""

import json

import pytest
import spacy
from spacy.tokens import Doc, Span

import tweetspacy
from tweetspacy.components.encoder.network.recurrent import RecurrentEncoder
from tweetspacy.components.entities.names import standard_name
from tweetspacy.corpus.annotator import Annotator
from tweetspacy.errors import ConfigError

FIVE = ("tweet_senter", "tweet_entities", "tweet_sentiment", "tweet_affect", "tweet_offensive")
ANGRY = "I hate this awful airline, worst service ever"
NAMES = "Barack Obama arrived in New York today. What a day!"


@pytest.fixture(scope="module")
def nlp():
    return tweetspacy.load()


def blank(*factories, lang="en"):
    nlp = spacy.blank(lang)
    for factory in factories:
        nlp.add_pipe(factory)
    return nlp


def stored(nlp, text):
    annotator = Annotator(nlp)
    results = annotator.annotate([(1, text, "en")])
    row = dict(zip(annotator.layout.columns, results.annotations[0][1:], strict=True))
    return row, set(json.loads(results.baskets[0][1]))


def test_the_fixed_names_on_a_blank_pipeline():
    angry, names = blank(*FIVE).pipe([ANGRY, NAMES])
    assert list(angry._.sentiment) == ["negative", "neutral", "positive"]
    assert sum(angry._.sentiment.values()) == pytest.approx(1, abs=1e-12)
    assert angry._.sentiment["negative"] > 0.5
    assert (len(angry._.affect), angry._.affect["anger"] > angry._.affect["joy"]) == (8, True)
    assert list(names.cats) == ["OFFENSIVE"]
    assert names.cats["OFFENSIVE"] < 0.5
    found = [(entity.text, entity.label_) for entity in names.ents]
    assert found == [("Barack Obama", "PER"), ("New York", "LOC")]
    assert [sentence.text for sentence in names.sents][1:] == ["What a day!"]


def test_the_encoder_runs_once_a_batch(nlp, monkeypatch):
    sizes, encode = [], RecurrentEncoder.encode

    def counted(self, words, states=False):
        sizes.append(len(words))
        return encode(self, words, states)

    annotator = Annotator(nlp)
    monkeypatch.setattr(RecurrentEncoder, "encode", counted)
    texts = [f"tweet number {n}" for n in range(5)]
    nlp(texts[0])
    list(nlp.pipe(texts, batch_size=3))
    annotator.annotate([(n, text, "en") for n, text in enumerate(texts)])
    assert sizes == [1, 3, 2, 5]


def test_entities_and_sentence_starts_of_other_components_stay():
    nlp = blank("tweet_senter", "tweet_entities")
    doc = nlp.make_doc(NAMES)
    doc.set_ents([Span(doc, 6, 9, "OWN")], blocked=[doc[:2]], default="unmodified")
    doc[5].is_sent_start = True
    nlp(doc)
    assert [sentence[0].text for sentence in doc.sents] == ["Barack", "York"]
    assert doc.ents[-1].text == "today. What"
    assert not {"Barack Obama", "New York"} & {entity.text for entity in doc.ents}


def test_a_parse_keeps_its_sentences():
    nlp = blank("tweet_senter")
    words = ["Hello", ".", "What", "now"]
    doc = nlp(Doc(nlp.vocab, words, heads=[0] * 4, deps=["ROOT", "dep", "dep", "dep"]))
    assert len(list(doc.sents)) == 1


def test_lines_start_sentences_and_mentions_are_no_entities(nlp):
    doc = nlp("\n thanks to @BarackObama and\nthe rest https://example.org/London\n")
    assert [sentence.text.split()[0] for sentence in doc.sents][:2] == ["thanks", "the"]
    assert not doc.ents


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("new york", ["New York", "NEW YORK's", "#NewYork", "new-york"]),
        ("united states", ["U.S.", "the US", "#USA", "the United States"]),
        ("covid 19", ["COVID-19", "Covid19", "#COVID19"]),
        ("g20", ["G20", "#G20"]),
        ("sao paulo", ["São Paulo", "Sao Paulo"]),
        ("at&t", ["AT&amp;T", "AT&T’s"]),
        ("!!!", ["!!!"]),
    ],
)
def test_spellings_of_a_name_are_one(name, spellings):
    assert set(map(standard_name, spellings)) == {name}


def test_a_name_is_one_item_and_has_its_offsets(nlp):
    row, items = stored(nlp, NAMES)
    assert json.loads(row["entities"]) == ["barack obama", "new york"]
    assert json.loads(row["entity_spans"]) == [[0, 12, "PER"], [24, 32, "LOC"]]
    assert json.loads(row["sentence_starts"]) == [0, 40]
    assert {"name:barack obama", "name:new york", "arrive"} <= items
    assert not {"barack", "obama", "new", "york"} & items


def test_items_follow_the_trained_models_and_else_the_lexicon(nlp):
    for text in (ANGRY, "The government will publish the disease surveillance budget"):
        row, items = stored(nlp, text)
        expected = {f"emotion:{label}" for label in json.loads(row["affect"])}
        expected.add(f"sentiment:{row['sentiment']}")
        assert {item for item in items if item.startswith(("emotion:", "sentiment:"))} == expected
    assert "emotion:negative" in stored(blank("tweet_emotions"), ANGRY)[1]


def test_show_marks_the_words_that_drove_a_score(nlp):
    shown = tweetspacy.show("the train today was horrible", nlp)
    drivers = {row["token"]: row["drives"] for row in shown.token_table()}
    assert "negative" in drivers["horrible"]
    assert shown.facts()["sentiment"].startswith("negative (negative 0.")


def test_show_marks_the_words_that_drove_a_classifier():
    shown = tweetspacy.show("Fernvale county confirms 14 new cases", blank("tweet_informative"))
    assert {mark["note"] for mark in shown.data["marks"]} == {"informative"}


@pytest.mark.parametrize("factory", [*FIVE, "tweet_informative"])
def test_english_models_refuse_another_language(factory):
    with pytest.raises(ConfigError, match="language is nl"):
        blank(factory, lang="nl")("hola")


def test_plain_news_has_no_emotion():
    news = ["The committee meets on Thursday at 10", "Quarterly figures will be published tomorrow"]
    for doc in blank("tweet_affect").pipe(news):
        assert max(doc._.affect.values()) < 0.5
