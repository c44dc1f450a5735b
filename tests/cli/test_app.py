import json
import subprocess
import sys

import pytest

from tweetspacy.bundled import SAMPLE


def test_run_gives_a_database_a_report_and_a_summary(sample_run, query):
    folder, summary = sample_run
    assert query(folder / "tweets.db", "SELECT count(*) FROM emotions") == [
        (summary["ingest"]["added"],)
    ]
    rules = query(folder / "tweets.db", "SELECT antecedent, consequent FROM rules")
    assert ('["wash"]', '["hand"]') in rules
    assert len(summary["emotions"]) == 10
    assert "<html" in (folder / "r.html").read_text("utf-8")


def test_running_again_adds_and_annotates_nothing(sample_db, command):
    printed = command("run", SAMPLE, "--db", sample_db, cwd=sample_db.parent).stdout
    assert "0 added" in printed
    assert "Annotated 0 tweets" in printed
    assert (sample_db.parent / "tweets.html").exists()


def test_help_imports_nothing_heavy():
    script = """
import sys
from tweetspacy.cli.app import build_app
build_app()(["--help"], standalone_mode=False)
sys.exit(str({"spacy", "numba", "numpy", "sklearn", "sqlite_utils"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert ("annotate" in done.stdout, done.stderr) == (True, "set()\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "missing.csv"], "missing.csv"),
        (["run", SAMPLE, "--config", "drais"], "drias"),
        (["run", SAMPLE, "--report", SAMPLE], "not written over"),
        (["mine", "--db", "missing.db"], "No database"),
        (["export", "--pseudonymize"], "TWEETSPACY_KEY"),
        (["show", "tea", "--components.tweet_tagger.method", "magic"], "hmm"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing_behind(command, tmp_path, words, message):
    errors = command(*words, cwd=tmp_path, ok=False).stderr.splitlines()
    assert errors[-1].startswith("Error: ")
    assert message in errors[-1]
    assert not list(tmp_path.iterdir())


def test_show_takes_overrides(command):
    done = command("show", "u ok", "--json", "--nlp.pipeline", '["tweet_normalizer"]')
    tokens = json.loads(done.stdout)["tokens"]
    assert (tokens[0]["norm"], tokens[0]["pos"]) == ("you", None)


def test_a_tweet_cannot_drive_the_terminal(make_store, command):
    text = "tea \x1b]0;title\x07 \x9b2J [red]milk[/red] :smile:"
    path = make_store([text])
    printed = command("search", "tea", "--db", path).stdout
    assert not set(printed) & set("\x1b\x07\x9b")
    assert "[red]milk[/red] :smile:" in printed
    assert json.loads(command("search", "tea", "--db", path, "--json").stdout)["text"] == text


def test_the_default_report_never_replaces_the_users_own_page(command, tmp_path):
    (tmp_path / "sample.html").write_text("<p>mine</p>")
    assert "--report" in command("run", "--sample", cwd=tmp_path, ok=False).stderr
    assert (tmp_path / "sample.html").read_text() == "<p>mine</p>"
