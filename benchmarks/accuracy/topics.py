"""Score and time `tweetspacy topics` on TREC Tweet and CrisisLexT26, beside BERTopic.

    python benchmarks/accuracy/topics.py data/Tweet data/CrisisLexT26 [--peer PYTHON]

The files are from github.com/jackyin12/GSDMM and github.com/sajao/CrisisLex. PYTHON belongs to an
environment with `bertopic`. In `nmi`, the tweets that a tool leaves out are one more cluster, and
`nmi_placed` is of the others alone. Times are of whole processes, start-up included.
"""

import argparse
import csv
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sklearn.metrics import normalized_mutual_info_score as nmi

TWEETSPACY = (sys.executable, "-m", "tweetspacy")

Labelled = list[tuple[str, str]]


def trec(path: Path) -> Labelled:
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [(row["text"], str(row["cluster"])) for row in rows]


def crisislex(folder: Path) -> Labelled:
    """The distinct texts that are related to their event."""
    events = {}
    for path in sorted(folder.glob("*/*-tweets_labeled.csv")):
        with path.open(encoding="utf-8", newline="") as stream:
            for _, text, *_, relation in csv.reader(stream):
                if relation.startswith("Related"):
                    events.setdefault(text, path.parent.name)
    return list(events.items())


def timed(*commands: Sequence[object]) -> dict[str, float]:
    start = os.times()
    for words in commands:
        subprocess.run(list(map(str, words)), check=True, capture_output=True)
    end = os.times()
    cpu = end.children_user + end.children_system - start.children_user - start.children_system
    return {"seconds": round(end.elapsed - start.elapsed, 1), "cpu_seconds": round(cpu, 1)}


def scores(gold: Sequence[str], found: Sequence[object]) -> dict[str, float]:
    placed = [(g, str(f)) for g, f in zip(gold, found, strict=True) if f is not None]
    return {
        "nmi": round(nmi(gold, list(map(str, found))), 3),
        "nmi_placed": round(nmi(*zip(*placed, strict=True)), 3),
        "topics": len(set(found) - {None}),
        "left_out": round(1 - len(placed) / len(gold), 3),
    }


def stored_topics(db: Path) -> list[str | None]:
    with closing(sqlite3.connect(db)) as connection:
        return [t for (t,) in connection.execute("SELECT topic FROM tweet_fields ORDER BY row")]


def compare(name: str, labelled: Labelled, folder: Path, peer: Path | None) -> None:
    def show(tool: str, figures: dict[str, float]) -> None:
        print(json.dumps({"set": name, "tweets": len(labelled), "row": tool} | figures), flush=True)

    texts, db, gold = folder / "texts.csv", folder / "tweets.db", [g for _, g in labelled]
    with texts.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("id", "text"), *enumerate(text for text, _ in labelled)])
    steps = (("ingest", texts), ("annotate", "--workers", 1))
    show("ingest and annotate", timed(*([*TWEETSPACY, *step, "--db", db] for step in steps)))
    for options in (("-k", len(set(gold))), ()):
        cost = timed([*TWEETSPACY, "topics", "--db", db, *options])
        show(" ".join(map(str, ("topics", *options))), scores(gold, stored_topics(db)) | cost)
    if peer:
        labels = folder / "labels.json"
        cost = timed([peer, Path(__file__).with_name("peer_topics.py"), texts, labels])
        show("BERTopic", scores(gold, json.loads(labels.read_text())) | cost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("trec", "crisislex", "--peer"):
        parser.add_argument(argument, type=Path)
    given = parser.parse_args()
    sets = {"TREC Tweet": trec(given.trec), "CrisisLexT26": crisislex(given.crisislex)}
    for name, labelled in sets.items():
        with tempfile.TemporaryDirectory() as folder:
            compare(name, labelled, Path(folder), given.peer)


if __name__ == "__main__":
    main()
