"""What release 0.1.0 saved opens whole, and what its docs show still works."""

import gzip
import json
import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
import spacy
import typer

from tweetspacy.cli.app import build_app
from tweetspacy.components.clusters import read_clusters
from tweetspacy.components.hashtags import Segmenter
from tweetspacy.store import open_store
from tweetspacy.store.search import search

make = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("make.py"))))
EXPECTED = json.loads((make.SAVED / "results.json").read_text("utf-8"))
DOCS = json.loads((make.SAVED / "docs.json").read_text("utf-8"))


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """A copy of the saved files, as the working folder."""
    folder = shutil.copytree(make.SAVED, tmp_path / "saved")
    (folder / "tweets.db").write_bytes(gzip.decompress((folder / "tweets.sqlite.gz").read_bytes()))
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("name", make.PIPELINES)
def test_a_trained_model_gives_the_same_results(name, saved):
    assert make.results(make.build(name)) == pytest.approx(EXPECTED[name], abs=1e-5)


def test_word_clusters_and_a_hashtag_splitter_open(saved):
    assert read_clusters("clusters")["the"].path
    assert Segmenter.load("hashtags").split("#washyourhands") == ("wash", "your", "hands")


def test_a_saved_pipeline_needs_none_of_its_model_folders(tmp_path):
    shutil.unpack_archive(make.SAVED / "pipeline.zip", tmp_path)
    assert make.results(spacy.load(tmp_path)) == pytest.approx(EXPECTED["pipeline"], abs=1e-5)


def test_a_database_opens_whole(saved):
    before = make.contents("tweets.db")
    assert all(rows for table, rows in before.items() if table != "rejects")
    with open_store("tweets.db") as store:
        total, _ = search(store, "moisturiser")
    assert total == sum("moisturiser" in row[2] for row in before["tweets"]) > 0
    assert make.contents("tweets.db") == before


def test_a_database_is_reported_on_and_run_again(saved, command, query):
    before = make.contents("tweets.db")["tweets"]
    command("report", "--db", "tweets.db")
    command("run", "tweets.csv", "--db", "tweets.db")
    assert query("tweets.db", "SELECT count(*) FROM tweets") == [(len(before),)]
    assert query("tweets.db", "SELECT max(topic_home) > 0 FROM annotations") == [(1,)]


@pytest.mark.parametrize("page", DOCS["examples"])
def test_the_docs_examples_run(page, saved):
    namespace = {"__name__": "example"}
    for block in DOCS["examples"][page]:
        exec(compile(block, page, "exec"), namespace)
    assert len(namespace) > 2


def test_every_command_and_option_exists():
    root, missing = typer.main.get_command(build_app()), {}
    for path, options in DOCS["commands"].items():
        command = root
        for word in path.split():
            command = command.commands[word]
        known = {name for own in command.params for name in own.opts + own.secondary_opts}
        if lost := set(options.split()) - known:
            missing[path] = lost
    assert not missing
