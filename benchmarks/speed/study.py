"""`tweetspacy run` beside release 0.1.0 and a script: python study.py COVID_DIR [WNUT_TRAIN]

RELEASED_PYTHON may name an interpreter that has tweetspacy 0.1.0. The script needs WNUT_TRAIN.
It and the `accurate` tier, which runs if it is installed, each take about a quarter of an hour.
"""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import TWEETSPACY, measure, report, write_small


def main(corpus: str, labelled: str | None = None) -> None:
    pythons = {"tweetspacy": sys.executable, "released": os.environ.get("RELEASED_PYTHON")}
    with TemporaryDirectory() as scratch:
        for name, python in pythons.items():
            if python:
                run = (python, "-P", "-m", "tweetspacy", "run")
                measure(*run, "--sample", "--db", Path(scratch, f"compile-{name}.db"))
                cost = measure(*run, corpus, "--db", Path(scratch, f"{name}.db"))
                report("run", contender=name, **cost._asdict())
        if find_spec("tweetspacy_accurate"):
            for source in (write_small(Path(corpus), Path(scratch, "small.jsonl")), Path(corpus)):
                db = Path(scratch, f"accurate-{source.stem}.db")
                cost = measure(*TWEETSPACY, "run", source, "--db", db, "--config", "accurate")
                report("run", contender="accurate", corpus=source.stem, **cost._asdict())
        if labelled:
            script = Path(__file__).with_name("peer_study.py")
            cost = measure(sys.executable, script, corpus, labelled, scratch)
            report("run", contender="script", **cost._asdict())


if __name__ == "__main__":
    main(*sys.argv[1:])
