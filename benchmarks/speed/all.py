"""Run every speed benchmark: python all.py DATA

DATA holds covid/ and fimi/ and, for the rows that need them, wnut/train.tsv and pan/ar/.
"""

import subprocess
import sys
from pathlib import Path


def main(data: Path) -> None:
    covid = data / "covid"
    benchmarks = {
        "pipeline": [covid / "london-2020-03.csv.gz"],
        "meaning": [covid / "london-2020-03.csv.gz"],
        "library": [covid],
        "mining": [data],
        "networks": [],
        "commands": [covid],
        "study": [covid, data / "wnut" / "train.tsv"],
        "profiles": [data / "pan" / "ar"],
        "growth": [covid],
        "paths": [covid],
    }
    for name, paths in benchmarks.items():
        if missing := [path for path in paths if not path.exists()]:
            print(f"Skipped {name}: {missing[0]} is missing.", file=sys.stderr)
        else:
            script = Path(__file__).with_name(f"{name}.py")
            subprocess.run([sys.executable, script, *paths], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
