"""The labelled sets of each language, read from the folder that `README.md` lays out."""

import csv
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from training import data as english
from training.data import lines
from training.examples import Example
from tweetspacy.components.encoder.network.heads import TWEET_HEADS
from tweetspacy.components.encoder.network.vocabulary import folded

LANGUAGES = {
    "es": "spanish",
    "pt": "portuguese",
    "fr": "french",
    "it": "italian",
    "de": "german",
    "ar": "arabic",
}
UMSAB = "cardiffnlp+xlm-t/data/sentiment"
SEMEVAL_2018 = "ResponsiblyAI+word-embedding/data/SemEval2018-Task1-all-data"
SEMEVAL_2025 = (
    "emotion-analysis-project+SemEval2025-Task11/task-dataset/semeval-2025-task11-dataset/track_a"
)
SEMEVAL_2025_NAMES = {"es": "esp", "pt": "ptbr", "de": "deu"}
XED = "Helsinki-NLP+XED/Projections"
XED_TEST_STEP = 4
NEGATIVE, NEUTRAL, POSITIVE = range(3)
MOST_WORDS = 60
END_LETTERS = 35

Sets = dict[str, list[Example]]
"""Examples by language."""

_LINK_MASK = re.compile(r"\bhttp\b(?!:)")
_TASS_TWEET = re.compile(r"<content>(.*?)</content>.*?<value>(\w*)<", re.DOTALL)
"""One of TASS's files is not well-formed XML."""
_ELISION = re.compile(r"(?<=[^\W\d]['’])(?=\w)")
_NOT_WORDING = re.compile(r"^\W*rt\b|@[a-z0-9_]+|http\S*|[\W\d_]")


def from_text(
    text: str, lang: str, head: str | None = None, target: Sequence[float] = ()
) -> Example:
    """An example with the sets' masks made alike, and French and Italian elisions split."""
    text = _LINK_MASK.sub("HTTPURL", html.unescape(text)).replace("@<username>", "@user")
    example = english.shortened(english.from_text(text.strip('"'), head, target))
    if lang in ("fr", "it"):
        example.words = [part for word in example.words for part in _ELISION.split(word)]
    return example


def wordings(example: Example) -> set[str]:
    """A tweet's first letters and its last. Copies share one, however a set cut or masked them."""
    letters = _NOT_WORDING.sub("", folded(example.text))
    return {letters[:END_LETTERS], letters[-END_LETTERS:]}


def unseen(examples: Iterable[Example], seen: set[str]) -> Iterator[Example]:
    """The examples of a tweet's length with no wording in `seen`, to which theirs are added."""
    for example in examples:
        if 0 < len(example.words) <= MOST_WORDS and seen.isdisjoint(own := wordings(example)):
            seen |= own
            yield example


def umsab(root: Path, lang: str, split: str) -> list[Example]:
    stem = root / UMSAB / LANGUAGES[lang] / ("val" if split == "dev" else split)
    labels = map(int, lines(Path(f"{stem}_labels.txt")))
    return _sentiments(zip(lines(Path(f"{stem}_text.txt")), labels, strict=True), lang)


def tass(root: Path) -> list[Example]:
    labels = {"N": NEGATIVE, "NEU": NEUTRAL, "NONE": NEUTRAL, "P": POSITIVE}
    files = sorted((root / "yanzheb+TASS-2019/data").glob("*/intertass_*.xml"))
    rows = (
        row for path in files for row in _TASS_TWEET.findall(path.read_text("utf-8", "replace"))
    )
    return _sentiments(((text, labels[label]) for text, label in rows if label), "es")


def sentipolc(root: Path) -> list[Example]:
    """The tweets that are not both positive and negative."""
    folder = root / "Mars4269+nlp-irony-detection-project/data"
    names = "training_set_sentipolc16.csv", "test_set_sentipolc16_gold2000.csv"
    labels = {("0", "1"): NEGATIVE, ("0", "0"): NEUTRAL, ("1", "0"): POSITIVE}
    rows = (next(csv.reader([line])) for name in names for line in lines(folder / name))
    found = ((",".join(row[8:]), labels.get(tuple(row[2:4]))) for row in rows)
    return _sentiments(((text, label) for text, label in found if label is not None), "it")


def sb10k(root: Path) -> list[Example]:
    path = root / "oliverguhr+german-sentiment/source-data/SB10k/corpus_v1.0.cgsa.tsv"
    rows, labels = (line.split("\t") for line in lines(path)), TWEET_HEADS["sentiment"]
    return _sentiments(((row[2], labels.index(row[1])) for row in rows), "de")


def arsarcasm(root: Path) -> list[Example]:
    files = sorted((root / "iabufarha+ArSarcasm-v2/ArSarcasm-v2").glob("*.csv"))
    rows, labels = chain.from_iterable(map(records, files)), ("NEG", "NEU", "POS")
    return _sentiments(((row["tweet"], labels.index(row["sentiment"])) for row in rows), "ar")


def semeval_2018(root: Path, lang: str, split: str) -> list[Example]:
    """Task E-c, in Spanish or Arabic."""
    name = f"2018-E-c-{lang.title()}-{'test-gold' if split == 'test' else split}.txt"
    path = root / SEMEVAL_2018 / LANGUAGES[lang].title() / "E-c" / name
    header, *rows = (line.split("\t") for line in lines(path))
    return [_emotions(row[1], lang, dict(zip(header, row, strict=True))) for row in rows]


def semeval_2025(root: Path, lang: str, split: str) -> list[Example]:
    """Task 11's comments, which have no labels for anticipation and trust."""
    rows = records(root / SEMEVAL_2025 / split / f"{SEMEVAL_2025_NAMES[lang]}.csv")
    return [_emotions(row["text"], lang, row) for row in rows]


def xed(root: Path, lang: str, split: str) -> list[Example]:
    """Subtitles with the labels of their English lines. Those labels are never trained on."""
    with (root / XED / f"{lang}-projections.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))
    return [
        from_text(text, lang, "affect", [str(number) in labels for number in range(1, 9)])
        for at, (text, labels) in enumerate(rows)
        if (at % XED_TEST_STEP == 0) == (split == "test")
    ]


def held_out(root: Path) -> set[str]:
    """The wordings of every text that a score is measured on."""
    sets = [xed(root, lang, "test") for lang in LANGUAGES]
    for split in ("dev", "test"):
        sets += [umsab(root, lang, split) for lang in LANGUAGES]
        sets += [semeval_2018(root, lang, split) for lang in ("es", "ar")]
        sets += [semeval_2025(root, lang, split) for lang in SEMEVAL_2025_NAMES]
    return {wording for examples in sets for example in examples for wording in wordings(example)}


def read_training(root: Path, banned: set[str]) -> dict[str, Sets]:
    """Each head's training examples, with English ones, whose labels carry across languages."""
    more = {"es": tass, "it": sentipolc, "de": sb10k, "ar": arsarcasm}
    sentiment = {lang: umsab(root, lang, "train") for lang in LANGUAGES}
    for lang, read in more.items():
        sentiment[lang] += read(root)
    sentiment["en"] = english.sentiment(root, "train")[::8]
    affect = {lang: semeval_2018(root, lang, "train") for lang in ("es", "ar")}
    for lang in SEMEVAL_2025_NAMES:
        affect[lang] = affect.get(lang, []) + semeval_2025(root, lang, "train")
    affect["en"] = english.affect(root, "train")
    return {
        head: {lang: list(unseen(examples, set(banned))) for lang, examples in sets.items()}
        for head, sets in (("sentiment", sentiment), ("affect", affect))
    }


def read_dev(root: Path) -> dict[str, Sets]:
    return {
        "sentiment": {lang: umsab(root, lang, "dev") for lang in LANGUAGES},
        "affect": {lang: semeval_2018(root, lang, "dev") for lang in ("es", "ar")},
    }


def records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _sentiments(rows: Iterable[tuple[str, int]], lang: str) -> list[Example]:
    return [from_text(text, lang, "sentiment", np.eye(3)[label]) for text, label in rows]


def _emotions(text: str, lang: str, row: dict[str, str]) -> Example:
    target = [float(row.get(emotion, "nan")) for emotion in TWEET_HEADS["affect"]]
    return from_text(text, lang, "affect", target)
