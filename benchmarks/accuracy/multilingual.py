"""Sentiment and emotions in six more languages, on the test splits, beside TF-IDF.

    python -m benchmarks.accuracy.multilingual DATA default accurate

Run it in the project's folder. training/multilingual/README.md lays out DATA.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

import tweetspacy
from benchmarks.accuracy.encoders import Figures, TfIdf, parse_arguments, show
from training.examples import Example
from training.multilingual import data
from training.multilingual.scoring import score

PROXY_TEXTS = 1000
"""The size of a test on texts that are not tweets."""


class Trial(NamedTuple):
    name: str
    lang: str
    head: str
    train: list[Example]
    """What TF-IDF learns from."""
    test: list[Example]


def trials(root: Path) -> Iterator[Trial]:
    sentiment = data.read_training(root, data.held_out(root))["sentiment"]
    for lang in data.LANGUAGES:
        test = data.umsab(root, lang, "test")
        yield Trial("UMSAB, macro F1", lang, "sentiment", sentiment[lang], test)
    emotions = {
        "SemEval-2018 E-c, mean AUC": (data.semeval_2018, ("es", "ar"), None),
        "SemEval-2025, mean AUC of six": (data.semeval_2025, ("pt", "de"), PROXY_TEXTS),
        "XED subtitles, mean AUC": (data.xed, ("fr", "it"), PROXY_TEXTS),
    }
    for name, (read, languages, most) in emotions.items():
        for lang in languages:
            train, test = read(root, lang, "train"), read(root, lang, "test")
            yield Trial(name, lang, "affect", train, test[:most])


def ours(config: str, trial: Trial) -> np.ndarray:
    docs = tweetspacy.load(config, lang=trial.lang).pipe(e.text for e in trial.test)
    return np.array([list(doc._.get(trial.head).values()) for doc in docs])


def tf_idf(trial: Trial) -> np.ndarray:
    return TfIdf({trial.head: trial.train}).chances(trial.head, [e.text for e in trial.test])


def figures(results: list[tuple[Trial, np.ndarray]]) -> Figures:
    found = {f"{t.name}: {t.lang}": score(t.head, t.test, chances) for t, chances in results}
    for name in dict.fromkeys(trial.name for trial, _ in results):
        found[f"{name}: mean"] = fmean(v for title, v in found.items() if title.startswith(name))
    return dict(sorted(found.items()))


def main() -> None:
    arguments = parse_arguments(__doc__)
    listed = list(trials(arguments.data))
    systems = {name: figures([(t, ours(name, t)) for t in listed]) for name in arguments.configs}
    if not arguments.no_peers:
        systems["TF-IDF"] = figures([(trial, tf_idf(trial)) for trial in listed])
    show(systems)


if __name__ == "__main__":
    main()
