import json

import pytest
from spacy.training import Example
from typer.testing import CliRunner

from tweetspacy.cli.app import build_app
from tweetspacy.errors import InputError, ModelError

ROWS = [("a zorble came", 1), ("the gun came", 0), ("the bus came", 0), ("panic came", 1)] * 30


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, rows=ROWS, label="Fear"):
        table = "".join(f"{text},{fear}\n" for text, fear in rows)
        (tmp_path / "data.csv").write_text(f"text,{label}\n{table}")
        words = [*line.split(), "data.csv", "--config", "drias", "--json"]
        return json.loads(CliRunner().invoke(build_app(), words, catch_exceptions=False).stdout)

    return run


def test_training_learns_terms_and_weights(cli, build):
    assert cli("evaluate emotions")["mean_auc"] < 0.8
    cli("train emotions -o model")
    line = "evaluate emotions --model model --components.tweet_emotions.lexicons tweets"
    assert cli(line)["fear"] > 0.85
    nlp = build(model="model")
    assert nlp("zorble")._.top_emotions == ["fear"]
    assert 0 < nlp("gun")._.emotions["fear"] < 1
    assert nlp("bus came")._.emotion_matches == []

    cli("train emotions -o fixed --no-grow")
    assert build(model="fixed")("zorble")._.emotion_matches == []


@pytest.mark.parametrize(
    ("own", "error", "message"),
    [
        ({"rows": ROWS[:8]}, ModelError, "at least 20"),
        ({"rows": [("panic", 1)] * 30}, ModelError, "both texts with it"),
        ({"label": "spam"}, InputError, "spam.*is an emotion"),
    ],
)
def test_unusable_data(cli, own, error, message):
    with pytest.raises(error, match=message):
        cli("train emotions -o model", **own)


def test_spacy_trains_and_scores_it(build):
    nlp = build()
    shipped = nlp.get_pipe("tweet_emotions").to_bytes()
    nlp.initialize()
    assert nlp.get_pipe("tweet_emotions").to_bytes() == shipped
    examples = [Example.from_dict(nlp.make_doc(t), {"cats": {"FEAR": fear}}) for t, fear in ROWS]
    before = nlp.evaluate(examples)["emotions_auc"]
    nlp.initialize(lambda: examples)
    assert nlp.evaluate(examples)["emotions_auc"] > before


def test_a_damaged_model(build, tmp_path):
    build().get_pipe("tweet_emotions").to_disk(tmp_path)
    (tmp_path / "model.json").write_text('{"kind": "emotions", "format": 1, "data": {}}')
    with pytest.raises(ModelError, match="damaged"):
        build(model=str(tmp_path))("x")
