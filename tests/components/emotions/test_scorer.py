import random

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import tweetspacy
from tweetspacy.components.base import Batch
from tweetspacy.components.emotions.lexicon import nrc_words
from tweetspacy.errors import ConfigError
from tweetspacy.plugins import registry
from tweetspacy.values.records import EMOTIONS


@pytest.fixture(scope="module")
def nlp(build):
    return build()


def terms(doc):
    return ["not " * match["negated"] + match["term"] for match in doc._.emotion_matches]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "not delighted today": ["not delighted"],
        "never a pleasant ride": ["not pleasant"],
        "I don’t enjoy this": ["not enjoy"],
        "i dont enjoy this": ["not enjoy"],
        "no, happy": ["happy"],
        "not cheerful but calm": ["not cheerful", "calm"],
        "not at the bus stop happy": ["happy"],
        "not only happy": ["happy"],
        "not happy 😊": ["not happy", "😊"],
        "not :(": [":("],
        "Awful queue.....still here": ["awful"],
        "dreading the storms": ["dread", "storm"],
        "here again #furious": ["furious"],
        "#sohappytoday": ["happy"],
        "#NotHappy sad": ["not happy", "sad"],
        "#NoFilter happy": ["happy"],
        "thanks 💓💓": ["thanks", "💓", "💓"],
        "👍🏾 ❤️ 🤦🏻‍♂️ :-))) &lt;3 XD": ["👍", "❤", "🤦", ":)", "<3", "xd"],
        "feeling let down": ["let down"],
        "letting down #letdown let-down": ["let down"] * 3,
        "let the blinds down": [],
        "let. down": [],
        "not let down": ["not let down"],
        "can't wait happy": ["can not wait", "happy"],
        "oh my god": ["oh my god"],
        "bus at nine": [],
        "Trump lands at noon": [],
        "a stone wall": [],
        "black and gay": [],
        "@happy https://example.org/sad": [],
        "": [],
    }.items(),
)
def test_matches(nlp, text, expected):
    doc = nlp(text)
    assert terms(doc) == expected
    assert tuple(doc._.emotions) == EMOTIONS
    for emotion, score in doc._.emotions.items():
        traced = sum(match["emotions"].get(emotion, 0) for match in doc._.emotion_matches)
        assert score * doc._.emotion_base == pytest.approx(traced)
        assert 0 <= score <= 1


def test_negation_removes_emotions(nlp):
    assert {name for name, score in nlp("not delighted")._.emotions.items() if score} == {
        "negative"
    }
    assert not any(nlp("not deadly")._.emotions.values())


def test_words_and_faces_are_counted(nlp):
    assert nlp("@a bus, at 9 😊 #StayHome HTTPURL &amp;\n")._.emotion_base == 5
    assert nlp("again #furious")._.emotions == nlp("again furious")._.emotions
    assert nlp("💓")._.emotions["positive"] == 1


def test_a_match_gives_its_tokens(nlp):
    doc = nlp("so  very let down")
    (match,) = doc._.emotion_matches
    assert doc[match["start"] : match["end"]].text == "let down"


def test_top_emotions(build):
    nlp = build(lexicons="nrc")
    assert nlp("furious")._.top_emotions == ["anger", "disgust"]
    assert nlp("ability")._.top_emotions == ["positive"]
    assert nlp("the")._.top_emotions == []


def test_reads_norms_lemmas_and_names(nlp):
    doc = Doc(
        nlp.vocab,
        words=["Hope", "iz", "hapy", "wit", "wolves", "idk", "joy"],
        pos=["PROPN", "AUX", "ADJ", "ADP", "NOUN", "VERB", "NOUN"],
        lemmas=["Hope", "be", "happy", "with", "riot", "i do not know", "joy"],
    )
    norms = ["hope", "is", "happy", "with", "wolves", "i do not know", "joy"]
    for token, norm in zip(doc, norms, strict=True):
        token.norm_ = norm
    assert terms(nlp(doc)) == ["happy", "riot", "not joy"]
    assert doc._.emotion_base == 10


def test_counting_in_bulk_changes_nothing(nlp):
    words = "not the bus let down happy but , storms #sad 😊 no way xD HTTPURL can wait".split()  # noqa: SIM905
    rng = random.Random(0)
    texts = [rng.choices(words, k=rng.randrange(9)) for _ in range(300)]
    # Only words that have a lemma can be counted in bulk.
    lemmas = ([word.replace("storms", "storm") for word in own] for own in texts)
    docs = (Doc(nlp.vocab, own, lemmas=stems) for own, stems in zip(texts, lemmas, strict=True))
    for own, doc in zip(texts, nlp.pipe(docs), strict=True):
        alone = nlp(Doc(nlp.vocab, own))
        assert (doc._.emotion_matches, doc._.emotions) == (
            alone._.emotion_matches,
            alone._.emotions,
        )


def test_paper_mode_equals_nrclex():
    from nrclex import NRCLex

    nlp, peer, rng = tweetspacy.load("drias"), NRCLex(), random.Random(0)
    words = [*rng.sample(sorted(nrc_words()), 500), *["not", "storms", "Trump", "the"] * 50]
    for _ in range(100):
        doc = nlp(" ".join(rng.choices(words, k=12)) + "! 😊 @fern")
        tokens = [token.lower_ for token in doc if token._.kind == "word"]
        peer.load_token_list(tokens)
        shares = {name: peer.raw_emotion_scores.get(name, 0) / len(tokens) for name in EMOTIONS}
        assert doc._.emotions == pytest.approx(shares)


def test_two_lexicons_in_one_process(nlp, build):
    docs = nlp("Trump hugs"), build(lexicons="nrc", exclude=["Hug"])("Trump hugs")
    assert list(map(terms, docs)) == [["hug"], ["trump"]]


def test_a_plugins_lexicon(build):
    class Hooks:
        @tweetspacy.hookimpl
        def register_lexicons(self):
            return {"sea": lambda: {"High Tide": {"fear": 0.5}}}

    registry().add(Hooks(), "sea")
    try:
        assert build(lexicons=["sea"])("high tides")._.emotions["fear"] == 0.25
    finally:
        registry().remove("sea")
    with pytest.raises(ConfigError, match=r"Unknown lexicon 'sea'.*nrc"):
        build(lexicons=["sea"])("x")


def test_a_saved_pipeline_needs_no_file_and_copies_no_nrc(build, tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("zorble,joy\nhappy,fear\n")
    build(lexicons=["nrc", str(path)]).to_disk(tmp_path / "saved")
    path.unlink()
    doc = spacy.load(tmp_path / "saved")("zorble happy abandon")
    assert (doc._.emotions["joy"], doc._.emotions["fear"]) == pytest.approx((1 / 3, 2 / 3))
    assert "abandon" not in (tmp_path / "saved/tweet_emotions/model.json").read_text("utf-8")


def test_stored_terms_and_weights_give_the_scores(nlp):
    docs = nlp.pipe(["storms, storms #sosad", "not happy", "not very bad", "bus", "let down 😊"])
    docs = list(DocBin(store_user_data=True, docs=docs).get_docs(nlp.vocab))
    rows = nlp.get_pipe("tweet_emotions").contribution().rows(Batch(docs))
    weights = {(term, emotion): weight for term, emotion, weight in rows.lookups["emotion_weights"]}
    for i, listed in enumerate(rows.values["emotion_terms"]):
        assert rows.values["emotion_matches"][i] == len(listed)
        for emotion in EMOTIONS:
            total = sum(weights.get((term, emotion), 0) for term in listed)
            assert rows.values[emotion][i] * rows.values["emotion_base"][i] == pytest.approx(total)
            assert (f"emotion:{emotion}" in rows.items[i]) == (total > 0)
    assert ("#sosad", "emotion:sadness") in rows.implications
    assert {item for item, _ in rows.implications} == {"storms", "#sosad"}
