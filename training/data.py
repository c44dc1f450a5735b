"""The public data sets, read from one folder that `training/README.md` lays out."""

import csv
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from training.examples import Example
from tweetspacy.components.encoder.network.heads import TWEET_COLUMNS, TWEET_HEADS
from tweetspacy.components.tokenizer.kinds import kind_of
from tweetspacy.components.tokenizer.splitter import tokenize
from tweetspacy.readers.treebank import Sentence, read_entities, read_treebank

TWEETEVAL = "cardiffnlp+tweeteval/datasets"
SEMEVAL = "cbaziotis+ntua-slp-semeval2018/datasets"
WNUT20 = "VinAIResearch+COVID19Tweet/WNUT-2020-Task-2-Dataset"
BTC = "GateNLP+broad_twitter_corpus"
WNUT17 = "leondz+emerging_entities_17"
WNUT17_KINDS = {
    "person": "PER",
    "location": "LOC",
    "group": "ORG",
    "corporation": "ORG",
    "product": "MISC",
    "creative-work": "MISC",
}

_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_MANY_MENTIONS = re.compile(r"((?:@\w+ +){2})(?:@\w+ +)+")
_NOT_WORDING = re.compile(r"^rt\b|@ ?\w+|http\S*|\burl\d*|\\u[0-9a-f]{4}|&\w+;|[^a-z]")


def wording(example: Example) -> str:
    """What two copies of a tweet share, however each set masked, escaped and spaced it."""
    return _NOT_WORDING.sub("", (example.text or " ".join(example.words)).lower())[:60]


def from_text(text: str, head: str | None = None, target: Sequence[float] = ()) -> Example:
    text = html.unescape(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))
    text = text.replace("\\n", " ").replace('\\"', '"').replace('""', '"').strip()
    example = Example(tokenize(text), text=text)
    if head:
        example.tweet[TWEET_COLUMNS[head]] = target
    return example


def shortened(example: Example) -> Example:
    """The example with long runs of mentions cut to two: they cost time and teach nothing."""
    if example.text:
        example.words = tokenize(_MANY_MENTIONS.sub(r"\1", example.text))
    return example


def lines(path: Path) -> list[str]:
    return path.read_bytes().decode().replace("\r", "").rstrip("\n").split("\n")


def sentiment(root: Path, split: str) -> list[Example]:
    """SemEval-2017 task 4A. TweetEval has its dev and test splits, but not its training text."""
    if split != "train":
        return [
            from_text(t, "sentiment", np.eye(3)[n]) for t, n in _tweeteval(root, "sentiment", split)
        ]
    files = sorted((root / SEMEVAL / "semeval_2017_4A/train").glob("*.tsv"))
    rows = [line.split("\t") for path in files for line in lines(path)]
    return [_with_sentiment(row[2].strip('"'), row[1]) for row in rows]


def airline(root: Path) -> list[Example]:
    """Complaints to airlines, which stand for a user's corpus: for the published figure only."""
    path = root / "Saumya-Bhatt+Sentiment-Analysis-Dashboard/Tweets.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return [_with_sentiment(r["text"], r["airline_sentiment"]) for r in csv.DictReader(file)]


def affect(root: Path, split: str) -> list[Example]:
    name = "test-gold" if split == "test" else split
    header, *rows = (r.split("\t") for r in lines(root / SEMEVAL / f"task1/E-c/E-c-En-{name}.txt"))
    columns = [header.index(emotion) for emotion in TWEET_HEADS["affect"]]
    return [from_text(row[1], "affect", [float(row[c]) for c in columns]) for row in rows]


def offensive(root: Path, split: str) -> list[Example]:
    return [from_text(text, "offensive", [n]) for text, n in _tweeteval(root, "offensive", split)]


def informative(root: Path, split: str) -> list[Example]:
    name = "valid" if split == "dev" else split
    rows = [line.split("\t") for line in lines(root / WNUT20 / f"{name}.tsv")]
    return [from_text(r[1], "informative", [r[2] == "INFORMATIVE"]) for r in rows if r[0] != "Id"]


def tweebank(root: Path, split: str) -> list[Example]:
    """Tweebank's utterances and parts of speech, with its entity layer."""
    layer = read_entities(root / f"tweebank/{split}.ner.bio.gz")
    names = {tuple(tweet.words): _tags(tweet) for tweet in layer}
    return [
        Example.tagged(
            _masked(tweet.words),
            "tweebank",
            pos=tweet.upos,
            sentences=[
                "start" if at in tweet.starts else "inside" for at in range(len(tweet.words))
            ],
            entities=names[tuple(tweet.words)],
        )
        for tweet in read_treebank(root / f"Oneplus+Tweebank/en-ud-tweet-{split}.conllu")
    ]


def btc(root: Path, split: str) -> list[Example]:
    """The Broad Twitter Corpus, whose section F is the test split."""
    sections = {"train": "abegh", "dev": "", "test": "f"}[split]
    blocks = (b for name in sections for b in _blocks(lines(root / BTC / f"{name}.conll")))
    return [_with_names(rows, "btc") for rows in blocks]


def wnut17(root: Path, split: str) -> list[Example]:
    """WNUT-2017's training and dev splits, which both serve for training."""
    files = ("wnut17train.conll", "emerging.dev.conll") if split == "train" else ()
    blocks = (rows for name in files for rows in _blocks(lines(root / WNUT17 / name)))
    return [
        _with_names(
            [[word, tag[:2] + WNUT17_KINDS.get(tag[2:], "")] for word, tag in rows], "wnut17"
        )
        for rows in blocks
    ]


SETS = {f.__name__: f for f in (sentiment, affect, offensive, informative, tweebank, btc, wnut17)}


def read_split(root: Path, split: str) -> dict[str, list[Example]]:
    return {name: read(root, split) for name, read in SETS.items()}


def held_out(root: Path) -> set[str]:
    """The wordings of every tweet that a score is measured on."""
    sets = [*read_split(root, "dev").values(), *read_split(root, "test").values(), airline(root)]
    return {wording(example) for examples in sets for example in examples}


def unseen(examples: Iterable[Example], seen: set[str]) -> Iterator[Example]:
    """The examples whose wording is not in `seen`, to which each is added."""
    for example in examples:
        if example.words and (key := wording(example)) not in seen:
            seen.add(key)
            yield shortened(example)


def read_training(root: Path) -> dict[str, list[Example]]:
    """Each set's training split, without repeats or tweets of any set's dev or test split."""
    banned = held_out(root)
    return {name: list(unseen(read(root, "train"), set(banned))) for name, read in SETS.items()}


def _tweeteval(root: Path, task: str, split: str) -> Iterator[tuple[str, int]]:
    stem = root / TWEETEVAL / task / ("val" if split == "dev" else split)
    labels = map(int, lines(Path(f"{stem}_labels.txt")))
    return zip(lines(Path(f"{stem}_text.txt")), labels, strict=True)


def _with_sentiment(text: str, label: str) -> Example:
    return from_text(text, "sentiment", [label == name for name in TWEET_HEADS["sentiment"]])


def _blocks(text: Iterable[str]) -> Iterator[list[list[str]]]:
    for filled, block in groupby(text, lambda line: bool(line.strip())):
        if filled:
            yield [line.split("\t") for line in block]


def _masked(words: Iterable[str]) -> list[str]:
    return ["HTTPURL" if kind_of(word) == "url" else word for word in words]


def _tags(tweet: Sentence) -> list[str]:
    tags = ["O"] * len(tweet.words)
    for start, end, label in tweet.entities:
        tags[start:end] = [f"B-{label}", *[f"I-{label}"] * (end - start - 1)]
    return tags


def _with_names(rows: list[list[str]], convention: str) -> Example:
    """Join `@` and `#` to their words, as our tokenizer does. A mention is not an entity."""
    words: list[str] = []
    tags: list[str] = []
    for word, tag in (row for row in rows if row[0].strip()):
        if words and words[-1] in ("@", "#") and (words[-1] == "#" or tags[-1] != "O"):
            word, before = words.pop() + word, tags.pop()
            tag = tag if before == "O" else before
        if word.startswith("@"):
            tag = "O"
        if tag.startswith("I-") and (not tags or tags[-1][2:] != tag[2:]):
            tag = "B" + tag[1:]
        words.append(word)
        tags.append(tag)
    return Example.tagged(_masked(words), convention, entities=tags)
