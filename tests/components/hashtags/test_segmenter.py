import json
import shutil

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from tweetspacy.cli.app import build_app
from tweetspacy.components.hashtags import split_hashtag, training
from tweetspacy.errors import ModelError


@pytest.mark.parametrize(
    ("tag", "words"),
    {
        "#STAYINSIDE": "stay inside",
        "#STAYHOME": "stay home",
        "washyourhands": "wash your hands",
        "#Socialdistancing": "social distancing",
        "#NHSHeroes": "nhs heroes",
        "#GameofChess": "game of chess",
        "#iPhone": "iphone",
        "#coronavirus": "coronavirus",
        "#ExpertsExchange": "experts exchange",
        "#rainy_day_reads": "rainy day reads",
        "#HarbourFest2031": "harbour fest 2031",
        "#21stCentury": "21st century",
        "#CaféNoir": "café noir",
        "#صباح_الخير": "صباح الخير",
        "#தமிழ்": "தமிழ்",
        "#": "",
    }.items(),
)
def test_words(tag, words):
    assert split_hashtag(tag) == tuple(words.split())


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("abeIMSTcé19_م", max_size=60))
def test_the_words_spell_the_tag(tag):
    assert "".join(split_hashtag(tag)) == tag.lower().replace("_", "")


def test_a_huge_tag():
    assert "".join(split_hashtag("zq" * 20_000)) == "zq" * 20_000


def test_own_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"gla dwo rp {ending}" for ending in ("zib", "zob", "zub", "zab")]
    (tmp_path / "tweets.csv").write_text("\n".join(["text", *rows]))
    (tmp_path / "gold.txt").write_text("gla dwo rp\n\n#Zib Zob\nzubzab\n")

    def run(line):
        return CliRunner().invoke(build_app(), line.split(), catch_exceptions=False).stdout

    assert json.loads(run("train hashtags tweets.csv -o model --no-english --json"))["words"] == 7
    scores = json.loads(run("evaluate hashtags gold.txt --model model --json"))
    assert scores["accuracy"] == pytest.approx(200 / 3)

    tokenizer = {"@tokenizers": "tweetspacy.Tokenizer.v1", "hashtag_model": "model"}
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})
    nlp.add_pipe("tweet_emotions", config={"hashtag_model": "model"})
    nlp.to_disk("saved")
    shutil.rmtree("model")
    doc = spacy.load("saved")("#gladworp")
    assert doc[0]._.words == ["gla", "dwo", "rp"]
    assert (doc._.emotion_base, doc._.emotion_matches) == (3, [])


def test_training_needs_words():
    with pytest.raises(ModelError, match="no words"):
        training.train(["١٢ 😂"])
