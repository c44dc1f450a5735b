import json

import pytest
from typer.testing import CliRunner

from tweetspacy.cli.app import build_app
from tweetspacy.errors import ConfigError, InputError, ModelError
from tweetspacy.readers.authors import Author


def run(*words):
    return CliRunner().invoke(build_app(), list(map(str, words)), catch_exceptions=False).stdout


def test_train_evaluate_and_profile(authors, unseen, write_table, write_pan, tmp_path):
    model, folder = tmp_path / "model", write_pan(unseen)
    trained = json.loads(run("train", "profile", write_table(authors), "--output", model, "--json"))
    assert trained["examples"] == len(authors)
    scores = json.loads(run("evaluate", "profile", folder, "--model", model, "--json"))
    assert {trait: found["accuracy"] for trait, found in scores.items()} == {
        "pet": 100,
        "region": 100,
    }
    (folder / "truth.txt").unlink()
    lines = map(json.loads, run("profile", folder, "--model", model, "--json").splitlines())
    found = {line["author"]: {"pet": line["pet"], "region": line["region"]} for line in lines}
    assert found == {author.name: author.labels for author in unseen}


def test_the_shipped_model_answers_or_says_unknown(dialects, write_pan):
    folder = write_pan([Author("nur", [dialects["egypt"]]), Author("silent")], truth=False)
    lines = map(json.loads, run("profile", folder, "--json").splitlines())
    assert [(line["author"], line["variety"]) for line in lines] == [
        ("nur", "egypt"),
        ("silent", "unknown"),
    ]
    assert "unknown" in run("profile", folder)
    assert "egypt" not in run("profile", folder, "--components.tweet_profile.min_letters", 999)


def test_mistakes_name_their_remedy(unseen, write_pan, write_config, tmp_path):
    folder = write_pan(unseen)
    with pytest.raises(
        InputError, match="guesses variety, and the data has labels for pet, region"
    ):
        run("evaluate", "profile", folder)
    with pytest.raises(ModelError, match="No profile model"):
        run("profile", folder, "--model", tmp_path / "nowhere")
    with pytest.raises(ConfigError, match="has no tweet_profile"):
        run("profile", folder, "--config", write_config())
