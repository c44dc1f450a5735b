import json

import pytest

import tweetspacy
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


def test_a_kernel_runs_where_no_cache_can_be_kept(monkeypatch):
    monkeypatch.setattr("numba.core.caching.CacheImpl._locator_classes", [])
    assert kernel(interpretable=False)(lambda number: number + 1)(1) == 2
