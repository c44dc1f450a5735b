"""spaCy's own commands work with our configs."""

import json

import pytest
import spacy
from spacy.cli import app
from spacy.tokens import Doc, DocBin
from typer.testing import CliRunner

import tweetspacy
from tweetspacy.bundled import CONFIGS

PIPELINES = sorted(p.stem for p in CONFIGS.glob("*.cfg") if not p.stem.startswith("train-"))


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("name", PIPELINES)
def test_assemble_keeps_the_shipped_models(name, tmp_path):
    # The bundled dictionary stands in for Enchant's, whose C library may be missing.
    overrides = {"components.tweet_normalizer.enchant": None} if name == "narayanasamy" else {}
    run("assemble", CONFIGS / f"{name}.cfg", tmp_path, *(f"--{key}=null" for key in overrides))
    texts = ["u r gonna love 14 new cats tmrw, so happy"]
    for per in ("tweet", "token"):
        assembled = tweetspacy.to_rows(texts, spacy.load(tmp_path), per)
        assert assembled == tweetspacy.to_rows(texts, tweetspacy.load(name, overrides), per)


def test_evaluate_and_package(tmp_path):
    nlp = tweetspacy.load()
    nlp.to_disk(tmp_path / "model")
    gold = Doc(nlp.vocab, ["I", "love", "cats"], [True, True, False], pos=["PRON", "VERB", "NOUN"])
    DocBin(docs=[gold]).to_disk(tmp_path / "dev.spacy")
    run("evaluate", tmp_path / "model", tmp_path / "dev.spacy", "--output", tmp_path / "s.json")
    assert json.loads((tmp_path / "s.json").read_text())["pos_acc"] == 1
    run("package", tmp_path / "model", tmp_path, "--name", "tweets", "--build", "none")
    meta = json.loads(next(tmp_path.glob("en_tweets-*/meta.json")).read_text())
    assert any(package.startswith("tweetspacy") for package in meta["requirements"])
