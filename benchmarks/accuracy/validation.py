"""How often `validate`'s intervals hold the labelled share: python validation.py AIRLINE_CSV

People's labels of the airline tweets stand in for coders, in 500 draws of 300 tweets.
"""

import sys

import numpy as np

import tweetspacy
from tweetspacy.readers.tables import read_table
from tweetspacy.study.inference import coded_shares, corrected_shares

LABELS = ("negative", "neutral", "positive")
DRAWS, SIZE = 500, 300


def main(path: str) -> None:
    rows = [row for _, row in read_table(path)]
    docs = tweetspacy.load().pipe(row["text"] for row in rows)
    predicted = np.array([[doc._.sentiment[label] for label in LABELS] for doc in docs])
    coded = np.array([[row["airline_sentiment"] == x for x in LABELS] for row in rows], float)
    rng, truth = np.random.default_rng(0), coded.mean(axis=0)
    draws = [rng.choice(len(rows), SIZE, replace=False) for _ in range(DRAWS)]
    methods = {
        "corrected": [
            corrected_shares(coded[at], predicted[at], predicted.mean(axis=0), len(rows))
            for at in draws
        ],
        "coded alone": [coded_shares(coded[at], len(rows)) for at in draws],
    }
    for name, estimates in methods.items():
        _, low, high = np.array(estimates).transpose(1, 0, 2)
        covered, widths = ((low <= truth) & (truth <= high)).mean(axis=0), (high - low).mean(axis=0)
        for label, share, width in zip(LABELS, covered, widths, strict=True):
            print(f"{name}, {label}: covers {share:.1%}, {100 * width:.1f} points wide")


if __name__ == "__main__":
    main(sys.argv[1])
