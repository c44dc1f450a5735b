"""However a run is stopped, the same command carries on to an unbroken run's result."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tweetspacy.corpus.annotate import annotate
from tweetspacy.corpus.ingest import ingest
from tweetspacy.corpus.mine import mine_store
from tweetspacy.errors import StoreError
from tweetspacy.store import open_store

PIPELINE = ("--nlp.pipeline", '["tweet_normalizer", "tweet_emotions", "tripwire"]')


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("how", "workers"), [("SIGINT", 2), ("SIGKILL", 1)])
def test_a_signal(how, workers, corpus, tripwire, command, results, unbroken, tmp_path, query):
    env = tripwire()
    (tmp_path / "site" / "armed").write_text("hang")
    words = ["run", str(corpus), "--db", "a.db", "--workers", str(workers), *PIPELINE]
    process = subprocess.Popen(
        [sys.executable, "-m", "tweetspacy", *words],
        cwd=tmp_path,
        env=os.environ | env,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    while not (tmp_path / "site" / "tripped").exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    os.killpg(process.pid, getattr(signal, how))
    assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode != 0
    assert 0 < query(tmp_path / "a.db", "SELECT count(*) FROM annotations")[0][0] < 7000
    command(*words, cwd=tmp_path, env=env)
    assert results(tmp_path / "a.db") == unbroken


def test_a_dead_worker(corpus, tripwire, command, results, unbroken, tmp_path):
    env = tripwire()
    (tmp_path / "site" / "armed").write_text("die")
    words = ["run", corpus, "--db", "a.db", "--workers", 2, *PIPELINE]
    assert "worker process died" in command(*words, cwd=tmp_path, env=env, ok=False).stderr
    command(*words, cwd=tmp_path, env=env)
    assert results(tmp_path / "a.db") == unbroken


def test_a_full_disk(corpus, results, unbroken, tmp_path):
    def run(pages):
        with open_store(tmp_path / "a.db", create=True) as store:
            store.db.execute(f"PRAGMA max_page_count = {pages}")
            ingest(store, [corpus])
            annotate(store, "default", {"nlp.pipeline": ["tweet_normalizer", "tweet_emotions"]})
            mine_store(store)

    for pages in (45, 190):  # The first fills while reading, and the second while annotating.
        with pytest.raises(StoreError, match="Free some disk space"):
            run(pages)
    run(10**6)
    assert results(tmp_path / "a.db") == unbroken
