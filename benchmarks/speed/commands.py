"""Each corpus command on 100 tweets and on a whole corpus: python commands.py COVID_DIR"""

import os
import shutil
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import TWEETSPACY, measure, report, write_small

from tweetspacy.corpus import tasks
from tweetspacy.corpus.annotate import BATCH_SIZE, pipeline_source
from tweetspacy.corpus.executors import Executor
from tweetspacy.corpus.routing import Plan
from tweetspacy.store import annotations, open_store
from tweetspacy.store.languages import label_counts

WRITER_BATCHES = 25


def first_use(scratch: Path) -> None:
    """Each command with an empty Numba cache of its own, and then with a full one."""
    shown, ran = (os.environ | {"NUMBA_CACHE_DIR": str(scratch / own)} for own in ("show", "run"))
    for use in ("first", "later"):
        show = measure(*TWEETSPACY, "show", "sooo realy scared #stayhome", env=shown)
        run = measure(*TWEETSPACY, "run", "--sample", "--db", scratch / f"{use}.db", env=ran)
        report(f"{use} use", show_s=show.seconds, run_sample_s=run.seconds)
    report("--help", seconds=measure(*TWEETSPACY, "--help").seconds)


def commands(corpus: Path, db: Path) -> None:
    steps = {
        "ingest": ["ingest", corpus],
        "annotate": ["annotate"],
        "mine": ["mine"],
        "topics": ["topics"],
        "network": ["network", "-o", db.with_suffix(".gexf")],
        "stats": ["stats"],
        "stats of a field": ["stats", "sentiment", "--by", "day", "--where", "words>=5"],
        "stats of emotion words": ["stats", "emotions", "--by", "country"],
        "report": ["report"],
        "chart": ["chart", "sentiment", "-o", db.with_suffix(".svg")],
        "fields": ["fields"],
        "sample": ["sample", "-o", db.with_suffix(".csv")],
        "search a word": ["search", "hospital"],
        "search a hashtag": ["search", "#coronavirus"],
        "search an emoji": ["search", "😷"],
    }
    for row, words in steps.items():
        report(row, corpus=db.stem, **measure(*TWEETSPACY, *words, "--db", db)._asdict())
        if row == "ingest":
            shutil.copy(db, db.with_suffix(".read"))
    with open_store(db) as store:
        size = db.stat().st_size // store.db.table("tweets").count
    report("database", corpus=db.stem, bytes_a_tweet=size)


def workers(unannotated: Path) -> None:
    seconds, results = [], []
    sql = "SELECT * FROM annotations JOIN baskets USING (tweet) JOIN token_lists USING (tweet)"
    for count in (1, 2):
        db = shutil.copy(unannotated, unannotated.with_name(f"workers{count}.db"))
        seconds.append(measure(*TWEETSPACY, "annotate", "--db", db, "--workers", count).seconds)
        with open_store(db) as store:
            results.append([hash(row) for row in store.db.execute(sql)])
    ratio = round(seconds[0] / seconds[1], 2)
    report("two workers", ratio=ratio, seconds=seconds, identical=results[0] == results[1])


def writer(unannotated: Path) -> None:
    """The driver's time to store a batch, beside a worker's time to make it."""
    source, working, writing = pipeline_source(None, "default"), 0.0, 0.0
    with open_store(unannotated, write=True) as store:
        plan = Plan(source, Executor())
        plan.survey(label_counts(store))
        annotations.adopt(store, source, plan.layouts(), plan.fingerprints(), plan.largest)
        for batch in islice(annotations.pending(store, BATCH_SIZE), WRITER_BATCHES):
            parts = plan.divide(batch)
            start = time.perf_counter()
            results = tasks.annotate([(r.source, r.layout.fingerprint, own) for r, own in parts])
            done = time.perf_counter()
            annotations.write(store, zip((r.layout for r, _ in parts), results, strict=True))
            working, writing = working + done - start, writing + time.perf_counter() - done
    rate = round(WRITER_BATCHES * BATCH_SIZE / writing)
    report("writer", tweets_a_second=rate, workers_fed=round(working / writing, 1))


def main(corpus: Path) -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        first_use(scratch)
        commands(write_small(corpus, scratch / "small.jsonl"), scratch / "small.db")
        commands(corpus, scratch / "large.db")
        workers(scratch / "large.read")
        writer(scratch / "large.read")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
