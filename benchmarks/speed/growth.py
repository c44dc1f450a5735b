"""Time and memory as a corpus grows: python growth.py COVID_DIR [TIMES]

Each copy of the corpus gets fresh ids, links, handles and rare words, so that caches and
vocabularies really grow.
"""

import csv
import random
import re
import sys
from collections import Counter
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from measure import TWEETSPACY, measure, report

from tweetspacy.readers import read_tweets
from tweetspacy.store import open_store
from tweetspacy.values.records import Tweet

_FRESH = re.compile(r"@\w+|https?://\S+|\b[A-Za-z]{5,}\b")
_RARE = 3
SUPPORT = 0.001
BUDGETS_MB = (512, 8192)


def write_copies(tweets: list[Tweet], folder: Path, times: int) -> None:
    counts = Counter(found for tweet in tweets for found in _FRESH.findall(tweet.text))
    templates = [
        _FRESH.sub(
            lambda m: m[0] + "\0" if not m[0].isalpha() or counts[m[0]] <= _RARE else m[0], t.text
        )
        for t in tweets
    ]
    rng = random.Random(0)
    for copy in range(times):
        ending = "".join(rng.choices(ascii_lowercase, k=2)) if copy else ""
        with (folder / f"{copy}.csv").open("w", newline="", encoding="utf-8") as stream:
            writer = csv.writer(stream)
            writer.writerow(["id", "created_at", "author", "lang", "text"])
            writer.writerows(
                (f"{copy + 1}{n:018}", t.created_at, f"{t.author}{ending}", t.lang, text)
                for n, (t, template) in enumerate(zip(tweets, templates, strict=True))
                for text in [template.replace("\0", ending)]
            )


def mine(db: Path, times: int) -> None:
    """Every copy counts, at one support. The largest budget holds the baskets in one piece."""
    found = []
    for budget in BUDGETS_MB:
        words = ("--no-distinct", "--min-support", SUPPORT, "--memory-mb", budget)
        cost = measure(*TWEETSPACY, "mine", "--db", db, *words)
        with open_store(db) as store:
            found.append([store.rows(f"SELECT * FROM {table}") for table in ("patterns", "rules")])
        checks = {"patterns": len(found[-1][0]), "identical": found[-1] == found[0]}
        report("mine", times=times, budget_mb=budget, **cost._asdict(), **checks)


def main(corpus: str, times: int = 10) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "copies")
        folder.mkdir()
        write_copies(list(read_tweets([corpus])), folder, times)
        for size, inputs in ((1, folder / "0.csv"), (times, folder)):
            db = Path(scratch, f"{size}.db")
            network = ["network", "-o", db.with_suffix(".gexf")]
            for words in (["ingest", inputs], ["annotate"], ["topics"], network):
                report(words[0], times=size, **measure(*TWEETSPACY, *words, "--db", db)._asdict())
            mine(db, size)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
