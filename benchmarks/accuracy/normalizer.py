"""Normalization on MultiLexNorm and false alarms on EWT, beside baselines and spelling correctors.

python benchmarks/accuracy/normalizer.py DATA/multilexnorm DATA/ewt/dev.conllu.gz
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from spellchecker import SpellChecker
from symspellpy import SymSpell, Verbosity

import tweetspacy
from tweetspacy.cli.output import print_json, print_table
from tweetspacy.components.normalizer.data import read_normalized, score_norms
from tweetspacy.components.normalizer.sources import lookup_table
from tweetspacy.components.normalizer.task import score
from tweetspacy.readers.treebank import Sentence

PLAIN = {"abbreviations": False, "emoticons": False, "punctuation": False}
PIPELINES = {
    "default": ("default", {}),
    "default, american": ("default", {"american": True}),
    "paper": ("narayanasamy", {}),
    "paper, words only": ("narayanasamy", PLAIN),
}


def peers(train: Sequence[Sentence]) -> dict[str, Callable[[str], str]]:
    """Name -> a function from a word to its norm."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for tweet in train:
        for word, norm in zip(tweet.words, tweet.norms, strict=True):
            counts[word][norm or ""] += 1
    table = lookup_table("lexeme_norm")
    symspell = SymSpell()
    symspell.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    norvig = SpellChecker(distance=1)

    def most_frequent(word: str) -> str:
        return counts[word].most_common(1)[0][0] if counts[word] else word

    def words_only(correct: Callable[[str], str | None]) -> Callable[[str], str]:
        return lambda word: (correct(word) or word) if word.isalpha() and word.islower() else word

    return {
        "most frequent replacement": lambda word: most_frequent(word.lower()),
        "spaCy's norm table": lambda word: table.get(word.lower(), word),
        "symspellpy": words_only(
            lambda word: symspell.lookup(word, Verbosity.TOP, include_unknown=True)[0].term
        ),
        # It breaks ties in set order, which changes from run to run.
        "pyspellchecker": words_only(
            lambda word: max(sorted(norvig.candidates(word) or [word]), key=norvig.__getitem__)
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("multilexnorm", type=Path, help="The folder with the .norm files.")
    parser.add_argument("ewt", type=Path, help="A CoNLL-U file of clean text.")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    train = read_normalized(arguments.multilexnorm / f"{name}.norm" for name in ("train", "dev"))
    sets = read_normalized([arguments.multilexnorm / "test.norm"]), read_normalized([arguments.ewt])

    results = {}
    for name, (config, settings) in PIPELINES.items():
        overrides = {f"components.tweet_normalizer.{key}": v for key, v in settings.items()}
        nlp = tweetspacy.load(config, overrides)
        nlp.select_pipes(enable="tweet_normalizer")
        results[name] = [score(tweets, nlp) for tweets in sets]
    for name, function in peers(train).items():
        norm = cache(function)
        results[name] = [score_norms(ts, ([*map(norm, t.words)] for t in ts)) for ts in sets]

    rows = [
        {"system": name, **noisy, "ewt_false_alarm_rate": clean["false_alarm_rate"]}
        for name, (noisy, clean) in results.items()
    ]
    if arguments.json:
        print_json(rows)
    else:
        print_table("Normalizer", rows)


if __name__ == "__main__":
    main()
