"""Train both shared encoders, and write them over the shipped ones. Run it again to resume."""

from pathlib import Path

from training.command import ACCURATE, PROJECT, run
from training.recipe import Recipe

if __name__ == "__main__":
    run(
        Recipe,
        __doc__,
        Path("build/encoders"),
        ACCURATE / "model",
        PROJECT / "tweetspacy/models/encoder",
    )
