"""Train a hashtag splitter on unlabelled text, and score it on hashtags that people split."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from tweetspacy import readers
from tweetspacy.components.clusters import read_clusters
from tweetspacy.errors import InputError
from tweetspacy.learning.tasks import Model, Option, Scores, Task, Trained
from tweetspacy.readers.textfile import numbered_lines
from tweetspacy.readers.treebank import SUFFIXES, read_treebank


def read_texts(
    paths: Annotated[list[Path], Option("Tweets in any format, or CoNLL-U files.")],
) -> Iterator[str]:
    for path in paths:
        if path.name.lower().endswith(SUFFIXES):
            yield from (sentence.text for sentence in read_treebank(path))
        else:
            yield from readers.read_texts([path])


def read_segmented(
    paths: Annotated[list[Path], Option("Files with one spaced-out hashtag a line.")],
) -> list[list[str]]:
    """The words of each hashtag."""
    tags: list[list[str]] = []
    for path in paths:
        lines = (line.strip().removeprefix("#").split() for _, line in numbered_lines(path))
        if not (found := list(filter(None, lines))):
            raise InputError(f"{path} holds no hashtags. Give one a line, as in `Stay Home`.")
        tags += found
    return tags


def fit(
    texts: Iterable[str],
    output: Path,
    clusters: Annotated[
        list[Path] | None, Option("A word-cluster file, for its word counts.")
    ] = None,
    english: Annotated[
        bool, Option("Mix in the English word frequencies of spacy-lookups-data.")
    ] = True,
) -> Trained:
    """Learn the words that hashtags are made of, from unlabelled text."""
    from tweetspacy.components.hashtags import training

    frequencies: list[dict[str, float]] = [
        {word: cluster.frequency for word, cluster in read_clusters(path).items()}
        for path in clusters or ()
    ]
    if english:
        frequencies.append(training.english_frequencies())
    model = training.train(texts, frequencies)
    model.save(output)
    return Trained(model.data)


def score(tags: Sequence[Sequence[str]], model: Model = None) -> Scores:
    """Score a hashtag splitter."""
    from tweetspacy.components.hashtags import Segmenter

    return score_splitter(Segmenter.load(model).split, tags)


def score_splitter(split: Callable[[str], Sequence[str]], tags: Sequence[Sequence[str]]) -> Scores:
    """The percentage of hashtags split exactly right, and F1 over words. Case is ignored."""
    from tweetspacy.learning.metrics import Overlap

    pairs = [([word.lower() for word in words], list(split("".join(words)))) for words in tags]
    accuracy = 100 * sum(gold == found for gold, found in pairs) / len(pairs)
    return {"hashtags": len(pairs), "accuracy": accuracy, "f1": 100 * Overlap.of_cuts(pairs).f1}


TASKS = {"hashtags": Task(read_segmented, fit, score, read_training=read_texts)}
