import json

import pytest

import tweetspacy
from tweetspacy.bundled import SAMPLE
from tweetspacy.compiled import kernel

TEXT = (
    "RT @fernvolt: I don't feel let down 😭 sooo realy scared of the 3 new London cases, "
    "tmrw is Day 12 #stayhomesavelives #NotHappy https://t.co/Ab1"
)


def test_show_compiles_only_the_encoder_and_agrees_with_the_compiled_loops(command, tmp_path):
    done = command("show", TEXT, "--json", env={"NUMBA_CACHE_DIR": str(tmp_path / "cache")})
    shown, compiled = json.loads(done.stdout), tweetspacy.show(TEXT).data
    for name in [name for name, value in shown.items() if isinstance(value, float)]:
        assert shown.pop(name) == pytest.approx(compiled.pop(name), abs=1e-5)
    assert shown == compiled
    assert not done.stderr
    assert all("network" in path.parent.name for path in (tmp_path / "cache").rglob("*.nbi"))


def test_a_small_run_compiles_little_and_stores_what_the_compiled_loops_do(
    command, query, tmp_path
):
    cache, small, compiled = tmp_path / "cache", tmp_path / "small.db", tmp_path / "compiled.db"
    command("run", "--sample", "--db", small, env={"NUMBA_CACHE_DIR": str(cache)})
    folders = {path.parent.name.split("_")[0] for path in cache.rglob("*.nbi")}
    assert folders == {"network", "tagger", "learning", "mining"}
    for step in (["ingest", SAMPLE], ["annotate"], ["topics"], ["mine"]):
        command(*step, "--db", compiled)
    for table in ("annotations", "baskets", "token_lists", "tweet_topics", "patterns"):
        rows = query(small, f"SELECT * FROM {table}")
        assert rows
        assert rows == query(compiled, f"SELECT * FROM {table}")


def test_a_kernel_runs_where_no_cache_can_be_kept(monkeypatch):
    monkeypatch.setattr("numba.core.caching.CacheImpl._locator_classes", [])
    assert kernel(python_up_to=0)(lambda number: number + 1)(1) == 2
