import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tweetspacy.bundled import SAMPLE
from tweetspacy.store import open_store

CONFIG = """
[nlp]
lang = "en"
pipeline = {pipeline}

[nlp.tokenizer]
@tokenizers = "tweetspacy.Tokenizer.v1"

[components]
{sections}
"""


@pytest.fixture
def write_config(tmp_path):
    """Writes a config. A name without a section of its own gets its factory's defaults."""

    def write(*pipeline, sections="", name="pipeline.cfg"):
        path = tmp_path / name
        path.write_text(CONFIG.format(pipeline=json.dumps(pipeline), sections=sections), "utf-8")
        return path

    return write


@pytest.fixture
def make_store(tmp_path):
    """Makes a database of tweets, each a text or a dict of columns, and gives its path."""

    def make(tweets, name="tweets.db"):
        with open_store(tmp_path / name, create=True) as store:
            start = store.db.table("tweets").count
            for number, tweet in enumerate(tweets, start + 1):
                given = {"text": tweet} if isinstance(tweet, str) else tweet
                store.db.table("tweets").insert({"id": str(number), "lang": "en"} | given)
        return tmp_path / name

    return make


@pytest.fixture(scope="session")
def query():
    """Reads a database as any other program would."""

    def read(path, sql, *parameters):
        with closing(sqlite3.connect(path)) as connection:
            return connection.execute(sql, parameters).fetchall()

    return read


@pytest.fixture(scope="session")
def command():
    """Runs the command line in a process of its own."""

    def run(*words, cwd=None, env=None, ok=True):
        done = subprocess.run(
            [sys.executable, "-m", "tweetspacy", *map(str, words)],
            cwd=cwd,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
        )
        assert (done.returncode == 0) == ok, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def sample_run(command, tmp_path_factory):
    """The folder of one `run` on the sample, and the summary that it printed."""
    folder = tmp_path_factory.mktemp("run")
    done = command("run", SAMPLE, "--db", "tweets.db", "--report", "r.html", "--json", cwd=folder)
    return folder, json.loads(done.stdout)


@pytest.fixture
def sample_db(sample_run, tmp_path):
    return shutil.copy(sample_run[0] / "tweets.db", tmp_path / "tweets.db")


@pytest.fixture
def install(tmp_path):
    """Lays out a one-module package as pip would, and gives the environment that finds it."""

    def lay_out(name, source, entry_points, version="1.0", site="site"):
        info = tmp_path / site / f"{name}-{version}.dist-info"
        info.mkdir(parents=True)
        (info.parent / f"{name}.py").write_text(source, "utf-8")
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        (info / "entry_points.txt").write_text(entry_points)
        return {"PYTHONPATH": str(info.parent)}

    return lay_out
