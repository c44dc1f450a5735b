import json
import os

import pytest
import spacy

import tweetspacy
from tweetspacy.components.encoder.factory import load_default
from tweetspacy.corpus.annotate import annotate
from tweetspacy.errors import ConfigError
from tweetspacy.plugins import registry
from tweetspacy.store import open_store

PLAIN = '[nlp]\nlang = "en"\npipeline = []\n'
LOGGER = {"@loggers": "spacy.ConsoleLogger.v2", "output_file": "made/by/config.txt"}
CALLBACK = f"{PLAIN}after_pipeline_creation = {json.dumps(LOGGER)}\n"

spacy.registry.misc("test.Encoder.v1", func=lambda: load_default)


@pytest.fixture
def load(tmp_path):
    def build(text, overrides=None):
        (tmp_path / "own.cfg").write_text(text, "utf-8")
        return tweetspacy.load(tmp_path / "own.cfg", overrides)

    return build


def test_a_config_adds_to_and_drops_from_its_base(load):
    nlp = load("""
[tweetspacy]
base = "default"
add = ["sentencizer"]
drop = ["tweet_senter", "tweet_offensive"]

[components.tweet_tagger]
method = "hmm"
""")
    usual = [
        n for n in tweetspacy.load().pipe_names if n not in ("tweet_senter", "tweet_offensive")
    ]
    assert nlp.pipe_names == [*usual, "sentencizer"]
    assert nlp.get_pipe("tweet_tagger").method == "hmm"
    assert "base" not in nlp.config["tweetspacy"]


def test_overrides_add_and_drop_too():
    overrides = {"tweetspacy.add": ["tweet_tagger"], "tweetspacy.drop": ["tweet_emotions"]}
    nlp = tweetspacy.load("drias", overrides | {"components.tweet_tagger.method": "hmm"})
    assert (nlp.pipe_names, nlp.config["tweetspacy"]["words"]) == (["tweet_tagger"], "stem")


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ('base = "defualt"', "Unknown base.*default"),
        ('base = "drias"\ndrop = ["tweet_tagger"]', "to drop.*tweet_emotions"),
        ('base = "drias"\n[components.tweet_tagger]\nmethod = "hmm"', "add = "),
        ('base = "drias"\nencoder = "none.v1"', "registers the encoder"),
    ],
)
def test_a_wrong_layer_says_what_to_do(load, rest, message):
    with pytest.raises(ConfigError, match=message):
        load(f"[tweetspacy]\n{rest}")


def test_a_plugins_config_has_a_name_and_swaps_the_encoder(tmp_path, load):
    path = tmp_path / "theirs.cfg"
    path.write_text('[tweetspacy]\nbase = "default"\nencoder = "test.Encoder.v1"', "utf-8")

    class Hooks:
        @tweetspacy.hookimpl
        def register_configs(self):
            return {"theirs": path}

    registry().add(Hooks(), "theirs")
    try:
        pipelines = tweetspacy.load("theirs"), load('[tweetspacy]\nbase = "theirs"')
    finally:
        registry().remove("theirs")
    for nlp in pipelines:
        sections = nlp.config["components"].values()
        assert [s["encoder"] for s in sections if "encoder" in s] == [
            {"@misc": "test.Encoder.v1"}
        ] * 7


@pytest.fixture
def annotate_kept(make_store, tmp_path, monkeypatch):
    """Annotates a database that keeps the given config."""
    monkeypatch.chdir(tmp_path)

    def run(config="gone.cfg", text=None, overrides=None):
        with open_store(make_store(["tea"]), write=True) as store:
            source = {"config": config, "text": text, "overrides": overrides or {}, "trusted": True}
            with store.db.atomic():
                store.set_state("source", json.dumps(source))
            return annotate(store)

    return run


def with_component(section):
    return PLAIN.replace("[]", '["own"]') + f"[components]\n[components.own]\n{section}\n"


@pytest.mark.parametrize(
    "source",
    [
        {"text": CALLBACK},
        {"config": "theirs.cfg"},
        {"config": "saved"},
        {"config": "drias", "overrides": {"nlp.after_creation": LOGGER}},
        {"config": "drias", "overrides": {"components.tweet_emotions.exclude": [LOGGER]}},
        {"text": with_component('source = "saved"')},
        {"text": with_component('source = "pytest"')},
        {"text": with_component('factory = "sentencizer"\nscorer = ${training.logger}')},
        {"text": with_component(f'factory = "tweet_emotions"\nlexicons = ["{os.devnull}"]')},
    ],
)
def test_a_kept_config_only_builds_pipeline_parts(annotate_kept, tmp_path, source):
    (tmp_path / "theirs.cfg").write_text(CALLBACK, "utf-8")
    spacy.blank("en").to_disk(tmp_path / "saved")
    (tmp_path / "saved" / "config.cfg").write_text(CALLBACK, "utf-8")
    with pytest.raises(ConfigError, match="may only build pipeline parts"):
        annotate_kept(**source)
    assert not (tmp_path / "made").exists()


def test_a_kept_config_may_source_a_harmless_pipeline(annotate_kept, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer", "own")
    nlp.to_disk(tmp_path / "saved")
    assert annotate_kept(text=with_component('source = "saved"')).annotated == 1
    assert annotate_kept(config="default").annotated == 2
