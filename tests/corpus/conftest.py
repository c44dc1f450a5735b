import csv
import random

import pytest

PIECES = ["wash hands", "stay home", "terrified", "happy", "tmrw", "soooo", "#tea", "river bus"]
PIECES += ["14 new cases", "@fern", "toilet paper", "park", "school", "rain", "garden", "bread"]

TRIPWIRE = '''
import os, pathlib, signal, time
from spacy.language import Language

@Language.component("tripwire")
def tripwire(doc):
    """The first time that it meets the marked tweet, it does what the file `armed` says."""
    armed = pathlib.Path(__file__).with_name("armed")
    if doc.text.endswith("trip") and armed.exists():
        action = armed.read_text()
        armed.rename(armed.with_name("tripped"))
        if action == "die":
            os._exit(1)
        time.sleep(60)
    return doc
'''


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Several batches of invented tweets for three routes, with a marked one in the last."""
    rng = random.Random(0)
    path = tmp_path_factory.mktemp("corpus") / "tweets.csv"
    with path.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.writer(stream)
        writer.writerow(["id", "lang", "text"])
        for n in range(7000):
            text = " ".join([*rng.sample(PIECES, 4), "trip" if n == 6900 else f"w{n}x"])
            text += " umbrella" * ("rain" in text and n % 3 > 0)  # So that there is a rule.
            writer.writerow([10**17 + n, {1: "it", 2: "nl"}.get(n % 50, "en"), text])
    return path


@pytest.fixture
def tripwire(install):
    """Installs a component that can be made to hang or to kill its process."""

    def lay_out(**options):
        return install("tripwire", TRIPWIRE, "[spacy_factories]\ntripwire = tripwire\n", **options)

    return lay_out


@pytest.fixture(scope="session")
def results(query):
    """Everything that a run found, once SQLite has vouched for the file."""

    def read(path):
        assert query(path, "PRAGMA integrity_check") == [("ok",)]
        tables = ("emotions", "annotations", "baskets", "token_lists", "patterns", "rules")
        found = {table: sorted(query(path, f"SELECT * FROM {table}"), key=repr) for table in tables}
        for index in ("tweets_fts", "annotations_fts"):
            found[index] = query(path, f"SELECT rowid FROM {index}('tomorrow OR river')")
        return found

    return read


@pytest.fixture(scope="session")
def unbroken(corpus, command, results, tmp_path_factory):
    """The results of one undisturbed process, which every other way to run must equal."""
    folder = tmp_path_factory.mktemp("unbroken")
    pipeline = '["tweet_normalizer", "tweet_emotions"]'
    command("run", corpus, "--db", "a.db", "--workers", 1, "--nlp.pipeline", pipeline, cwd=folder)
    found = results(folder / "a.db")
    assert all(found.values())
    return found
