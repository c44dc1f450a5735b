import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import tweetspacy
from tweetspacy.testing import check_component

CONFIG = Path(__file__).parent.parent / "symptoms.cfg"


@pytest.fixture(scope="module")
def nlp():
    return tweetspacy.load(CONFIG)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Dry COUGH and a sore throat #fever", ["cough", "sore throat", "fever"]),
        ("no fever or cough, just a headache", ["headache"]),
        ("I don't have a fever", []),
        ("no sense of smell since Monday", ["loss of smell or taste"]),
        ("day nine of cabin fever", []),
    ],
)
def test_finds_symptoms(nlp, text, labels):
    doc = nlp(text)
    assert [span.label_ for span in doc.spans["symptoms"]] == labels


def test_keeps_the_component_contract():
    check_component(
        "tweet_symptoms",
        {"terms": {"gear": ["digital camera"]}},
        other_config={"terms": {"a": ["love"]}},
    )


def test_reaches_the_store_the_baskets_and_the_report(tmp_path):
    (tmp_path / "a.csv").write_text(
        "text,lang\nfever and a cough,en\nstill a fever,en\ntea time,en\n"
    )
    words = [sys.executable, "-m", "tweetspacy", "run", "a.csv", "--config", CONFIG]
    subprocess.run(words, cwd=tmp_path, check=True)
    with closing(sqlite3.connect(tmp_path / "a.db")) as db:
        column = [row[0] for row in db.execute("SELECT symptoms FROM annotations")]
        mentions = [row[0] for row in db.execute("SELECT symptom FROM symptom_mentions")]
    assert column == ['["cough","fever"]', '["fever"]', "[]"]
    assert mentions == ["cough", "fever", "fever"]
    assert "named most is fever, in 2 tweets" in (tmp_path / "a.html").read_text("utf-8")
