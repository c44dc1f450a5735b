import pytest
from spacy.tokens import Doc

from tweetspacy.components.base import Batch
from tweetspacy.errors import ConfigError


def phrases(doc):
    return [(span.text, span.label_) for span in doc.spans["phrases"]]


def tagged(nlp, text):
    words, pos = zip(*(token.rsplit("/", 1) for token in text.split()), strict=True)
    return Doc(nlp.vocab, list(words), pos=list(pos))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bus/NOUN stop/NOUN shut/VERB", {"bus stop": "NOUNS"}),
        ("Ada/PROPN Fern/PROPN talk/NOUN", {"Ada Fern talk": "NOUNS", "Ada Fern": "NAME"}),
        ("Route/PROPN 66/NUM", {"Route 66": "NOUN_NUMBER", "Route": "NAME"}),
        (
            "the/DET two/NUM big/ADJ red/ADJ vans/NOUN",
            {"the two big red vans": "NOUN_CHUNK", "big red vans": "ADJ_NOUN", "vans": "NOUNS"},
        ),
        ("a/NOUN b/NOUN c/NOUN d/NOUN e/NOUN", {"a b c d e": "NOUN_CHUNK", "b c d e": "NOUNS"}),
        ("@ada/PROPN tea/NOUN #tea/NOUN https://t.co/a/NOUN 😂/NOUN", {"tea": "NOUNS"}),
        ("so/ADV big/ADJ", {}),
        ("hold/NOUN thanks/NOUN", {"hold": "NOUNS"}),
        ("flight/NOUN tomorrow/NOUN", {"flight": "NOUNS", "tomorrow": "NOUNS"}),
        ("Black/PROPN Friday/PROPN", {"Black Friday": "NAME"}),
        ("more/ADJ rows/NOUN", {"more rows": "NOUN_CHUNK", "rows": "NOUNS"}),
        ("hour/NOUN 6/NUM mins/NOUN", {"hour": "NOUNS", "6 mins": "NOUN_CHUNK", "mins": "NOUNS"}),
    ],
)
def test_patterns(build, text, expected):
    nlp = build("phrases")
    assert phrases(nlp(tagged(nlp, text))) == list(expected.items())


@pytest.mark.parametrize(
    ("text", "pos", "expected"),
    [
        ("check-in desks", "NOUN PUNCT ADP NOUN", ["check-in desk"]),
        ("stay-at-home orders", "VERB PUNCT ADP PUNCT NOUN NOUN", ["stay-at-home order"]),
        ("travel advice-now", "NOUN NOUN PUNCT ADV", ["travel advice"]),
        ("bus - tea cups", "NOUN PUNCT NOUN NOUN", ["tea cup"]),
        ("latest victims", "ADJ NOUN", ["latest victim"]),
    ],
)
def test_items_keep_hyphenated_words_whole_and_inflect_only_the_head(nlp, text, pos, expected):
    doc = nlp.make_doc(text)
    for token, own in zip(doc, pos.split(), strict=True):
        token.pos_ = own
    component = nlp.get_pipe("tweet_phrases")
    batch = Batch([component(nlp.get_pipe("tweet_lemmatizer")(doc))])
    assert component.contribution().rows(batch).items == [[f"phrase:{own}" for own in expected]]


def test_a_name_does_not_go_on_from_a_noun_or_another_name(build):
    nlp, words = build("phrases"), ["tour", "England", "Ada", "Fern"]
    pos, ents = ["NOUN", *["PROPN"] * 3], ["O", "B-LOC", "B-PER", "I-PER"]
    found = phrases(nlp(Doc(nlp.vocab, words, pos=pos, ents=ents)))
    assert [text for text, _ in found] == ["tour", "England", "Ada Fern"]


def test_settings(build):
    nlp = build("phrases", phrases={"labels": ["ADJ_NOUN"], "max_length": 2})
    assert phrases(nlp(tagged(nlp, "big/ADJ red/ADJ vans/NOUN"))) == [("red vans", "ADJ_NOUN")]
    with pytest.raises(ConfigError, match="NOUN_CHUNK"):
        build("phrases", phrases={"labels": ["VERBS"]})


def test_phrases_stay_inside_their_text(nlp):
    texts = ["", "a big", "garden", "", "", "party hats", "7 green", "apples\npears", ""]
    together = [phrases(doc) for doc in nlp.pipe(texts)]
    assert together == [phrases(nlp(text)) for text in texts]
    assert together[5] == [("party hats", "NOUNS")]


def test_phrases_stop_at_sentence_and_line_ends(build):
    nlp, words = build("phrases"), ["bus", "stop", "tea", "\n", "cups"]
    doc = Doc(nlp.vocab, words, pos=["NOUN"] * 5, sent_starts=[True, False, True, False, False])
    assert [text for text, _ in phrases(nlp(doc))] == ["bus stop", "tea", "cups"]


def test_untagged_docs_get_phrases_and_no_tags(build, nlp):
    bare = build("phrases")
    given, plain = bare.pipe([tagged(bare, "so/NOUN"), "I bought a digital camera"])
    assert phrases(given) == [("so", "NOUNS")]
    assert phrases(plain) == phrases(nlp(plain.text)) != []
    assert not plain.has_annotation("POS")


def test_basket_items_are_the_longest_phrases_as_lemmas(nlp):
    texts = ["We need strict social distancing measures in New York", "", "@ada @bo the #tea pot"]
    rows = nlp.get_pipe("tweet_phrases").contribution().rows(Batch(list(nlp.pipe(texts))))
    assert rows.items == [["phrase:strict social distancing measure", "phrase:new york"], [], []]
