"""The command line of a recipe that trains both tiers of an encoder."""

import argparse
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from training.fitting import log

PROJECT = Path(__file__).parent.parent
ACCURATE = PROJECT / "plugins/tweetspacy-accurate/tweetspacy_accurate"


class Tiers(Protocol):
    def write_accurate(self, folder: Path) -> None: ...

    def write_default(self, folder: Path) -> None: ...


def run(
    recipe: Callable[[Path, Path], Tiers], about: str, work: Path, accurate: Path, default: Path
) -> None:
    """Run a recipe on the data that the user names. It writes these folders unless told others."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("data", type=Path, help="The data sets, as the recipe's README lays out.")

    parser.add_argument("--work", type=Path, default=work, help="For checkpoints.")
    parser.add_argument("--accurate", type=Path, default=accurate, help="The folder to write.")
    parser.add_argument("--default", type=Path, default=default, help="The folder to write.")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    tiers = recipe(arguments.data, arguments.work)
    tiers.write_accurate(arguments.accurate)
    tiers.write_default(arguments.default)
