import json
from itertools import permutations

import pytest
from typer.testing import CliRunner

import tweetspacy
from tweetspacy.cli.app import build_app
from tweetspacy.errors import ConfigError, InputError

WORDS = {
    "food": ("soup", "noodles", "baking", "garlic", "dinner"),
    "sport": ("match", "goal", "striker", "league", "referee"),
}


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(" ".join(w), topic) for topic, own in WORDS.items() for w in permutations(own, 2)]
    table = "".join(f"{text},{topic},{int(topic == 'food')}\n" for text, topic in rows)
    (tmp_path / "labelled.csv").write_text(f"text,label,tasty\n{table}")
    app = build_app()
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout


def test_own_labels_reach_the_database(cli, make_store, query, tmp_path):
    scores = json.loads(cli("train classifier labelled.csv -o model --name topic --json"))
    assert scores["accuracy"] > 0.9
    assert scores["labels"]["food"]["examples"] == 20
    database = make_store(["garlic soup for dinner", "what a goal by the striker"])
    cli("annotate --db tweets.db --config model/pipeline.cfg")
    stored = query(database, "SELECT topic_food > 0.5, informative < 0.5 FROM annotations")
    assert stored == [(1, 1), (0, 1)]
    baskets = query(database, "SELECT items FROM baskets")
    assert [("topic:food" in own, "topic:sport" in own) for (own,) in baskets] == [(1, 0), (0, 1)]

    (tmp_path / "test.csv").write_text("text,label\nsoup and noodles,FOOD\nbaking,sport\n")
    for option in ("--model model", "--config model/pipeline.cfg"):
        assert json.loads(cli(f"evaluate classifier test.csv {option} --json"))["accuracy"] == 0.5
    (tmp_path / "test.csv").write_text("text,label\nsoup,food\nrain,weather\n")
    with pytest.raises(InputError, match=r"'weather'.*food, sport"):
        cli("evaluate classifier test.csv --model model")


def test_a_classifier_may_have_the_name_of_a_built_in_field(cli):
    cli("train classifier labelled.csv -o first --name sentiment")
    cli(
        "train classifier labelled.csv -o both --name joy --label tasty --config first/pipeline.cfg"
    )
    nlp = tweetspacy.load("both/pipeline.cfg")
    (row,) = tweetspacy.to_rows("garlic soup for dinner", nlp)
    assert "tweet_sentiment" not in nlp.pipe_names
    assert (row["sentiment"], row["result_joy"], type(row["joy"])) == ("food", ["tasty"], float)
    scores = json.loads(cli("evaluate classifier labelled.csv --config both/pipeline.cfg --json"))
    assert list(scores["labels"]) == ["food", "sport"]


def test_labels_in_another_language_train_and_run_in_its_pipeline(cli, make_store, query, tmp_path):
    words = {"comida": "sopa cena tortilla", "deporte": "liga pelota carrera"}
    rows = [
        f"hoy quiero hablar de la {first} y también de la {second},{label}\n"
        for label, own in words.items()
        for first, second in permutations(own.split(), 2)
    ]
    (tmp_path / "es.csv").write_text("text,label\n" + "".join(rows), "utf-8")
    cli("train classifier es.csv -o model --name tema")
    database = make_store([{"text": "la sopa de la cena", "lang": "es"}, "soup for dinner"])
    cli("annotate --db tweets.db --config model/pipeline.cfg")
    stored = "SELECT tema, sentiment NOT NULL FROM annotations ORDER BY tweet"
    assert query(database, stored) == [("comida", 1), (None, 1)]
    line = "evaluate classifier es.csv --config model/pipeline.cfg --lang es --json"
    assert json.loads(cli(line))["accuracy"] == 1


@pytest.mark.parametrize("method", ["", "--config ipsh"])
def test_informative_trains_on_any_yes_or_no_column(cli, method):
    learners = "--base svm --top svm" if method else ""
    cli(f"train informative labelled.csv --label tasty -o model {method} {learners}")
    line = f"evaluate informative labelled.csv --label tasty --model model {method} --json"
    assert json.loads(cli(line))["f1"] == 1


def test_options_that_would_do_nothing_are_refused(cli):
    with pytest.raises(ConfigError, match="--config ipsh"):
        cli("train informative labelled.csv --label tasty -o model --base svm")
    with pytest.raises(ConfigError, match="--model"):
        cli("evaluate classifier labelled.csv")
