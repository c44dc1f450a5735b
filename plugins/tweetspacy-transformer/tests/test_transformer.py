import json
import shutil
import subprocess
import sys
from itertools import permutations

import pytest
import spacy
from typer.testing import CliRunner

import tweetspacy
from tweetspacy.cli.app import build_app
from tweetspacy.components.base import Batch
from tweetspacy.errors import ModelError
from tweetspacy.testing import check_component

transformers = pytest.importorskip("transformers")

CASES = ("cases", "confirmed", "died", "positive", "tested")
BREAD = ("bread", "flour", "oven", "yeast", "toast")
TRAIN = "--epochs 12 --learning-rate 0.01 --frozen-layers 0"


def cli(line):
    result = CliRunner().invoke(build_app(), line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def pipeline(folder, **settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("tweet_transformer", config={"model": str(folder), **settings})
    return nlp


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """A working folder with a tiny random encoder, labelled texts and a model tuned on them."""
    folder = tmp_path_factory.mktemp("transformer")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "httpurl", "user", *CASES, *BREAD]
    shape = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=2, **shape)
    transformers.set_seed(0)
    transformers.BertModel(config).save_pretrained(folder / "tiny")
    tokenizer = transformers.BertTokenizer(vocab={word: n for n, word in enumerate(words)})
    tokenizer.save_pretrained(folder / "tiny")
    rows = [f"{a} {b},INFORMATIVE,news,1,1" for a, b in permutations(CASES, 2)]
    rows += [f"{a} {b},UNINFORMATIVE,food,0,{int(a < b)}" for a, b in permutations(BREAD, 2)]
    (folder / "labelled.csv").write_text("\n".join(["text,label,topic,ill,other", *rows]))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        cli(f"train transformer labelled.csv --encoder tiny -o model {TRAIN}")
        yield folder


def test_the_plugin_loads_without_transformers():
    """thinc imports torch wherever it is installed, so that cannot be asked for."""
    code = (
        "import sys, spacy; from tweetspacy.cli.app import build_app; build_app();"
        "spacy.blank('en').add_pipe('tweet_transformer'); sys.exit('transformers' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("option", ["", "--int8"])
def test_it_learns(workshop, option):
    scores = json.loads(cli(f"evaluate transformer labelled.csv --model model --json {option}"))
    assert scores["f1"] == 1


def test_it_takes_the_fast_models_place(workshop):
    nlp = tweetspacy.load(workshop / "model" / "pipeline.cfg")
    assert nlp.pipe_names == tweetspacy.load().pipe_names
    doc = nlp("died tested")
    assert doc.cats["INFORMATIVE"] == pipeline("model")("died tested").cats["INFORMATIVE"]
    rows = nlp.get_pipe("tweet_informative").contribution().rows(Batch([doc]))
    assert rows.values == {"informative": [doc.cats["INFORMATIVE"]]}
    assert list(rows.items[0]) == ["is:informative"]


def test_real_links_and_handles_score_as_placeholders(workshop):
    nlp = pipeline("model")
    real = nlp("@fernvolt_x9 tested\n https://t.co/Qw7Zk2LmXa")
    assert real.cats == nlp("@USER tested HTTPURL").cats != nlp("tested").cats


def test_exclusive_and_independent_labels(workshop):
    cli(f"train transformer labelled.csv --encoder tiny -o topics --label topic {TRAIN}")
    cats = pipeline("topics")("bread oven").cats
    assert cats["food"] > 0.5
    assert cats["food"] + cats["news"] == pytest.approx(1)
    cli(f"train transformer labelled.csv --encoder tiny -o two --label ill --label other {TRAIN}")
    assert min(pipeline("two")("cases died").cats.values()) > 0.6


def test_it_keeps_the_component_contract(workshop):
    check_component("tweet_transformer", {"model": str(workshop / "model")}, spawn=False)


def test_a_saved_pipeline_outlives_its_model_folder(workshop, tmp_path):
    shutil.copytree("model", tmp_path / "model")
    pipeline(tmp_path / "model").to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "model")
    assert spacy.load(tmp_path / "saved")("cases").cats == pipeline("model")("cases").cats


def test_teaching_labels_distinct_tweets_for_the_fast_model(workshop):
    cases, bread, held = (" ".join(words * 2) for words in (CASES, BREAD, BREAD[::-1]))
    tweets = [cases, f"@fernvolt_x9 {cases} https://example.org/a", bread, held, "too short"]
    (workshop / "tweets.csv").write_text("\n".join(["text,lang", *(f"{t},en" for t in tweets)]))
    (workshop / "held.csv").write_text(f"text,label\n{held},UNINFORMATIVE")
    cli("train informative labelled.csv -o student")
    cli("teach tweets.csv --model model --student student --exclude held.csv -o soft.jsonl")
    lines = map(json.loads, (workshop / "soft.jsonl").read_text().splitlines())
    found = sorted((line["text"], line["cats"]["INFORMATIVE"] > 0.5) for line in lines)
    assert found == [(bread, False), (cases, True)]
    train = "train informative labelled.csv --soft-labels soft.jsonl -o taught --json"
    with pytest.raises(tweetspacy.TweetspacyError, match="--dev"):
        cli(train)
    scores = cli(f"{train} --dev labelled.csv")
    assert json.loads(scores)["f1"] > 0.9


def test_missing_and_damaged_models_are_named(workshop, tmp_path):
    with pytest.raises(ModelError, match="train transformer"):
        pipeline(tmp_path / "absent")("text")
    with pytest.raises(ModelError, match="no fine-tuned classifier"):
        pipeline("tiny")("text")
    shutil.copytree("model", tmp_path / "cut")
    (tmp_path / "cut" / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="Cannot load"):
        pipeline(tmp_path / "cut")("text")
