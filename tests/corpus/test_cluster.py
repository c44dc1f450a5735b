"""A real Dask scheduler and workers, on loopback."""

import json
import os
import subprocess
import sys
import time

import pytest

distributed = pytest.importorskip("distributed")

PIPELINE = ("--nlp.pipeline", '["tweet_normalizer", "tweet_emotions", "tripwire"]')
GREETINGS = {
    "en": "what a lovely morning in Leeds",
    "es": "qué mañana tan bonita",
    "pt": "que manhã mais linda",
    "fr": "quelle belle matinée",
    "it": "che bella mattinata",
    "de": "was für ein schöner Morgen",
    "ar": "صباح جميل جدا",
    "nl": "wat een mooie ochtend",
}


@pytest.fixture
def cluster(tmp_path):
    """Starts a scheduler, and a worker in each of the given environments."""
    processes = []

    def dask(*words, env=None):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(
            subprocess.Popen(
                [sys.executable, "-m", "dask", *words, *local],
                env=os.environ | (env or {}),
                cwd=tmp_path,
                stderr=subprocess.DEVNULL,
            )
        )

    def start(*environments):
        announced = tmp_path / "scheduler.json"
        dask("scheduler", "--port", "0", "--scheduler-file", str(announced))
        while not (announced.exists() and announced.read_text().rstrip().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        address = json.loads(announced.read_text())["address"]
        for env in environments:
            dask("worker", address, "--nthreads", "1", "--no-nanny", env=env)
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(len(environments), timeout=120)
        return address

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_a_cluster_that_loses_a_worker_equals_a_local_run(
    cluster, corpus, tripwire, command, results, unbroken, tmp_path
):
    env = tripwire()
    address = cluster(env, env)
    (tmp_path / "site" / "armed").write_text("die")
    command("run", corpus, "--db", "a.db", "--scheduler", address, *PIPELINE, cwd=tmp_path, env=env)
    assert (tmp_path / "site" / "tripped").exists()
    assert results(tmp_path / "a.db") == unbroken
    words = ("mine", "--db", tmp_path / "a.db", "--min-count", 2, "--no-prune", "--json")
    local, remote = (
        json.loads(command(*words, *more).stdout) for more in ((), ("--scheduler", address))
    )
    for summary in (local, remote):
        for language in (summary, *summary["other_languages"]):
            del language["run"]
    assert remote == local
    assert local["patterns"] > 100


@pytest.mark.parametrize("config", ["default", "accurate"])
def test_every_route_of_a_tier_gives_the_local_result(config, cluster, command, make_store, query):
    if config == "accurate":
        pytest.importorskip("tweetspacy_accurate")
    tweets = [{"lang": lang, "text": text} for lang, text in GREETINGS.items()]
    local, remote = (make_store(tweets, name) for name in ("local.db", "remote.db"))
    command("annotate", "--db", local, "--config", config)
    command("annotate", "--db", remote, "--config", config, "--scheduler", cluster({}))
    sql = "SELECT * FROM annotations JOIN baskets USING (tweet) JOIN token_lists USING (tweet)"
    assert query(remote, sql) == query(local, sql)
    assert query(remote, "SELECT count(*), count(sentiment) FROM annotations") == [(8, 7)]


def test_workers_that_differ_are_refused(cluster, tripwire, command, make_store, query):
    words = ("annotate", "--db", make_store(["tea"]), "--scheduler", cluster({}), *PIPELINE)
    refusal = command(*words, env=tripwire(), ok=False).stderr
    assert "The worker at tcp://127.0.0.1" in refusal
    assert "Unknown component 'tripwire'" in refusal
    assert query(words[2], "SELECT * FROM annotations") == []


def test_a_worker_with_another_version_is_refused(cluster, tripwire, command, make_store):
    address = cluster(tripwire(version="2.0", site="newer"))
    words = ("annotate", "--db", make_store(["tea"]), "--scheduler", address, *PIPELINE)
    assert "other models, plugins or package" in command(*words, env=tripwire(), ok=False).stderr
