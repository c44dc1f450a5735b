"""Unlabelled tweets for teaching, none of which is in a dev or test split."""

import csv
import gzip
import random
import re
from pathlib import Path

from training.data import TWEETEVAL, from_text, held_out, lines, unseen, wording
from training.examples import Example

AUTHORS = "hansbjerkevoll+bots-and-gender-profiling/dataset_gender"
COVID_TWEETS = 90_000
EMOJI_TWEETS = 25_000
MOST_WORDS = 70

_DOCUMENT = re.compile(r"<!\[CDATA\[(.*?)\]\]>", re.DOTALL)


def read_pool(root: Path, gold: dict[str, list[Example]]) -> list[Example]:
    """People's timelines on every subject, with some tweets on COVID and some about outings."""
    rng = random.Random(0)
    truth = (line.split(":::") for line in lines(root / AUTHORS / "truth/truth.txt"))
    people = sorted(author for author, kind, _ in truth if kind == "human")
    pages = ((root / AUTHORS / f"en/{author}.xml").read_text("utf-8") for author in people)
    texts = [text for page in pages for text in _DOCUMENT.findall(page)]
    covid = []
    for path in sorted((root / "covid").glob("london-*.csv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            covid += [row["text"] for row in csv.DictReader(file)]
    texts += rng.sample(covid, COVID_TWEETS)
    texts += rng.sample(lines(root / TWEETEVAL / "emoji/train_text.txt"), EMOJI_TWEETS)
    rng.shuffle(texts)
    seen = held_out(root) | {wording(example) for examples in gold.values() for example in examples}
    return [e for e in unseen(map(from_text, texts), seen) if len(e.words) <= MOST_WORDS]
