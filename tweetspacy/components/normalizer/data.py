"""Tweets with the norm of each word, in MultiLexNorm's format."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from sys import intern

from tweetspacy.components.normalizer.clitics import expand
from tweetspacy.components.normalizer.dictionaries import fold
from tweetspacy.errors import InputError
from tweetspacy.readers.treebank import read_blocks, read_treebank

_TREEBANKS = (".conllu", ".conllu.gz")


@dataclass
class Labelled:
    """A tweet. A norm is empty where a word was merged into the one before, or None if unknown."""

    words: list[str]
    norms: list[str | None]
    spaces: list[bool]


def read_labelled(paths: Iterable[str | Path]) -> list[Labelled]:
    """The tweets of `.norm` files and of folders of them, and the sentences of treebanks."""
    tweets: list[Labelled] = []
    for given in map(Path, paths):
        before = len(tweets)
        for path in sorted(given.glob("*.norm")) if given.is_dir() else [given]:
            read = _read_treebank if path.name.lower().endswith(_TREEBANKS) else _read_norms
            tweets += read(path)
        if len(tweets) == before:
            raise InputError(
                f"{given} holds no tweets. Give .norm files: a word, a tab and its norm on each "
                "line, with a blank line after each tweet."
            )
    return tweets


def _read_norms(path: Path) -> Iterable[Labelled]:
    for block in read_blocks(path):
        tweet = Labelled([], [], [True] * len(block))
        for number, line in block:
            fields = [intern(" ".join(field.split())) for field in line.split("\t")]
            if len(fields) < 2 or any(fields[2:]) or not fields[0]:
                raise InputError(
                    f"{path}, line {number}: {line[:60]!r} is not a word, a tab and its norm."
                )
            tweet.words.append(fields[0])
            tweet.norms.append(fields[1])
        yield tweet


def _read_treebank(path: Path) -> Iterable[Labelled]:
    """A treebank's words count as right, but for its marked typos."""
    for sentence in read_treebank(path):
        marks = zip(sentence.words, sentence.feats, strict=True)
        norms = [None if "Typo=Yes" in feats else word for word, feats in marks]
        yield without_clitics(Labelled(sentence.words, norms, sentence.spaces))


def without_clitics(tweet: Labelled) -> Labelled:
    """The tweet with no label on the halves of contractions, such as `ca` and `n't`."""
    words, norms = list(map(fold, tweet.words)), list(tweet.norms)
    for i in range(1, len(words)):
        if pair := expand("", words[i - 1], words[i], joined=not tweet.spaces[i - 1]):
            norms[i] = None
            if pair[0] not in (None, words[i - 1]):
                norms[i - 1] = None
    return Labelled(tweet.words, norms, tweet.spaces)
