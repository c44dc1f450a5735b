"""`tweetspacy run` beside a script: python study.py COVID_DIR WNUT_TRAIN"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import TWEETSPACY, measure


def main(corpus: str, labelled: str) -> None:
    with TemporaryDirectory() as scratch:
        measure(*TWEETSPACY, "run", "--sample", "--db", Path(scratch, "compile.db"))
        ours = measure(*TWEETSPACY, "run", corpus, "--db", Path(scratch, "ours.db"))
        script = Path(__file__).with_name("peer_study.py")
        theirs = measure(sys.executable, script, corpus, labelled, scratch)
    ratios = {
        "ratio": round(theirs.seconds / ours.seconds, 1),
        "memory_ratio": round(ours.total_mb / theirs.total_mb, 2),
    }
    costs = {"tweetspacy": ours._asdict(), "script": theirs._asdict()}
    print(json.dumps({"row": "run", **ratios, **costs}))


if __name__ == "__main__":
    main(*sys.argv[1:])
