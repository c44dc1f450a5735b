"""`train hashtags` and `evaluate hashtags`: splitting hashtags into words."""

from pathlib import Path
from typing import Annotated

import typer

from tweetspacy.cli import options
from tweetspacy.cli.output import print_scores


def train(
    data: Annotated[list[Path], typer.Argument(help="Tweets in any format, or CoNLL-U files.")],
    output: options.Output,
    clusters: Annotated[
        list[Path] | None, typer.Option(help="A word-cluster file, for its word counts.")
    ] = None,
    english: Annotated[
        bool, typer.Option(help="Mix in the English word frequencies of spacy-lookups-data.")
    ] = True,
    as_json: options.Json = False,
) -> None:
    """Learn the words that hashtags are made of, from unlabelled text."""
    from itertools import chain

    from tweetspacy.components.clusters import read_clusters
    from tweetspacy.components.hashtags import training
    from tweetspacy.readers import read_texts
    from tweetspacy.readers.treebank import SUFFIXES, read_treebank

    frequencies: list[dict[str, float]] = [
        {word: cluster.frequency for word, cluster in read_clusters(path).items()}
        for path in clusters or ()
    ]
    if english:
        frequencies.append(training.english_frequencies())
    texts = chain.from_iterable(
        (sentence.text or " ".join(sentence.words) for sentence in read_treebank(path))
        if path.name.lower().endswith(SUFFIXES)
        else read_texts([path])
        for path in data
    )
    model = training.train(texts, frequencies)
    model.save(output)
    print_scores(f"Wrote {output}", model.data, as_json)


def evaluate(
    data: Annotated[list[Path], typer.Argument(help="Files with one spaced-out hashtag a line.")],
    model: options.Model = None,
    as_json: options.Json = False,
) -> None:
    """Score a hashtag splitter."""
    from tweetspacy.components.hashtags import Segmenter
    from tweetspacy.components.hashtags.scoring import read_segmented, score

    print_scores("Hashtags", score(Segmenter.load(model).split, read_segmented(data)), as_json)
