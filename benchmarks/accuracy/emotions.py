"""ROC AUC on SemEval-2018 E-c: the default, the default less each step, the paper, and NRCLex.

python benchmarks/accuracy/emotions.py DATA/semeval/E-c-En-test-gold.txt
"""

import argparse
from collections.abc import Iterator, Sequence
from typing import Any

from nrclex import NRCLex

import tweetspacy
from tweetspacy.classification import read_labelled
from tweetspacy.components.emotions.component import emotion_labels
from tweetspacy.components.emotions.training import areas_under_curve
from tweetspacy.text.slurs import SLURS
from tweetspacy.values.records import EMOTIONS

VARIANTS: dict[str, dict[str, Any]] = {
    "Default": {},
    "Default, untrained (`seed`)": {"lexicons": ["seed"]},
    "Default, with plain NRC": {"lexicons": ["nrc"]},
    "Default, hashtags whole": {"split_hashtags": False},
    "Default, no negation": {"negation_window": 0},
    "Default, names score": {"skip_names": False},
}


def systems(texts: Sequence[str]) -> Iterator[tuple[str, list[dict[str, float]]]]:
    nlp = tweetspacy.load()
    docs = list(nlp.pipe(texts))
    for name, settings in VARIANTS.items():
        scorer = nlp.create_pipe("tweet_emotions", config=settings)
        yield name, [doc._.emotions for doc in scorer.pipe(docs)]

    docs = list(tweetspacy.load("drias").pipe(texts))
    paper = [doc._.emotions for doc in docs]
    yield "The paper (`drias`)", paper

    peer, frequencies = NRCLex(), []
    for doc, scores in zip(docs, paper, strict=True):
        peer.load_token_list(token.lower_ for token in doc if token.lower_ not in SLURS)
        frequencies.append(peer.affect_frequencies)
        counts = {
            name: round(score * doc._.emotion_base) for name, score in scores.items() if score
        }
        if counts != peer.raw_emotion_scores:
            raise SystemExit(f"The paper's mode and NRCLex count differently in: {doc.text}")
    yield "NRCLex frequencies, same tokens", frequencies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled")
    data = read_labelled(parser.parse_args().labelled)
    labels = [emotion_labels(dict(zip(data.labels, row, strict=True))) for row in data.targets]
    names = [name for name in EMOTIONS if name in labels[0]]
    print(f"| System | Mean | {' | '.join(names)} |\n{'|---' * (len(names) + 2)}|")
    for system, scores in systems(data.items):
        areas = list(areas_under_curve(scores, labels).values())
        cells = " | ".join(f"{area:.2f}" for area in areas)
        print(f"| {system} | {sum(areas) / len(areas):.3f} | {cells} |")


if __name__ == "__main__":
    main()
