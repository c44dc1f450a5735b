"""Train both shared encoders, and write them over the shipped ones. Run it again to resume."""

import argparse
import logging
from pathlib import Path

from training.fitting import log
from training.recipe import Recipe

PROJECT = Path(__file__).parent.parent
ACCURATE = PROJECT / "plugins/tweetspacy-accurate/tweetspacy_accurate/model"
DEFAULT = PROJECT / "tweetspacy/models/encoder"


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="The data sets, as training/README.md lays out.")
    parser.add_argument(
        "--work", type=Path, default=Path("build/encoders"), help="For checkpoints."
    )
    parser.add_argument("--accurate", type=Path, default=ACCURATE, help="The folder to write.")
    parser.add_argument("--default", type=Path, default=DEFAULT, help="The folder to write.")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    recipe = Recipe(arguments.data, arguments.work)
    recipe.write_accurate(arguments.accurate)
    recipe.write_default(arguments.default)


if __name__ == "__main__":
    main()
