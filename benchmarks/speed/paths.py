"""Each export, reader, trainer and Python entry point: python paths.py COVID_DIR [ROW...]

Each runs on 100 tweets and on the whole corpus, in a new process, and is stopped at `LIMIT`.
The trainers learn from model-labelled data: the pipeline's own output.
"""

import csv
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import TWEETSPACY, measure, report, write_small

from tweetspacy.store import open_store

LIMIT = 300
TABLES = ("csv", "jsonl", "parquet", "xlsx")
LABELLED = {
    "emotions": "text, affect_fear >= 0.5 AS fear, affect_joy >= 0.5 AS joy",
    "informative": "text, informative >= 0.5 AS informative",
    # The corpus has no traits, so the authors and their one trait are invented.
    "profile": "text, n % 3000 AS author, iif(n % 2, 'odd', 'even') AS parity",
}
CALLS = {
    "read_tweets": "list(read_tweets([path]))",
    "to_rows": "tweetspacy.to_rows(read_texts([path]))",
    "to_rows per token": "tweetspacy.to_rows(read_texts([path]), per='token')",
}
IMPORTS = "import sys, tweetspacy; from tweetspacy.readers import *; path = sys.argv[1]"


def write_inputs(db: Path, folder: Path) -> None:
    with open_store(db) as store:
        for kind, columns in LABELLED.items():
            sql = f"SELECT {columns} FROM tweets JOIN annotations ON tweet = n WHERE in_language"
            with (folder / f"{kind}.csv").open("w", newline="", encoding="utf-8") as stream:
                rows = store.db.execute(sql)
                csv.writer(stream).writerow(column[0] for column in rows.description)
                csv.writer(stream).writerows(rows)
        with (folder / "tweets.txt").open("w", encoding="utf-8") as stream:
            for (text,) in store.db.execute("SELECT text FROM tweets"):
                print(*text.split(), file=stream)
        with (folder / "tweets.norm").open("w", encoding="utf-8") as stream:
            tokens = store.db.execute("SELECT tweet, text, norm FROM tokens WHERE pos NOT NULL")
            for _, own in groupby(tokens, lambda row: row[0]):
                print(*(f"{text}\t{norm}" for _, text, norm in own), "", sep="\n", file=stream)


def rows(db: Path, folder: Path) -> Iterator[tuple[str, list[object]]]:
    """Each row's name and command. Later rows read what the exports wrote."""
    for kind in (*TABLES, "conllu", "spacy"):
        tagged = ["--lang", "en"] if kind not in TABLES else []
        output = folder / f"tweets.{kind}"
        yield f"export {kind}", [*TWEETSPACY, "export", "--db", db, "-o", output, *tagged]
    for kind in (*TABLES, "txt"):
        target = folder / f"{kind}.db"
        yield f"ingest {kind}", [*TWEETSPACY, "ingest", folder / f"tweets.{kind}", "--db", target]
    few = ["--clusters", 10] if folder.name == "small" else []
    trainers = {
        "hashtags": ["hashtags", folder / "tweets.csv"],
        "clusters": ["clusters", folder / "tweets.csv", *few],
        "normalizer": ["normalizer", folder / "tweets.norm"],
        "tagger hmm": ["tagger", folder / "tweets.conllu", "--method", "hmm"],
        "tagger crf, one epoch": ["tagger", folder / "tweets.conllu", "--epochs", 1],
        **{kind: [kind, folder / f"{kind}.csv"] for kind in LABELLED},
    }
    for name, words in trainers.items():
        yield f"train {name}", [*TWEETSPACY, "train", *words, "--output", folder / name]
    yield "profile", [*TWEETSPACY, "profile", folder / "profile.csv", "--model", folder / "profile"]
    for name, call in CALLS.items():
        yield name, [sys.executable, "-c", f"{IMPORTS}; {call}", folder / "tweets.csv"]


def main(corpus: str, *chosen: str) -> None:
    with TemporaryDirectory() as scratch:
        small = write_small(Path(corpus), Path(scratch, "small.jsonl"))
        for size, source in (("small", small), ("large", corpus)):
            db, folder = Path(scratch, f"{size}.db"), Path(scratch, size)
            folder.mkdir()
            measure(*TWEETSPACY, "run", source, "--db", db)
            write_inputs(db, folder)
            for row, words in rows(db, folder):
                if not chosen or row.startswith(("export", *chosen)):
                    report(row, corpus=size, **measure(*words, limit=LIMIT)._asdict())


if __name__ == "__main__":
    main(*sys.argv[1:])
