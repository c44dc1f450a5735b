"""What routes cost: `annotate` with every language, beside the same run with English alone.

python benchmarks/speed/languages.py DATA/covid/italy-new-york.jsonl.gz
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import TWEETSPACY, measure, report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    with TemporaryDirectory() as scratch:
        read = Path(scratch, "read.db")
        measure(*TWEETSPACY, "ingest", parser.parse_args().tweets, "--db", read)
        for row, languages in (("English alone", "[]"), ("every language", "all")):
            copy = shutil.copy(read, Path(scratch, f"{row}.db"))
            words = ("--db", copy, "--workers", 1, "--tweetspacy.languages", languages)
            report(row, **measure(*TWEETSPACY, "annotate", *words)._asdict())


if __name__ == "__main__":
    main()
