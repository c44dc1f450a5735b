import json

import pytest
import typer
from typer.testing import CliRunner

from tweetspacy.cli.mine import mine
from tweetspacy.errors import TweetspacyError


def run(*words):
    app = typer.Typer()
    app.command()(mine)
    done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_the_sample_reads_well_by_default(sample_db):
    summary = json.loads(run("--db", sample_db, "--json"))
    pairs = [{*rule["antecedent"], *rule["consequent"]} for rule in summary["top_rules"]]
    assert {"wash", "hand"} in pairs
    printed = run("--db", sample_db, "--weekly")
    assert f"a share of {summary['baskets']} distinct texts" in printed
    assert "by week" in printed


def test_look_ups_and_comparisons(sample_db):
    examples = json.loads(run("--db", sample_db, "--examples", "wash,hand", "--json"))
    assert examples and all("hand" in tweet["text"].lower() for tweet in examples)
    run("--db", sample_db, "--min-count", 9, "--country", "GB")
    latest = json.loads(run("--db", sample_db, "--runs", "--json"))[-1]
    assert (latest["min_count"], latest["filter"]) == (9, {"country": ["GB"]})
    printed = run("--db", sample_db, "--informative", "--versus", "informative=no")
    assert "informative False" in printed and "case" in printed


def test_a_transactions_file(tmp_path):
    (tmp_path / "baskets.txt").write_text("tea milk\n" * 7 + "bread\n" * 93, "utf-8")
    summary = json.loads(run(tmp_path / "baskets.txt", "--min-support", 0.07, "--json"))
    assert (summary["patterns"], summary["rules"]) == (4, 2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--min-support 25", "minimum count"),
        ("--min-support 0", "above 0"),
        ("--min-count 0", "from 1 up"),
        ("--keep open", "maximal"),
        ("--versus US", "FILTER=VALUE"),
        ("--versus place=US", "country"),
        ("--runs --weekly", "together"),
        ("baskets.txt --country GB", "Filters"),
    ],
)
def test_mistakes(words, message):
    with pytest.raises(TweetspacyError, match=message):
        run(*words.split())
