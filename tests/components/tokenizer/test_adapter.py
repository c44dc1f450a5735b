import json
import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from typer.testing import CliRunner

from tweetspacy import tokenize
from tweetspacy.cli.app import build_app
from tweetspacy.errors import InputError

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def blank(lang="en", **own):
    tokenizer = {"@tokenizers": "tweetspacy.Tokenizer.v1", **own}
    return spacy.blank(lang, config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture(scope="module")
def nlp():
    return blank()


@pytest.fixture(scope="module")
def stock():
    return spacy.blank("en")


@seeded
@given(st.text() | st.text("a.😂 \n\t\xa0"))
def test_the_doc_is_the_text(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert [token.text for token in doc if not token.is_space] == tokenize(text)


@seeded
@given(st.text("z \n\t"))
def test_whitespace_tokens_are_spacys(nlp, stock, text):
    ours, theirs = ([(t.text, t.whitespace_) for t in own(text)] for own in (nlp, stock))
    assert ours == theirs


@seeded
@given(st.text(min_size=1) | st.text("aXd9.:/@#$(“'", min_size=1) | st.sampled_from(["Ten", "3rd"]))
def test_lexemes_are_spacys(nlp, stock, word):
    names = ["LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE"]
    ours, theirs = (Doc(own.vocab, [word]) for own in (nlp, stock))
    assert ours.to_array(names).tolist() == theirs.to_array(names).tolist()
    assert ours[0].lex.flags == theirs[0].lex.flags


def test_extensions(nlp):
    doc = nlp("#STAYINSIDE :)\nok")
    assert [token._.kind for token in doc] == ["hashtag", "emoticon", "space", "word"]
    assert [token._.words for token in doc] == [["stay", "inside"], [], [], []]


def test_a_lone_surrogate_keeps_the_offsets(nlp):
    assert nlp("a\ud83d\nb").text == "a\ufffd\nb"


def test_arabic_pipeline():
    assert [token.text for token in blank("ar")("نعم، #صباح_الخير")] == ["نعم", "،", "#صباح_الخير"]


def test_own_emoticons_and_exceptions_survive_saving(nlp, tmp_path):
    own = blank(emoticons=["(o_o)/", "orz"], exceptions=[["wi-fi"], ["dun", "no"]])
    own.to_disk(tmp_path)
    copies = [own, spacy.load(tmp_path), pickle.loads(pickle.dumps(own))]
    for copy in [*copies, blank().from_bytes(own.to_bytes())]:
        doc = copy("Dunno, Wi-Fi(o_o)/ orzo orz #tea")
        assert [t.text for t in doc] == ["Dun", "no", ",", "Wi-Fi", "(o_o)/", "orzo", "orz", "#tea"]
        assert [t.text for t in doc if t._.kind == "emoticon"] == ["(o_o)/", "orz"]
    assert nlp("orz")[0]._.kind == "word"


@pytest.mark.parametrize(
    "own",
    [
        {"emoticons": ["a b"]},
        {"exceptions": [["a", ""]]},
        {"exceptions": ["wi-fi"]},
        {"emoticons": "orz"},
    ],
)
def test_an_unusable_rule_is_refused(own):
    with pytest.raises(ValueError, match=r"emoticons|exceptions"):
        blank(**own)


def test_memory_zones_leave_nothing_behind():
    nlp = blank()
    nlp("known words")
    size = len(nlp.vocab.strings)
    for _ in range(2):
        with nlp.memory_zone():
            assert nlp("known zorble").text == "known zorble"
        assert len(nlp.vocab.strings) == size
    assert nlp("known zorble").text == "known zorble"


def test_evaluate(tmp_path):
    def evaluate(text, words):
        rows = [f"{i}\t{word}" + "\t_" * 8 for i, word in enumerate(words, 1)]
        (tmp_path / "gold.conllu").write_text("\n".join([f"# text = {text}", *rows]), "utf-8")
        line = [
            "evaluate",
            "tokenizer",
            str(tmp_path / "gold.conllu"),
            "--config",
            "drias",
            "--json",
        ]
        return json.loads(CliRunner().invoke(build_app(), line, catch_exceptions=False).stdout)

    scores = evaluate("yes! 😂😂", ["yes", "!", "😂😂"])
    assert (scores["f1"], scores["strict_f1"]) == (100, pytest.approx(400 / 7))
    with pytest.raises(InputError, match=r"gold\.conllu, line 1"):
        evaluate("yes", ["no"])
