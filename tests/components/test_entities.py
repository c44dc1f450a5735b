"""Entities and sentences: training on a user's data, and names in a corpus."""

import json

import pytest
import spacy
from typer.testing import CliRunner

from tweetspacy.cli.app import build_app
from tweetspacy.corpus.annotate import annotate
from tweetspacy.store import open_store

DISHES = ["kelp soup", "plum pie", "rye toast", "bean stew", "fig tart"]
FRAMES = ["we ate {} again", "{} is so good", "who made this {} ?", "more {} please"]


def cli(*words):
    result = CliRunner().invoke(build_app(), [*map(str, words), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def bio(frame, dish):
    first, second = dish.split()
    lines = (f"{word}\tO" for word in frame.split())
    return "\n".join(lines).replace("{}\tO", f"{first}\tB-DISH\n{second}\tI-DISH")


def conllu(first, second):
    """Two sentences with `zz` between them, where no shipped model would part them."""
    lines, words = [], [*first.split(), "zz", *second.split()]
    for number, word in enumerate(words, 1):
        root = 1 if number <= words.index("zz") + 1 else words.index("zz") + 2
        head, relation = (0, "root") if number == root else (root, "dep")
        lines.append(f"{number}\t{word}\t_\tX\t_\t_\t{head}\t{relation}\t_\t_")
    return "\n".join(lines)


def test_a_recognizer_learns_a_users_labels(tmp_path):
    data, model = tmp_path / "dishes.bio", tmp_path / "model"
    data.write_text("\n\n".join(bio(frame, dish) for frame in FRAMES for dish in DISHES * 2))
    assert cli("train", "entities", data, "--output", model)["labels"][0]["entities"] == 40
    assert cli("evaluate", "entities", data, "--model", model)["f1"] > 90
    nlp = spacy.blank("en")
    nlp.add_pipe("tweet_entities", config={"model": str(model)})
    nlp.to_disk(tmp_path / "saved")
    for own in (nlp, spacy.load(tmp_path / "saved")):
        assert [(e.text, e.label_) for e in own("they ate plum pie").ents] == [("plum pie", "DISH")]


def test_a_segmenter_learns_a_users_sentences(tmp_path):
    data, model = tmp_path / "texts.conllu", tmp_path / "model"
    data.write_text("\n\n".join(conllu(a, b) for a in DISHES * 2 for b in DISHES) + "\n\n")
    assert cli("train", "senter", data, "--output", model)["sentences"] == 100
    before = cli("evaluate", "senter", data)["f1"]
    assert before < 90 < cli("evaluate", "senter", data, "--model", model)["f1"]


@pytest.fixture
def ruled(tmp_path):
    """A stock recognizer, which gives one name two labels."""
    nlp = spacy.blank(
        "en", config={"nlp": {"tokenizer": {"@tokenizers": "tweetspacy.Tokenizer.v1"}}}
    )
    labels = {"KiteAir": "ORG", "Kite Air": "GPE", "#KiteAir": "ORG", "two": "CARDINAL"}
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": label, "pattern": name} for name, label in labels.items()]
    )
    nlp.to_disk(tmp_path / "ruled")
    return tmp_path / "ruled"


def test_a_corpus_counts_the_spellings_of_a_name_together(make_store, query, ruled):
    path = make_store([*["KiteAir"] * 3, "two Kite Air or KiteAir", "#KiteAir"])
    with open_store(path, write=True) as store:
        annotate(store, ruled)
    assert query(path, "SELECT DISTINCT entities FROM annotations") == [('["kiteair"]',)]
    baskets = [json.loads(items) for (items,) in query(path, "SELECT items FROM baskets")]
    assert baskets == [["name:kiteair"]] * 4 + [["#kiteair", "name:kiteair"]]
    assert query(path, "SELECT item, implied FROM implications") == [("#kiteair", "name:kiteair")]
