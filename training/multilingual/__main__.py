"""Train both multilingual encoders, and write them over the shipped ones. Run again to resume."""

from pathlib import Path

from training.command import ACCURATE, PROJECT, run
from training.multilingual.recipe import Recipe

if __name__ == "__main__":
    run(
        Recipe,
        __doc__,
        Path("build/multilingual"),
        ACCURATE / "multilingual",
        PROJECT / "tweetspacy/models/multilingual",
    )
