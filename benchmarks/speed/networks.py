"""Time `tweetspacy network` on a million edges: python benchmarks/speed/networks.py

The corpus is synthetic: 260,000 tweets by 200,000 accounts. Each mentions two accounts of its
author's circle and two others, of which a few are mentioned very often.
"""

import csv
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from measure import TWEETSPACY, measure, report

TWEETS, ACCOUNTS, CIRCLE = 260_000, 200_000, 2_000


def write_corpus(path: Path) -> None:
    rng = np.random.default_rng(0)
    authors = rng.integers(ACCOUNTS, size=(TWEETS, 1))
    near = authors // CIRCLE * CIRCLE + rng.integers(CIRCLE, size=(TWEETS, 2))
    far = (ACCOUNTS * rng.random((TWEETS, 2)) ** 3).astype(int)
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["author", "lang", "text"])
        for author, *named in np.hstack([authors, near, far]).tolist():
            writer.writerow([f"user{author}", "en", " ".join(f"@user{n}" for n in named)])


def main(folder: Path) -> None:
    corpus, db = folder / "tweets.csv", folder / "tweets.db"
    write_corpus(corpus)
    subprocess.run([*TWEETSPACY, "ingest", corpus, "--db", db], check=True, capture_output=True)
    for ending in ("gexf", "graphml", "csv"):
        cost = measure(*TWEETSPACY, "network", "--db", db, "-o", folder / f"network.{ending}")
        report(f"network as {ending}", **cost._asdict())
    report("edges", edges=len((folder / "network.csv").read_bytes().splitlines()) - 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
